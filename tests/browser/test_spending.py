"""W12 on the screens: a bear whose actions cost 2, 5 and 8, and a caregiver's whose cost is chosen."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.harness import creatures
from tests.browser.harness.axe import check
from tests.browser.harness.creatures import id_for
from tests.browser.playing import oldest_and_newest, press_on_sheet, roll_as_offered
from tests.browser.screens import CLIENT, begin_combat, button, card, look, open_panel, sit_down, submit

SPENDING = "(await import('/modules/wildbond/scripts/client/dnd5e/spending.mjs'))"
LAST_ROLL = "game.messages.contents.findLast((message) => message.rolls.length)?.rolls[0].total"


def action(name, kind, **activity):
    item = creatures.feat(name)
    item["system"]["activities"] = {id_for(kind): {"_id": id_for(kind), "type": kind, **activity}}
    return item


def harm(formula):
    return {"parts": [{"custom": {"enabled": True, "formula": formula}, "types": ["bludgeoning"]}]}


@pytest.fixture
def den(world, camp):
    roar = {"ability": ["wis"], "dc": {"calculation": "", "formula": "8 + @ferocity"}}
    items = [
        action("Swat", "utility"),
        action("Bear Hug", "damage", damage=harm("100 + @ferocity")),
        action("Thunderous Roar", "save", save=roar),
    ]
    bruin = world.actor(creatures.bear(), items=items)
    camp.mira["items"].append(action("Goad", "damage", damage=harm("10 * @ferocitySpent")))
    costs = [
        {"item": f"{bruin.uuid}.Item.{item['_id']}", "ferocity": cost}
        for item, cost in zip(items, (2, 5, 8), strict=True)
    ]
    costs.append({"item": f"{camp.mira.uuid}.Item.{id_for('Goad')}", "ferocity": 1, "most": 4})
    design = {"type": "wild-design", "companion": bruin.uuid, "caregiver": camp.mira.uuid, "costs": costs}
    design["attack"] = f"{id_for('Bite')}.{id_for('attack')}"
    return SimpleNamespace(bruin=bruin, token=camp.scene.token(bruin, 4, 6), design=design)


def seat(table, camp, server, den, ferocity):
    gm, ana = sit_down(table, camp, server)
    submit(gm, {"type": "propose", "design": den.design})
    ana.wait(f"{CLIENT}.panelView().creatures.length")
    submit(gm, {"type": "override-ferocity", "companion": den.bruin.uuid, "value": ferocity})
    wait_for(ana, ferocity)
    return gm, ana


def wait_for(client, ferocity):
    client.wait(f"{CLIENT}.panelView().creatures[0].ferocity === wanted", wanted=ferocity)


@oldest_and_newest
def test_w12_a_bear_spends_2_5_and_8_from_the_card_the_panel_and_the_hud(table, world, camp, server, den):
    gm, ana = seat(table, camp, server, den, 4)
    world.dice(d4=3)
    begin_combat(gm, camp)
    wait_for(ana, 7)
    panel = open_panel(ana)
    roar = button(panel, "Thunderous Roar, 8 Ferocity")
    expect(roar).to_have_accessible_description("That costs 8 Ferocity, and Bruin has 7.")
    check(ana, "#wildbond-panel")
    look(ana, "spending-panel")
    roar.click()
    ana.wait("ui.notifications.history.some(({ message }) => message.includes('That costs 8'))")

    button(card(ana, "4 → 7"), "Swat, 2 Ferocity").dblclick()
    wait_for(ana, 5)
    button(panel, "Bear Hug, 5 Ferocity").click()
    wait_for(ana, 0)
    roll_as_offered(ana)
    assert ana.wait(f"{LAST_ROLL} > 99 && {LAST_ROLL}") == 105
    panel.locator("[data-action=close]").click()

    submit(gm, {"type": "override-ferocity", "companion": den.bruin.uuid, "value": 9})
    wait_for(ana, 9)
    ana.run("Hooks.on('dnd5e.postUseActivity', ({ save }) => (window.dc = save.dc.value));")
    hud = ana.open_hud(den.token)
    button(hud, "Thunderous Roar, 8 Ferocity").click()
    wait_for(ana, 1)
    assert ana.eval("dc") == 17
    expect(hud).to_contain_text("That costs 2 Ferocity, and Bruin has 1.")
    check(ana, ".wildbond-hud")
    look(ana, "spending-hud")


def test_w12_a_cost_is_chosen_on_use_and_a_later_roll_in_another_tab_reads_it(table, camp, server, den):
    gm, ana = seat(table, camp, server, den, 3)
    press_on_sheet(ana, camp.mira, "Goad")
    asked = ana.page.locator(".wildbond-cost")
    asked.locator("[data-action=close]").click()
    expect(asked).to_have_count(0)

    button(open_panel(ana), "Mira's Goad, 1\N{EN DASH}4 Ferocity").click()
    asked.get_by_label("Ferocity to spend (1 to 3)").fill("2")
    check(ana, ".wildbond-cost form")
    look(ana, "spending-choice")
    button(asked, "Spend it").click()
    wait_for(ana, 1)
    roll_as_offered(ana)
    assert ana.wait(LAST_ROLL) == 20
    again = "mira.items.getName('Goad').system.activities.contents[0].rollDamage({}, { configure: false })"
    assert gm.eval(f"(await {again})[0].total", mira=camp.mira) == 20
    assert gm.eval("[mira, goblin].map((it) => it.getRollData().ferocity)", **pair(camp)) == [1, None]


def test_w12_a_renamed_actions_button_follows_and_a_deleted_one_is_reported(table, camp, server, den):
    gm = seat(table, camp, server, den, 9)[0]
    panel = open_panel(gm)
    gm.eval("bruin.items.getName('Swat').update({ name: 'Cuff' })", bruin=den.bruin)
    expect(button(panel, "Cuff, 2 Ferocity")).to_be_visible()
    look(gm, "spending-row")
    gm.eval("bruin.items.getName('Cuff').delete()", bruin=den.bruin)
    expect(panel).to_contain_text("The action that costs 2 of Bruin's Ferocity is gone from Bruin's sheet.")
    expect(button(panel, "Cuff, 2 Ferocity")).to_have_count(0)


def pair(camp):
    return {"mira": camp.mira, "goblin": camp.goblin}


@pytest.mark.parametrize("cost", [0, 5, 1.5, "2"])
def test_w12_a_macros_cost_out_of_range_is_refused_by_name(table, camp, server, den, cost):
    ana = seat(table, camp, server, den, 9)[1]
    messages = ana.eval("game.messages.size")
    ana.eval(f"{SPENDING}.spendFerocity(mira.items.getName('Goad'), cost)", mira=camp.mira, cost=cost)
    assert ana.notifications()[-1].startswith("Goad costs from 1 to 4 Ferocity")
    assert ana.eval("game.messages.size") == messages
