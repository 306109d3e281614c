"""What the map shows: Ferocity that floats up, a rampage and its route, and a summon's time."""

from playwright.sync_api import expect

from tests.browser.harness.creatures import id_for
from tests.browser.playing import oldest_and_newest
from tests.browser.screens import (
    CLIENT,
    SUMMON_ID,
    begin_combat,
    bind_fang,
    cast_wisp,
    look,
    make_wisp,
    set_house_rules,
    sit_down,
    submit,
    wait_for_ferocity,
    wait_until_live,
)

#: The text is gone in two seconds, so it is noted as it appears.
NOTE_FLOATING = """window.floated = [];
    new MutationObserver((changes) => {
      for (const { addedNodes } of changes) floated.push(...[...addedNodes].map((it) => it.textContent));
    }).observe(document.getElementById("scrolling-text"), { childList: true });"""
ROUTE = "#controls-layer line"
BITE = f"{id_for('Bite')}.{id_for('attack')}"


def drawn(client, token):
    return client.page.locator(f"#board [data-token-id='{token.id}']")


def set_ferocity(gm, camp, value):
    submit(gm, {"type": "override-ferocity", "companion": camp.fang.uuid, "value": value})
    wait_for_ferocity(gm, camp, value)


def test_a_gain_floats_up_for_everyone_who_wants_motion(table, world, camp, server):
    ben = world.user("Ben")
    gm, ana = sit_down(table, camp, server)
    bind_fang(gm, camp, 2)
    bens = table.join(ben)
    wait_until_live(bens)
    for client in (ana, bens):
        client.run(NOTE_FLOATING)
    ana.page.emulate_media(reduced_motion="reduce")
    try:
        world.dice(d4=3)
        begin_combat(gm, camp)
        wait_for_ferocity(gm, camp, 5)
        set_ferocity(gm, camp, 1)
        assert bens.wait("floated.length === 2 && floated") == ["+3 Ferocity", "\N{MINUS SIGN}4 Ferocity"]
        wait_for_ferocity(ana, camp, 1)
        assert ana.eval("floated") == []
    finally:
        ana.page.emulate_media(reduced_motion="null")


@oldest_and_newest
def test_a_rampaging_token_is_marked_and_its_route_is_drawn_and_then_both_go(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    bind_fang(gm, camp, 12)
    submit(gm, {"type": "force-rampage", "companion": camp.fang.uuid})
    expect(drawn(ana, camp.fang_token)).to_contain_text("Rampaging")
    wait_for_ferocity(ana, camp, 0)
    ana.run("await token.object.movementAnimationPromise;", token=camp.fang_token)
    lines = ana.page.locator(ROUTE).evaluate_all(
        "(all) => all.map((it) => [it.x1, it.x2].map(x => x.baseVal.value))"
    )
    start, stop = camp.scene.pixels(6.5, 4)[0], camp.scene.pixels(4.5, 4)[0]
    assert (lines[0][0], round(lines[-1][1])) == (start, stop + 60)
    look(ana, "rampage-marks")
    expect(drawn(ana, camp.fang_token)).not_to_contain_text("Rampaging")
    expect(ana.page.locator(ROUTE)).to_have_count(0)


def test_a_route_is_not_left_on_the_next_map(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    bind_fang(gm, camp, 12)
    submit(gm, {"type": "force-rampage", "companion": camp.fang.uuid})
    expect(ana.page.locator(ROUTE).first).to_be_attached()
    left = "await canvas.draw(null); return document.querySelectorAll(route).length;"
    assert ana.run(left, route=ROUTE) == 0


def test_g5_an_npcs_companion_shows_players_nothing(table, world, camp, server):
    gm, ana = sit_down(table, camp, server)
    design = {"type": "wild-design", "companion": camp.fang.uuid, "caregiver": camp.near.actor_uuid}
    submit(gm, {"type": "propose", "design": design | {"attack": BITE}})
    gm.wait(f"{CLIENT}.panelView().creatures.length")
    for client in (gm, ana):
        client.run(NOTE_FLOATING)
    set_ferocity(gm, camp, 12)
    submit(gm, {"type": "force-rampage", "companion": camp.fang.uuid})
    expect(drawn(gm, camp.fang_token)).to_contain_text("Rampaging")
    wait_for_ferocity(ana, camp, 0)
    assert (gm.eval("floated"), ana.eval("floated")) == (["+12 Ferocity"], [])
    assert "Rampaging" not in ana.page.locator("#board").text_content()
    assert ana.page.locator(ROUTE).count() == 0


def test_g5_nothing_floats_from_a_hidden_token(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    bind_fang(gm, camp)
    gm.eval("token.update({ hidden: true })", token=camp.fang_token)
    ana.run(NOTE_FLOATING)
    set_ferocity(gm, camp, 4)
    wait_for_ferocity(ana, camp, 4)
    assert ana.eval("floated") == []


def test_a_summon_shows_its_time_left_also_after_the_scene_is_drawn_again(table, world, camp, server):
    gm, ana = sit_down(table, camp, server)
    make_wisp(gm, camp)
    world.dice(d8=2)
    cast_wisp(ana)
    board = ana.page.locator("#board")
    expect(board).to_contain_text("2 rounds")
    submit(gm, {"type": "adjust-time", "summon": SUMMON_ID, "value": -1})
    expect(board).to_contain_text("1 round")
    ana.run("await canvas.draw(canvas.scene);")
    expect(board.get_by_text("1 round")).to_have_count(1)
    look(ana, "summon-time")
    submit(gm, {"type": "end-summon", "summon": SUMMON_ID})
    expect(board).not_to_contain_text("round")


def test_the_tokens_bar_is_full_at_a_changed_threshold(table, camp, server):
    gm = sit_down(table, camp, server)[0]
    bind_fang(gm, camp, 4)
    set_house_rules(gm, threshold=15)
    bar = drawn(gm, camp.fang_token).locator(".bar2")
    expect(bar).to_have_attribute("data-max", "15")
    expect(bar).to_have_attribute("data-value", "4")
