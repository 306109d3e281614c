"""A wild companion's whole story, played with the shipped module against the real server."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import creatures
from tests.browser.harness.world import TARGETS
from tests.browser.playing import (
    fence_in,
    put,
    roll_when_asked,
    square_of,
    track,
    wait_for_hp,
    wait_for_rulings,
)
from tests.browser.screens import (
    CLIENT,
    bind_fang,
    button,
    card,
    cards,
    open_hub,
    set_house_rules,
    sit_down,
    submit,
    tracker_row,
    wait_for_ferocity,
    wait_until_gone,
    wait_until_live,
    window,
)

CHECK = "Calm Your Companion"
BEAST = """[token.actorId, token.actorLink, token.disposition, token.displayBars, token.bar2.attribute,
    token.actor.ownership, token.actor.items.map(({ name }) => name), token.actor.system.traits.important]"""
WATCH_MOVES = """
    globalThis.walked = [];
    globalThis.written = [];
    Hooks.on("moveToken", (_token, { passed }) => walked.push(...passed.waypoints.map(({ x, y }) => [x, y])));
    Hooks.on("updateToken", (_token, changed) => written.push(...Object.keys(changed)));"""


def pair(gm, server):
    setup = window(gm, "Set-up")
    setup.get_by_label("Pairing link").fill(server.link)
    button(setup, "Connect").click()
    expect(setup).to_contain_text("Wildbond is running")
    setup.locator("[data-action=close]").click()


def bind_by_form(gm, camp):
    hub = open_hub(gm, camp.fang_token)
    button(hub, "Make this a wild companion").click()
    hub.locator("[data-action=close]").dispatch_event("click")
    form = window(gm, "Wild Companion")
    form.get_by_label("Caregiver", exact=True).select_option(label="Mira")
    button(form, "Save").click()
    expect(form).to_have_count(0)
    expect(tracker_row(gm, camp.mira_token).get_by_label("Fang's Ferocity")).to_have_value("0")


def unbind_by_form(gm, camp):
    button(open_hub(gm, camp.fang_token), "Edit Fang").click()
    button(gm.page, "Unbind").click()
    button(gm.page, "Press again to unbind").click()
    expect(card(gm, "Wildbond no longer runs it")).to_be_visible()
    wait_until_gone(gm, "wild-design")


def fiddle_with_the_tracker(gm, camp, latecomer):
    """None of this starts a turn."""
    row = {"tokenId": latecomer.id, "sceneId": camp.scene.id, "actorId": camp.goblin.id, "initiative": 25}
    gm.eval("combat.createEmbeddedDocuments('Combatant', [row])", combat=camp.combat, row=row)
    gm.eval("game.combat.turns.find((row) => row.token === it).update({ initiative: 1 })", it=latecomer)
    tracker_row(gm, camp.far).get_by_label("Mark Defeated").click()
    for control in ("Next Turn", "Previous Turn"):
        track(gm, control)


@pytest.mark.parametrize("target", TARGETS)
def test_a_stock_wolf_is_bound_rampages_round_a_fence_heals_and_is_set_free(table, world, camp, server):
    fence_in(camp)
    latecomer = camp.scene.token(camp.goblin, 14, 2)
    gm, ana = table.join(), table.join(camp.ana)
    stock = gm.eval(BEAST, token=camp.fang_token)
    pair(gm, server)
    bind_by_form(gm, camp)
    tamed = "[token.actorLink, token.disposition, token.actor.isOwner]"
    assert ana.eval(tamed, token=camp.fang_token) == [True, 1, True]
    set_house_rules(gm, answer_seconds=600)

    world.dice(d4=[4, 4, 3, 2], d20=[2, 15], d6=1)
    track(gm, "Begin Combat")
    expect(tracker_row(ana, camp.mira_token)).to_contain_text("Fang: Ferocity 4")
    fiddle_with_the_tracker(gm, camp, latecomer)
    track(gm, "Next Round")
    expect(tracker_row(ana, camp.mira_token)).to_contain_text("Fang: Ferocity 8")
    track(gm, "Next Round")
    expect(window(ana, CHECK)).to_contain_text("DC 16")
    ana.screenshot(f"story-check-{world.target}")

    server.kill()
    expect(window(ana, CHECK)).to_have_count(0)
    server.start()
    ana.run(WATCH_MOVES)
    roll_when_asked(ana, CHECK, "DC 16")
    expect(card(gm, "The rampage is over")).to_contain_text("Fang moves 30 ft")
    wait_for_rulings(gm)
    wait_for_hp(ana, camp.near, 12 - (1 + 3) - 11 // 2)
    wait_for_hp(ana, camp.far, 12)
    assert {camp.scene.pixels(7, 1), camp.scene.pixels(8, 1)} <= set(map(tuple, ana.eval("walked")))
    assert "rotation" not in ana.eval("written")
    assert gm.eval("[combat.round, combat.turn]", combat=camp.combat) == [3, 0]
    expect(gm.page.locator(".apply-damage")).to_have_count(0)
    card(gm, "The rampage is over").evaluate("(it) => it.closest('.message').scrollIntoView()")
    gm.screenshot(f"story-rampage-{world.target}")

    gm.eval("token.actor.applyDamage(10)", token=camp.fang_token)
    track(gm, "Next Round")
    expect(card(ana, "Ferocity 0 → 3 (d4: 2, 1 foe)")).to_be_visible()
    track(gm, "End Combat")
    expect(card(ana, "the fight is over")).to_contain_text("Fang regains 3 hit points")
    wait_for_hp(ana, camp.fang_token, 13)
    assert ana.eval(f"{CLIENT}.ferocityOf(token.actor)", token=camp.fang_token) == 0
    assert world.rolled == [(4, 4), (4, 4), (4, 3), (20, 2), (20, 15), (6, 1), (4, 2)]

    unbind_by_form(gm, camp)
    assert gm.eval(BEAST, token=camp.fang_token) == stock


def test_w4_silence_and_absence_roll_the_check_while_the_gm_looks_elsewhere(table, world, camp, server):
    fence_in(camp)
    cave = world.scene(name="Cave")
    gm, ana = sit_down(table, camp, server)
    set_house_rules(gm, answer_seconds=5)
    bind_fang(gm, camp, 9)
    world.dice(d4=[1, 1], d20=[19, 1, 15], d6=1)
    track(gm, "Begin Combat")
    expect(card(ana, "Fang is calmed")).to_contain_text("Nature (Wisdom) 25 against DC 15")
    expect(window(ana, CHECK)).to_have_count(0)

    set_house_rules(gm, answer_seconds=600)
    ana.close()
    gm.wait("!ana.active", ana=camp.ana)
    gm.eval("cave.view()", cave=cave)
    gm.eval("door.update({ ds: 1 })", door=camp.door)
    gm.eval("combat.nextRound()", combat=camp.combat)
    expect(card(gm, "The rampage is over")).to_contain_text("Fang moves 20 ft")
    wait_for_hp(gm, camp.near, 12 - (1 + 3) - 11 // 2)
    assert square_of(gm, "Fang") in ([8, 5], [9, 5])


def test_w2_caregivers_who_tie_on_initiative_each_rouse_their_own_companion(table, world, camp, server):
    odo, bruin = world.actor(creatures.caster()), world.actor(creatures.bear())
    camp.scene.token(bruin, 1, 9)
    world.documents["Combat"].clear()
    combat = world.combat(camp.mira_token, camp.scene.token(odo, 4, 9), camp.fang_token)
    for row in combat["combatants"][:2]:
        row["initiative"] = 20
    gm = table.join(server=server)
    wait_until_live(gm)
    bind_fang(gm, camp)
    design = {"type": "wild-design", "companion": bruin.uuid, "caregiver": odo.uuid}
    bite = f"{creatures.id_for('Bite')}.{creatures.id_for('attack')}"
    submit(gm, {"type": "propose", "design": design | {"attack": bite}})
    gm.wait(f"{CLIENT}.panelView().creatures.length === 2")

    world.dice(d4=[1, 2, 3])
    track(gm, "Begin Combat")
    expect(card(gm, "Fang's turn")).to_contain_text("Ferocity 0 → 1")
    track(gm, "Next Turn")
    expect(card(gm, "Bruin's turn")).to_contain_text("Ferocity 0 → 2")
    track(gm, "Next Turn")
    track(gm, "Next Turn")
    expect(card(gm, "Fang's turn")).to_contain_text("Ferocity 1 → 4")
    assert len(world.rolled) == 3


def test_w5_a_move_that_foundry_cuts_short_bites_nobody_from_afar(table, world, camp, server):
    fence_in(camp)
    gm = table.join(server=server)
    wait_until_live(gm)
    bind_fang(gm, camp, 6)
    # As a pause or a region's trap does: the token gets no farther than its first waypoint.
    gm.run(
        """const move = token.move.bind(token);
        token.move = ([first], options) => move([first], options);""",
        token=camp.fang_token,
    )
    submit(gm, {"type": "force-rampage", "companion": camp.fang.uuid})
    expect(card(gm, "The rampage is over")).to_contain_text("out of reach of Goblin, and does not attack")
    assert square_of(gm, "Fang") == [6, 2]
    assert world.rolled == []


def test_w13_it_passes_a_friend_in_a_corridor_and_stops_before_a_foe(table, world, camp, server):
    world.setting("dnd5e.movementAutomation", "full")
    for row in (10, 11):
        camp.scene.wall((0, row), (16, row))
    for token, column in ((camp.fang_token, 1), (camp.mira_token, 3), (camp.near, 6), (camp.far, 8)):
        put(camp, token, column, 10)
    gm, ana = sit_down(table, camp, server)
    bind_fang(gm, camp, 2)
    world.dice(d20=[1, 1, 1])
    submit(gm, {"type": "force-rampage", "companion": camp.fang.uuid})
    button(card(gm, "The rampage is over"), "Change target").click()
    window(gm, "Your Choice").get_by_role("button", name="Goblin").first.click()
    expect(card(ana, "rampages at Goblin")).to_contain_text("The rampage is over")
    assert square_of(ana, "Fang") == [5, 10]


@pytest.mark.parametrize("grid", [0, 2, 5], ids=["gridless", "odd-rows", "even-columns"])
def test_w13_on_hexes_and_with_no_grid_foundry_would_allow_every_step(table, world, camp, server, grid):
    fence_in(camp)
    camp.scene.source["grid"]["type"] = grid
    gm = table.join(server=server)
    wait_until_live(gm)
    gm.run("for (const it of canvas.scene.tokens) await it.update(it.getSnappedPosition(it._source));")
    bind_fang(gm, camp, 2)
    gm.run(WATCH_MOVES)
    start = gm.eval("(({ x, y }) => ({ x, y }))(token._source)", token=camp.fang_token)
    world.dice(d20=15, d6=1)
    submit(gm, {"type": "force-rampage", "companion": camp.fang.uuid})
    wait_for_hp(gm, camp.near, 12 - (1 + 3) - 1)
    expect(card(gm, "The rampage is over")).to_be_visible()

    route = [{"x": x, "y": y} for x, y in gm.eval("walked")]
    snapped = gm.eval("route.map((it) => token.getSnappedPosition(it))", route=route, token=camp.fang_token)
    assert [{"x": round(place["x"]), "y": round(place["y"])} for place in snapped] == route
    retraced = """await token.move([{ ...start, action: "displace" }]);
        await token.move(route);
        return token.movement.constrained;"""
    assert gm.run(retraced, token=camp.fang_token, start=start, route=route) is False
    assert gm.run(retraced, token=camp.fang_token, start=start, route=route[-1:]) is True


def test_a_field_that_dnd5e_no_longer_has_is_named_to_the_gm(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    bind_fang(gm, camp)
    gm.run(
        """const gone = { get: () => undefined, configurable: true };
        Object.defineProperty(token.actor.system.attributes, "hp", gone);""",
        token=camp.near,
    )
    submit(gm, {"type": "override-ferocity", "companion": camp.fang.uuid, "value": 3})
    wait_for_ferocity(gm, camp, 3)
    assert len([said for said in gm.notifications() if "cannot find system.attributes.hp.value" in said]) == 1
    assert ana.notifications() == []


@pytest.mark.parametrize("target", TARGETS[2:])
def test_t4_upstairs_it_goes_for_whoever_is_on_its_own_level(table, world, camp, server):
    loft = camp.scene.level("Loft", 10, 20)
    for token in (camp.fang_token, camp.mira_token):
        token.update(level=loft.id, elevation=10)
    put(camp, camp.near, 6, 5)
    put(camp, camp.mira_token, 1, 4)
    gm = table.join(server=server)
    wait_until_live(gm)
    bind_fang(gm, camp, 2)
    world.dice(d20=15, d6=1)
    submit(gm, {"type": "force-rampage", "companion": camp.fang.uuid})
    expect(cards(gm, "The rampage is over")).to_contain_text("Fang rampages at Mira")
    wait_for_hp(gm, camp.mira, 44 - (1 + 3) - 1)
    assert gm.eval("[token.level, token.elevation]", token=camp.fang_token) == [loft.id, 10]
