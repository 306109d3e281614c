"""How each state of a card looks: who speaks, what leads, what folds, and that all can read it."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import axe, creatures
from tests.browser.playing import cast, put, track, wait_for_rulings
from tests.browser.screens import (
    STEED,
    begin_combat,
    bind_fang,
    button,
    card,
    look,
    make_ash,
    make_wisp,
    set_house_rules,
    sit_down,
    submit,
    unfold,
    wait_for_ferocity,
    wait_for_summon,
    window,
)

OVERFLOWING = """[...document.querySelectorAll(".wildbond-card, .wildbond-slim")]
    .filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent)"""
LOG_IN_THEME = """for (const each of ["light", "dark"])
    document.querySelector(".chat-log").classList.toggle(`theme-${each}`, each === theme);"""


@pytest.fixture
def seated(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    set_house_rules(gm, answer_seconds=600)
    return gm, ana


def inspect(table, client, name):
    """The log is light in both of Foundry's themes, unless dnd5e's own setting or a module darkens it."""
    for theme in ("dark", "light"):
        client.run(LOG_IN_THEME, theme=theme)
        axe.check(client, ".chat-message:nth-last-child(-n + 2) .wildbond-card")
        if table.screenshots:
            client.page.locator("#chat").screenshot(path=table.screenshots / f"{name}-log-{theme}.png")
    assert client.eval(OVERFLOWING) == []
    look(client, name)


def message_of(client, words):
    return client.page.locator(".chat-message", has_text=words).last


def headline(within):
    return within.locator(".wildbond-deed")


def in_view(within):
    return [each.strip() for each in within.locator(".wildbond-overrides button:visible").all_inner_texts()]


def test_a_quiet_turn_is_one_slim_line_that_warns_near_the_edge(table, world, camp, seated):
    gm, ana = seated
    bind_fang(gm, camp)
    world.dice(d4=[3, 4])
    begin_combat(gm, camp)
    expect(card(ana, "Ferocity 0 → 3").get_by_role("img", name="Calm")).to_be_visible()
    wait_for_rulings(gm)
    track(gm, "Next Round")
    for client in seated:
        turn = card(client, "Ferocity 3 → 7")
        expect(turn.get_by_role("img", name="Near the edge")).to_be_visible()
        expect(turn.get_by_role("meter")).to_have_attribute("aria-valuenow", "7")
        assert message_of(client, "Ferocity 3 → 7").bounding_box()["height"] <= 40
    expect(button(card(gm, "Ferocity 3 → 7"), "Undo")).to_be_visible()
    inspect(table, gm, "quiet")
    unfold(card(gm, "Ferocity 3 → 7"))
    inspect(table, gm, "quiet-open")
    inspect(table, ana, "quiet-player")


def test_a_rampage_is_spoken_by_the_creature_and_leads_with_its_outcome(table, world, camp, seated):
    gm, ana = seated
    bind_fang(gm, camp, 9)
    world.dice(d4=3, d20=[2, 15], d6=2)
    begin_combat(gm, camp)
    expect(headline(card(gm, "Waiting for Ana"))).to_have_text("Fang is about to rampage")
    inspect(table, gm, "edge")
    button(window(ana, "Calm Your Companion"), "Roll").click()
    for client in seated:
        turn = card(client, "The rampage is over")
        expect(headline(turn)).to_have_text("Fang rampages at Mira: 11 damage")
        expect(turn.get_by_text("Attack 20: a hit")).to_be_hidden()
        expect(turn.get_by_role("meter")).to_have_attribute("aria-valuenow", "12")
        expect(turn.locator(".wildbond-die")).to_have_text(["d4 3", "Nature 8", "Attack 20", "Damage 5"])
        expect(message_of(client, "The rampage is over").get_by_role("img", name="Fang")).to_be_visible()
    wait_for_rulings(gm)
    turn = card(gm, "The rampage is over")
    assert in_view(turn) == ["Undo", "Calm it", "Change target"]
    inspect(table, gm, "rampage")

    theirs = card(ana, "The rampage is over")
    button(theirs, "Attack 20").press("Enter")
    expect(theirs.locator(".dice-roll .dice-tooltip")).to_have_text("15")
    theirs.get_by_text("Details").press("Enter")
    expect(theirs.get_by_text("Attack 20: a hit")).to_be_in_viewport()
    assert ana.eval("foundry.audio.AudioHelper.played") == ["sounds/dice.wav"] * 4
    inspect(table, ana, "rampage-player-open")
    unfold(turn)
    expect(button(turn, "Type the damage")).to_be_in_viewport()
    inspect(table, gm, "rampage-menu")
    button(turn, "Undo").click()
    expect(card(ana, "Undone").locator(".wildbond-mood")).to_contain_text("Undone")
    wait_for_rulings(gm)
    inspect(table, gm, "undone")


def test_a_calmed_companion_and_a_refusal(table, world, camp, seated):
    gm, ana = seated
    bind_fang(gm, camp, 9)
    world.dice(d4=3, d20=19)
    begin_combat(gm, camp)
    button(window(ana, "Calm Your Companion"), "Roll").click()
    expect(headline(card(gm, "keeps Ferocity 12"))).to_have_text("Fang is calmed")
    wait_for_rulings(gm)
    assert in_view(card(gm, "keeps Ferocity 12")) == ["Undo", "Set Ferocity", "Force a rampage"]
    submit(ana, {"type": "bring-along", "character": camp.mira.uuid})
    expect(headline(card(gm, "Refused"))).to_have_text("None of Mira's creatures is on another scene")
    inspect(table, gm, "calmed-refused")


def test_an_ask_first_card_offers_change_target_once(table, camp, seated):
    gm, _ = seated
    set_house_rules(gm, automation={"rampage": "ask"})
    bind_fang(gm, camp, 4)
    gm.eval("door.update({ds: 1})", door=camp.door)
    submit(gm, {"type": "force-rampage", "companion": camp.fang.uuid})
    asking = card(gm, "Fang would go for Mira")
    expect(headline(asking)).to_have_text("Fang is about to rampage")
    expect(asking.locator("button", has_text="Change target")).to_have_count(1)
    inspect(table, gm, "ask-first")
    button(asking, "Change target").click()
    choosing = card(gm, "Whom does Fang go for?")
    expect(choosing).to_be_visible()
    expect(button(choosing, "Change target")).to_have_count(0)


def test_a_summon_and_a_commanded_companion_speak_their_own_cards(table, world, camp, seated):
    gm, ana = seated
    make_wisp(gm, camp)
    make_ash(gm, camp)
    world.dice(d8=4)
    cast(ana, camp.mira, "Wisp", (1, 5))
    wait_for_summon(gm)
    expect(headline(card(ana, "summons Wisp"))).to_have_text("Mira summons Wisp: 4 rounds")
    expect(message_of(ana, "summons Wisp").locator(".message-sender .title")).to_have_text("Wisp")
    submit(ana, {"type": "bring-in", "companion": STEED})
    expect(headline(card(ana, "brings Ash in"))).to_have_text("Mira brings Ash in")
    expect(message_of(ana, "brings Ash in").locator(".message-sender .title")).to_have_text("Ash")
    inspect(table, gm, "summon-commanded")


def test_long_names_stay_inside_the_card(table, world, camp, server):
    name = camp.fang["name"] = camp.fang_token["name"] = (
        "Grimbleshanks-the-Unreasonably-Long, Terror of Nine Vales"
    )
    put(camp, camp.near, 7, 4)
    gm, _ = sit_down(table, camp, server)
    bind_fang(gm, camp, 0, name)
    world.dice(d4=3, d20=20, d6=[1, 1])
    begin_combat(gm, camp)
    expect(button(card(gm, "Ferocity 0 → 4"), "Undo")).to_be_in_viewport(ratio=1)
    submit(gm, {"type": "force-rampage", "companion": camp.fang.uuid})
    expect(headline(card(gm, "The rampage is over"))).to_contain_text("a critical hit for 7 damage")
    inspect(table, gm, "long")


def test_a_fall_a_failure_and_an_overruled_turn(table, world, camp, seated):
    gm, _ = seated
    bind_fang(gm, camp)
    world.dice(d4=[3, 1])
    begin_combat(gm, camp)
    wait_for_ferocity(gm, camp, 3)
    wait_for_rulings(gm)
    button(unfold(card(gm, "Ferocity 0 → 3")), "Re-roll the d4").click()
    expect(card(gm, "Ferocity 0 → 3").get_by_role("img", name="Overruled")).to_be_visible()
    expect(headline(card(gm, "a die rolled again"))).to_have_text("Ferocity 0 → 1")
    gm.eval("fang.applyDamage(20)", fang=camp.fang)
    expect(headline(card(gm, "is down"))).to_have_text("Fang drops to 0 hit points, and is dying")
    inspect(table, gm, "overruled-down")
    gm.run("Hooks.on('preUpdateActor', () => false);")
    submit(gm, {"type": "override-ferocity", "companion": camp.fang.uuid, "value": 5})
    expect(card(gm, "Foundry refused a step").locator(".wildbond-mood")).to_have_text("Failed")
    inspect(table, gm, "failed")


def test_this_rounds_card_has_the_buttons_that_spend_ferocity(table, world, camp, server):
    swat = creatures.feat("Swat")
    camp.fang["items"].append(swat)
    gm, ana = sit_down(table, camp, server)
    design = {"type": "wild-design", "companion": camp.fang.uuid, "caregiver": camp.mira.uuid}
    design["attack"] = f"{creatures.id_for('Bite')}.{creatures.id_for('attack')}"
    design["costs"] = [{"item": f"{camp.fang.uuid}.Item.{swat['_id']}", "ferocity": 2}]
    submit(gm, {"type": "propose", "design": design})
    expect(card(gm, "Setting up Fang")).to_be_visible()
    world.dice(d4=[3, 4])
    begin_combat(gm, camp)
    expect(button(card(ana, "Ferocity 0 → 3"), "Swat, 2 Ferocity")).to_be_visible()
    track(gm, "Next Round")
    spend = button(card(ana, "Ferocity 3 → 7"), "Swat, 2 Ferocity")
    expect(spend).to_be_visible()
    expect(ana.page.locator(".wildbond-card .wildbond-actions")).to_have_count(1)
    inspect(table, ana, "spending")
    spend.click()
    wait_for_ferocity(gm, camp, 5)
