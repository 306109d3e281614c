"""Commanding in two clicks, and picking creatures on the map."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.harness.axe import check
from tests.browser.harness.creatures import feat, id_for
from tests.browser.playing import press_on_sheet, square_of, wait_for_rulings
from tests.browser.screens import (
    CLIENT,
    STEED,
    begin_combat,
    bind_fang,
    button,
    card,
    cards,
    cast_wisp,
    look,
    make_wisp,
    sit_down,
    stored,
    submit,
    tracker_row,
    window,
)

API = "game.modules.get('wildbond').api"
KICK = {"id": id_for("Kick"), "name": "Kick", "kind": "attack", "formula": "1d6"}
BREATH = {"id": id_for("Breath"), "name": "Breath", "kind": "save", "formula": "2d6", "uses": 2}
BREATH |= {"area": {"shape": "cone", "feet": 15}, "description": "A gout of cinders."}


@pytest.fixture
def snag(camp):
    """20 ft south of where Ash appears."""
    return camp.scene.token(camp.goblin, 3, 9, name="Snag")


def design_ash(gm, camp, *abilities, **fields):
    design = {"type": "commanded-design", "companion": STEED, "handler": camp.mira.uuid, "name": "Ash"}
    submit(gm, {"type": "propose", "design": design | {"abilities": list(abilities), **fields}})
    gm.wait(f"{CLIENT}.viewOf(ash)", ash=STEED)


def with_ash(table, camp, server, *abilities):
    """On Mira's first turn, with Ash south of her."""
    gm, ana = sit_down(table, camp, server)
    design_ash(gm, camp, *abilities)
    x, y = camp.scene.pixels(3, 5)
    submit(ana, {"type": "bring-in", "companion": STEED, "place": {"x": x, "y": y}})
    stored(ana, "fielded")
    begin_combat(gm, camp)
    return gm, ana


def aim(client, camp, ability):
    button(tracker_row(client, camp.mira_token), "Command Bonus action").click()
    order = window(client, "Command Ash")
    order.get_by_role("button", name=ability).click()
    return order


def drawn(client, shape):
    return client.page.locator(f"#controls-layer {shape}")


def click_on(client, token):
    client.hover(token)
    client.page.mouse.down()
    client.page.mouse.up()


def test_c2_the_route_is_drawn_first_and_a_click_on_the_target_commands(table, world, camp, snag, server):
    gm, ana = with_ash(table, camp, server, KICK)
    order = aim(ana, camp, "Kick")
    expect(drawn(ana, "polygon")).not_to_have_count(0)
    expect(drawn(ana, "line")).to_have_count(0)
    ana.hover(snag)
    expect(order).to_contain_text("Ash moves 15 ft")
    expect(drawn(ana, "line")).not_to_have_count(0)
    look(ana, "command-route")
    check(ana, ".wildbond-commanding")
    world.dice(d20=18, d6=4)
    ana.page.mouse.down()
    ana.page.mouse.up()
    click_on(ana, snag)
    expect(order).to_have_count(0)
    gm.wait("snag.actor.system.attributes.hp.value < snag.actor.system.attributes.hp.max", snag=snag)
    wait_for_rulings(ana)
    assert square_of(gm, "Ash") == [3, 8]
    expect(cards(ana, "uses Kick")).to_have_count(1)
    expect(drawn(ana, "*:is(line, polygon, circle)")).to_have_count(0)


def test_c2_a_refusal_keeps_the_window_and_its_choices_until_the_gm_allows_it(table, camp, snag, server):
    gm, ana = with_ash(table, camp, server, KICK)
    order = aim(ana, camp, "Kick")
    order.get_by_label("Move").select_option(label="It stays where it is")
    click_on(ana, snag)
    expect(order).to_contain_text("Snag is not within Kick's 5 ft")
    expect(cards(ana, "not within")).to_have_count(0)
    look(ana, "command-refused")
    check(ana, ".wildbond-commanding")
    button(order, "Ask the GM to allow it Bonus action").click()
    expect(card(ana, "Snag is not within")).to_be_visible()
    expect(order.locator("[aria-pressed=true]")).to_have_text(["Kick", "Snag20 ft south, out of reach"])
    button(card(gm, "Snag is not within"), "Allow it").click()
    expect(order).to_have_count(0)


def test_c2_a_click_on_a_friend_needs_a_second_press(table, camp, server):
    _, ana = with_ash(table, camp, server, KICK)
    order = aim(ana, camp, "Kick")
    click_on(ana, camp.mira_token)
    expect(order).to_contain_text("Mira is on your side")
    expect(order).to_contain_text("Press Command to go ahead")
    expect(cards(ana, "uses Kick")).to_have_count(0)
    button(order, "Command Bonus action").click()
    expect(card(ana, "uses Kick")).to_contain_text("Mira")


def test_c2_by_keyboard_alone_it_strikes_and_then_moves(table, world, camp, server):
    foe = camp.scene.token(camp.goblin, 3, 6, name="Snag")
    gm, ana = with_ash(table, camp, server, KICK)
    keys = ana.page.keyboard
    button(tracker_row(ana, camp.mira_token), "Command Bonus action").press("Enter")
    order = window(ana, "Command Ash")
    expect(order.locator("form")).to_be_focused()
    for key in ("Tab", "Enter"):
        keys.press(key)
    expect(order.get_by_label("Move")).to_be_visible()
    for key in ("Tab", "Tab", "End"):
        keys.press(key)
    expect(button(order, "Pick a space")).to_be_visible()
    for key in ("Tab", "ArrowLeft", "ArrowLeft", "Enter"):
        keys.press(key)
    expect(order).to_contain_text("Afterwards, Ash moves 10 ft")
    expect(order).to_contain_text("It leaves the reach of Snag")
    world.dice(d20=18, d6=4)
    keys.press("Tab")
    expect(order.locator(f"[data-creature='{foe.uuid}']")).to_be_focused()
    keys.press("Enter")
    expect(card(ana, "uses Kick")).to_contain_text("Ash moves 10 ft")
    assert square_of(gm, "Ash") == [1, 5]


def test_an_ability_and_bring_in_go_on_the_hotbar_once_and_not_on_a_locked_one(table, camp, snag, server):
    gm, ana = sit_down(table, camp, server)
    design_ash(gm, camp, KICK | {"name": 'Kick"); alert("'})
    ana.run("ui.hotbar.show();")
    first, second, third = (button(ana.page, f"Slot {slot}") for slot in (1, 2, 3))
    button(tracker_row(ana, camp.mira_token), "Bring in Action").drag_to(first)
    ana.wait("game.user.hotbar[1]")
    first.click()
    ana.place(3, 5)
    order = aim(ana, camp, "Kick")
    kick = order.get_by_role("button", name="Kick")
    ana.run("ui.hotbar.locked = true;")
    kick.drag_to(third)
    assert ana.eval("game.macros.size") == 1
    ana.run("ui.hotbar.locked = false;")
    for slot, place in ((2, second), (3, third)):
        kick.drag_to(place)
        ana.wait("game.user.hotbar[slot]", slot=slot)
    assert ana.eval("game.macros.map(({ name }) => name)") == ["Ash: Bring in", 'Ash: Kick"); alert("']
    order.locator("form").press("Tab")
    ana.page.keyboard.press("Escape")
    expect(order).to_have_count(0)

    second.click()
    expect(order).to_contain_text("Click its target")
    click_on(ana, snag)
    expect(card(ana, "uses Kick")).to_be_visible()
    ana.eval(f"{API}.dismiss(ash)", ash=STEED)
    ana.wait(f"!{CLIENT}.viewOf(ash).present", ash=STEED)
    second.click()
    expect(ana.page.locator("#notifications")).to_contain_text("Ash has to be brought in first")


def test_a_macro_brings_in_and_commands(table, camp, snag, server):
    gm, ana = sit_down(table, camp, server)
    design_ash(gm, camp, KICK)
    ash, (x, y) = "game.actors.getName('Ash')", camp.scene.pixels(3, 5)
    ana.eval(f"{API}.bringIn({ash}, {{ x, y }})", x=x, y=y)
    stored(ana, "fielded")
    ana.eval(f"{API}.command({ash}, {{ ability: 'Kick', targets: [snag.actor] }})", snag=snag)
    expect(card(ana, "uses Kick")).to_contain_text("Ash moves 15 ft")
    ana.eval(f"{API}.command({ash}, {{ place: {{ x, y }} }})", x=x, y=y)
    ana.wait("canvas.scene.tokens.getName('Ash')._source.y === y", y=y)


def test_s7_a_player_drags_their_summon_within_its_range_and_no_further(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    make_wisp(gm, camp, range=20)
    cast_wisp(ana)
    wisp = SimpleNamespace(uuid=stored(ana, "active-summon")["token"])
    ana.drag(wisp, 3, 8)
    gm.wait("wisp._source.y === y", wisp=wisp, y=camp.scene.pixels(3, 8)[1])
    ana.drag(wisp, 3, 10)
    expect(card(ana, "Wisp stays where it is")).to_contain_text("within 20 ft of Mira")
    assert square_of(gm, "Wisp") == [3, 8]


def test_w6_pointing_at_a_choice_marks_its_token_and_a_click_on_the_token_answers(table, world, camp, server):
    east, south = (camp.scene.token(camp.goblin, *spot) for spot in ((7, 4), (6, 5)))
    gm, ana = sit_down(table, camp, server)
    bind_fang(gm, camp)
    world.dice(d20=18)
    submit(gm, {"type": "force-rampage", "companion": camp.fang.uuid})
    asked = window(ana, "Your Choice")
    expect(asked.locator("[data-creature]")).to_have_text(["Goblin5 ft east", "Goblin5 ft south"])
    button(asked, "Goblin 5 ft south").hover()
    x, y = camp.scene.pixels(6, 5)
    expect(drawn(ana, f"circle[cx='{x + 50}'][cy='{y + 50}']")).not_to_have_count(0)
    look(ana, "choice")
    check(ana, ".wildbond-asking")
    ana.hover(south)
    expect(drawn(ana, "circle")).to_have_count(0)

    click_on(gm, east)
    assert gm.eval("east.object.controlled", east=east)
    click_on(ana, south)
    expect(asked).to_have_count(0)
    hurt = "it.actor.system.attributes.hp.value < it.actor.system.attributes.hp.max"
    gm.wait(hurt, it=south)
    assert not gm.eval(hurt, it=east)


def test_c7_an_area_is_given_only_once_the_player_has_seen_who_is_caught(table, camp, server):
    foes = [camp.scene.token(camp.goblin, *spot) for spot in ((3, 7), (4, 8))]
    camp.scene.token(camp.goblin, 2, 8, name="Lurker", hidden=True)
    gm, ana = with_ash(table, camp, server, KICK, BREATH)
    button(tracker_row(ana, camp.mira_token), "Breath 2 of 2 left").click()
    order = window(ana, "Command Ash")
    expect(order).to_contain_text("A gout of cinders. A 15 ft cone.")
    ana.click_space(0, 5)
    expect(order).to_contain_text("Breath would catch nobody there")
    ana.click_space(3, 9)
    expect(order).to_contain_text("In the area: Goblin, Goblin.")
    expect(order).to_contain_text("Click again")
    expect(ana.page.locator("body")).not_to_contain_text("Lurker")
    expect(cards(ana, "uses Breath")).to_have_count(0)
    look(ana, "command-area")
    check(ana, ".wildbond-commanding")
    ana.click_space(3, 9)
    expect(card(gm, "uses Breath")).to_contain_text("Lurker is hidden")
    for foe in foes:
        gm.wait("foe.actor.system.attributes.hp.value < foe.actor.system.attributes.hp.max", foe=foe)
    expect(button(tracker_row(ana, camp.mira_token), "Breath 1 of 2 left")).to_have_accessible_description(
        "Mira has already used their bonus action this turn."
    )


@pytest.mark.parametrize("has_uses", [True, False])
def test_c1_an_item_of_the_handlers_brings_it_in_and_pays_for_it(table, camp, server, has_uses):
    whistle = feat("Whistle")
    if has_uses:
        whistle["system"]["uses"] = {"max": "1"}
        (activity,) = whistle["system"]["activities"].values()
        activity["consumption"] = {"targets": [{"type": "itemUses", "target": "", "value": "1"}]}
    else:
        del whistle["system"]["activities"]
    camp.mira["items"].append(whistle)
    gm, ana = sit_down(table, camp, server)
    design_ash(gm, camp, KICK, bring_in_item=whistle["_id"])
    ana.wait(f"{CLIENT}.viewOf(ash)", ash=STEED)
    press_on_sheet(ana, camp.mira, "Whistle")
    if has_uses:
        button(ana.page, "Use Ability").click()
    ana.place(3, 6)
    stored(ana, "fielded")
    spent = "mira.items.getName('Whistle').system.uses.spent"
    assert (square_of(gm, "Ash"), gm.eval(spent, mira=camp.mira)) == ([3, 6], int(has_uses))
    card(gm, "brings Ash in").get_by_role("button", name="Undo").click()
    gm.wait(f"{spent} === 0 && !canvas.scene.tokens.getName('Ash')", mira=camp.mira)
