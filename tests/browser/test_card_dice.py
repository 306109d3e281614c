"""A ruling's dice are on its one message: whose they are, when they count, and that none is rolled twice."""

import gzip
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.harness.creatures import id_for
from tests.browser.playing import (
    ROLLERS,
    attack,
    cast,
    put,
    square_of,
    track,
    wait_for_hp,
    wait_for_rulings,
)
from tests.browser.screens import (
    CLIENT,
    STEED,
    begin_combat,
    bind_fang,
    button,
    card,
    look,
    make_ash,
    make_wisp,
    sit_down,
    sit_down_alone,
    submit,
    wait_for_ferocity,
    wait_for_summon,
    window,
)
from tests.browser.scripted import RULING

RECORDING = Path(__file__).parents[1] / "formats" / "protocol-1-wild.jsonl.gz"
PROMPT = {"key": "Roll.Rolling"}
THROWN = "standin.dice3d.thrown"
WAIT_FOR_EVER = """const wait = setTimeout;
    globalThis.setTimeout = (then, ms, ...rest) => wait(then, ms === 5000 ? 600000 : ms, ...rest);"""


@pytest.fixture
def dice_so_nice(world):
    world.modules.append({"id": "dice-so-nice", "title": "Dice So Nice!", "active": True})


@pytest.mark.usefixtures("dice_so_nice")
def test_nothing_is_told_or_moved_until_the_rollers_own_dice_have_landed(table, world, camp, server):
    gm, ana = sit_down(table, camp, server)
    bind_fang(gm, camp, 9)
    gm.run(WAIT_FOR_EVER)
    world.dice(d4=3, d20=[2, 15], d6=2)
    start, turn = square_of(ana, "Fang"), card(ana, "Fang's turn")

    def in_the_air(count):
        gm.wait(f"{THROWN}.length === count", count=count)
        expect(turn).to_contain_text("Rolling…")

    begin_combat(gm, camp)
    in_the_air(1)
    expect(turn).not_to_contain_text("12")
    gm.eval("standin.dice3d.land()")
    button(window(ana, "Calm Your Companion"), "Roll").click()
    in_the_air(2)
    expect(turn).not_to_contain_text("Fang rampages")
    assert square_of(ana, "Fang") == start
    gm.eval("standin.dice3d.land()")
    in_the_air(3)
    assert square_of(ana, "Fang") != start
    expect(turn).not_to_contain_text("Attack 20")
    gm.eval("standin.dice3d.land()")
    in_the_air(4)
    wait_for_hp(ana, camp.mira, 44)
    gm.eval("standin.dice3d.land()")
    wait_for_hp(ana, camp.mira, 33)
    assert ana.eval("foundry.audio.AudioHelper.played") == []
    assert ana.eval(THROWN) == gm.eval(THROWN) == [["Ana", 4], ["Ana", 20], ["Ana", 20], ["Ana", 6]]


@pytest.mark.usefixtures("dice_so_nice")
def test_dice_that_never_land_hold_the_game_up_only_for_a_while(table, world, camp, server):
    gm = sit_down_alone(table, server)
    bind_fang(gm, camp)
    world.dice(d4=3)
    begin_combat(gm, camp)
    wait_for_ferocity(gm, camp, 3)


@pytest.mark.usefixtures("dice_so_nice")
def test_dice_that_are_not_thrown_are_not_waited_for(table, world, camp, server):
    gm = sit_down_alone(table, server)
    bind_fang(gm, camp)
    gm.run(f"standin.dice3d.skips = true; {WAIT_FOR_EVER}")
    world.dice(d4=3)
    begin_combat(gm, camp)
    wait_for_ferocity(gm, camp, 3)


@pytest.fixture
def check(camp):
    asked = {"type": "roll-check", "actor": camp.mira.uuid, "prompt": PROMPT}
    return asked | {"skill": "nat", "abilities": ["wis"], "dc": 15}


def roll_when_open(client, request):
    client.wait(f"{CLIENT}.questions().length")
    client.eval(f"{CLIENT}.decide(id, {{ type: 'roll' }})", id=request)


def test_a_roll_that_missed_its_card_counts_after_both_tabs_reload(table, world, camp, scripted, check):
    gm, ana = scripted.lead(table), table.join(camp.ana)
    world.dice(d20=[12, 1])
    gm.run("Hooks.events.updateUser.length = 0;")
    request = scripted.request(check)
    roll_when_open(ana, request)
    roll_when_open(ana, request)
    assert gm.eval("game.messages.size") == 0
    ana.reload()
    scripted.reload(gm)
    assert scripted.do(check, request)["answer"]["total"] == 18
    assert (world.rolled, gm.eval(ROLLERS)) == ([(20, 12)], ["Ana"])


@pytest.mark.parametrize("rolls", [[], ["{"], [7], "1d20"])
def test_a_receipt_with_no_dice_in_it_is_passed_over(table, world, camp, scripted, check, rolls):
    gm, ana = scripted.lead(table), table.join(camp.ana)
    request = scripted.request(check)
    gm.wait(f"{CLIENT}.questions().length")
    receipt = json.dumps({"format": 1, "data": {"request": request, "rolls": rolls, "known": {"total": 30}}})
    ana.eval("game.user.update({ 'flags.wildbond.rolled.0': receipt })", receipt=receipt)
    world.dice(d20=12)
    roll_when_open(gm, request)
    assert scripted.reply(request)["answer"]["total"] == 18


def test_a_player_sees_their_own_roll_for_a_card_that_they_cannot_read(table, world, camp, scripted, check):
    ben = world.user("Ben")
    _, ana, bens = scripted.lead(table), table.join(camp.ana), table.join(ben)
    secret = {"id": RULING, "root": RULING, "title": PROMPT, "state": "open", "private": True}
    scripted.send({"type": "show-card", "card": secret})
    world.dice(d20=12)
    request = scripted.request(check)
    roll_when_open(ana, request)
    assert scripted.reply(request)["answer"]["total"] == 18
    expect(ana.page.locator(".chat-message:visible .dice-total")).to_have_text(["18"])
    expect(ana.page.locator(".chat-message:visible")).to_have_count(1)
    bens.wait("game.messages.size === 2")
    expect(bens.page.locator(".chat-message:visible")).to_have_count(0)


def test_a_busy_round_with_all_three_kinds_posts_at_most_eight_messages(table, world, camp, server):
    """Fang bites Mira, who saves to keep Wisp. Ash kicks a goblin, Mira hits it, and Wisp follows up."""
    put(camp, camp.near, 2, 2)
    put(camp, camp.fang_token, 5, 4)
    gm, ana = sit_down(table, camp, server)
    bind_fang(gm, camp, 9)
    burn = {"target": "other", "outcome": "damage", "formula": "1d4"}
    make_wisp(gm, camp, effects=[{"trigger": "attacks", "effect": burn}])
    make_ash(gm, camp)
    world.dice(d8=[4, 1], d4=[3, 1], d20=[2, 15, 19, 15, 15], d6=[1, 1, 1])
    cast(ana, camp.mira, "Wisp", (1, 5))
    wait_for_summon(gm)
    x, y = camp.scene.pixels(2, 3)
    submit(ana, {"type": "bring-in", "companion": STEED, "place": {"x": x, "y": y}})
    expect(card(gm, "brings Ash in")).to_be_visible()
    wait_for_rulings(gm)
    gm.run("globalThis.posted = 0; Hooks.on('createChatMessage', () => (globalThis.posted += 1));")

    begin_combat(gm, camp)
    button(window(ana, "Calm Your Companion"), "Roll").click()
    button(window(ana, "Saving Throw"), "Roll").click()
    expect(card(gm, "Concentration on Wisp holds")).to_be_visible()
    submit(
        ana, {"type": "direct", "companion": STEED, "ability": id_for("Kick"), "target": camp.near.actor_uuid}
    )
    expect(card(gm, "Ash uses Kick")).to_contain_text("damage")
    attack(ana, camp.mira, "Sabre", camp.near)
    expect(card(gm, "Wisp: 1")).to_contain_text("Goblin takes 1 damage")
    wait_for_rulings(gm)
    # Four rulings, and dnd5e's own three messages for Mira's attack. One of the nine rolls was Wisp's d8.
    assert (gm.eval("posted"), len(gm.eval(ROLLERS))) == (4 + 3, 9)
    look(gm, "busy-round")


def test_cards_that_version_1_0_0_left_in_chat_show_and_their_buttons_answer(table, camp, scripted):
    frames = [
        json.loads(each).get("server", {}) for each in gzip.decompress(RECORDING.read_bytes()).splitlines()
    ]
    old = next(f["card"] for f in frames if f.get("card", {}).get("state") == "done" and f["card"]["more"])
    assert "look" not in old
    gm = scripted.lead(table)
    flags = {"wildbond": {"card": json.dumps({"format": 1, "data": old})}}
    gm.eval(
        "ChatMessage.create({ content: '<p>Old</p>', speaker: { alias: 'Wildbond' }, flags })", flags=flags
    )
    shown = card(gm, "Fang's turn")
    expect(shown.get_by_text("d4: ")).to_be_visible()
    button(shown, "Undo").click()
    assert scripted.event("undo")["event"]["ruling"] == old["id"]


def test_a_turn_reads_and_redraws_none_of_the_cards_that_came_before(table, world, camp, server):
    gm, ana = sit_down(table, camp, server)
    bind_fang(gm, camp)
    world.dice(d4=[1, 1, 1])
    begin_combat(gm, camp)
    wait_for_ferocity(gm, camp, 1)
    track(gm, "Next Round")
    wait_for_ferocity(gm, camp, 2)
    wait_for_rulings(gm)
    for client in (gm, ana):
        expect(card(client, "Ferocity 1 → 2")).to_be_visible()
        client.run("""globalThis.touched = [];
            for (const message of game.messages.contents.slice(0, -1)) {
                const { flags } = message;
                Object.defineProperty(message, "flags", { get: () => (touched.push("flags"), flags) });
            }
            for (const part of [...document.querySelectorAll(".wildbond-card")].slice(0, -1)) {
                part.isStale = part.draw = () => (touched.push("card"), []);
            }""")
    track(gm, "Next Round")
    for client in (gm, ana):
        expect(card(client, "Ferocity 2 → 3")).to_be_visible()
        assert client.eval("touched") == []
