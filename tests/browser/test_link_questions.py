"""Rolls and choices: who is asked, what counts, and what is left in chat."""

import pytest

from tests.browser.harness.creatures import id_for
from tests.browser.playing import ROLLERS
from tests.browser.scripted import CLIENT, RULING, every_target

PROMPT = {"key": "Roll.Rolling"}
DECIDE = f"{CLIENT}.decide(id, decision)"
TOTALS = "game.messages.map(({ rolls }) => rolls.map(({ total }) => total))"
OPEN = f"{CLIENT}.questions().length"


@pytest.fixture
def check(camp):
    asked = {"type": "roll-check", "actor": camp.mira.uuid, "prompt": PROMPT}
    return asked | {"skill": "nat", "abilities": ["wis", "int"], "dc": 15}


@pytest.fixture
def choice():
    options = [{"id": name, "label": PROMPT} for name in ("left", "right")]
    return {"type": "choose", "purpose": "target", "prompt": PROMPT, "options": options}


def show_card(scripted, state):
    card = {"id": RULING, "root": RULING, "title": PROMPT, "state": state}
    scripted.send({"type": "show-card", "card": card})


def ask_twice(scripted, gm, body):
    """The answer, which a reload must not change."""
    reply = scripted.do(body)
    scripted.reload(gm)
    assert scripted.do(body, reply["id"])["answer"] == reply["answer"]
    return reply["answer"]


@every_target
def test_dice_ride_on_the_rulings_one_public_card(table, world, camp, scripted):
    gm = scripted.lead(table)
    mode = ("rollMode", "gmroll") if world.target.startswith("v13") else ("messageMode", "gm")
    gm.eval("game.settings.set('core', ...mode)", mode=mode)
    world.dice(d4=[3, 1])
    dice = {"type": "roll-dice", "purpose": "ferocity", "actor": camp.fang.uuid, "formula": "1d4"}
    assert [ask_twice(scripted, gm, dice)["total"] for _ in range(2)] == [3, 1]
    show_card(scripted, "done")
    scripted.next("shown")
    messages = gm.eval("game.messages.map((it) => [it.id, it.rolls.length, it.whisper.length])")
    assert messages == [[RULING, 2, 0]]


@pytest.mark.parametrize(
    ("asked", "dice", "total", "face"),
    [
        ({"formula": "1d6 + 2d4 + 3", "critical": True}, {"d6": [6, 5], "d4": [1, 2, 3, 4]}, 24, None),
        ({"formula": "1d6 + 3", "critical": False}, {"d6": [6, 5]}, 9, None),
        ({"purpose": "attack", "formula": "2d20kh+5"}, {"d20": [1, 20]}, 25, 20),
        ({"purpose": "attack", "formula": "2d20kl-1"}, {"d20": [20, 4]}, 3, 4),
    ],
)
def test_a_critical_doubles_the_dice_and_of_two_d20s_one_counts(
    table, world, camp, scripted, asked, dice, total, face
):
    gm = scripted.lead(table)
    world.dice(**dice)
    body = {"type": "roll-dice", "purpose": "effect", "actor": camp.mira.uuid} | asked
    answer = ask_twice(scripted, gm, body)
    assert (answer["total"], answer.get("face")) == (total, face)


@every_target
def test_an_attack_and_its_damage_are_rolled_once_unreported_and_with_no_apply(table, world, camp, scripted):
    gm = scripted.lead(table)
    scripted.order({camp.fang.uuid: {}}, gm)
    world.dice(d20=20, d6=[2, 4])
    bite = {"actor": camp.fang.uuid, "activity": id_for("Bite")}
    attack = ask_twice(scripted, gm, bite | {"type": "roll-attack", "target": camp.near.actor_uuid})
    damage = ask_twice(scripted, gm, bite | {"type": "roll-damage", "purpose": "damage", "critical": True})
    assert (attack["total"], attack["face"], attack["critical"]) == (25, 20, True)
    assert [(part["amount"], part["type"]) for part in damage["parts"]] == [(9, "piercing")]
    assert (gm.eval(TOTALS), scripted.heard("happened")) == ([[25, 9]], [])
    gm.page.locator(".chat-message").wait_for()
    assert gm.page.locator("damage-application").count() == 0


@every_target
def test_the_player_rolls_on_their_own_client_with_the_ability_they_choose(
    table, world, camp, scripted, check
):
    gm, ana = scripted.lead(table), table.join(camp.ana)
    world.dice(d20=12)
    request = scripted.request(check)
    assert ana.wait(f"{CLIENT}.questions()[0]")["mine"]
    assert not gm.wait(f"{CLIENT}.questions()[0]")["mine"]
    ana.eval(DECIDE, id=request, decision={"type": "roll", "ability": "int"})
    answer = scripted.reply(request)["answer"]
    assert (answer["total"], answer["ability"]) == (15, "int")
    assert gm.eval(ROLLERS) == ["Ana"]
    ana.wait(f"!{OPEN}")


def test_a_check_is_rolled_unasked_when_its_player_is_offline(table, world, scripted, check):
    world.dice(d20=12)
    answer = ask_twice(scripted, scripted.lead(table), check)
    assert (answer["total"], answer["ability"]) == (18, "wis")


def test_time_runs_out_only_while_the_game_is_not_paused(table, world, camp, scripted, check):
    world.paused = True
    gm, ana = scripted.lead(table), table.join(camp.ana)
    scripted.order({}, answer_seconds=1)
    request = scripted.request(check)
    ana.run("globalThis.frames = 0; game.socket.on('module.wildbond', () => (globalThis.frames += 1));")
    ana.wait("frames > 8")
    assert ana.eval(f"{CLIENT}.questions()[0].secondsLeft") == 1
    gm.eval("game.togglePause(false, { broadcast: true })")
    assert scripted.reply(request)["answer"]["type"] == "rolled"


def test_closing_the_dialog_declines_nothing_but_the_gm_can(table, camp, scripted, check):
    gm, ana = scripted.lead(table), table.join(camp.ana)
    request = scripted.request(check)
    ana.wait(OPEN)
    ana.run(f"globalThis.decided = {DECIDE};", id=request, decision={"type": "roll", "configure": True})
    ana.page.locator(".roll-configuration").get_by_label("Close Window").dispatch_event("click")
    ana.eval("decided")
    gm.eval(DECIDE, id=request, decision={"type": "decline"})
    assert scripted.reply(request)["answer"] == {"type": "declined"}


@every_target
def test_a_death_save_leaves_the_counters_to_the_server(table, world, camp, scripted):
    camp.fang["system"]["attributes"]["hp"]["value"] = 0
    gm = scripted.lead(table)
    world.dice(d20=[1, 9])
    asked = {"actor": camp.fang.uuid, "prompt": PROMPT}
    assert scripted.do(asked | {"type": "roll-death-save"})["answer"]["face"] == 1
    assert gm.eval("fang.system.attributes.death.failure", fang=camp.fang) == 0
    save = asked | {"type": "roll-save", "ability": "concentration", "dc": 35}
    assert scripted.do(save)["answer"]["total"] == 10


def test_a_gms_choice_is_not_a_players_to_see_or_make_and_is_kept(table, camp, scripted, choice):
    gm, ana = scripted.lead(table), table.join(camp.ana)
    show_card(scripted, "open")
    request = scripted.request(choice)
    gm.wait(OPEN)
    frame = {"kind": "answer", "id": request, "answer": {"type": "chosen", "option": "left"}}
    ana.eval("game.socket.emit('module.wildbond', { to: 'leader', frame })", frame=frame)
    assert ana.eval(OPEN) == 0
    gm.eval(DECIDE, id=request, decision={"type": "choose", "option": "right"})
    answer = scripted.reply(request)["answer"]
    scripted.reload(gm)
    assert answer == scripted.do(choice, request)["answer"] == {"type": "chosen", "option": "right"}


def test_a_choice_takes_its_default_in_time_and_a_withdrawn_one_closes(table, scripted, choice):
    gm = scripted.lead(table)
    scripted.order({}, answer_seconds=1)
    waiting = scripted.request(choice)
    assert scripted.do(choice | {"default": "right"})["answer"]["option"] == "right"
    assert gm.eval(f"{CLIENT}.questions().map(({{ id }}) => id)") == [waiting]
    scripted.send({"type": "withdraw", "id": waiting})
    gm.wait(f"!{OPEN}")
