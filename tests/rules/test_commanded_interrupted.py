"""Commanded companions when the GM steps in, the link drops or the scene changes."""

from msgspec.structs import replace

from tests.rules.cast import CLAW, golem, has, refusal, told, wall
from wildbond_protocol.commands import Build, Move
from wildbond_protocol.messages import Request

STRIKE = {"who": "Golem", "move_to": [5, 2], "ability": "Claw", "target": "Goblin"}


def cut_at(fight, kind):
    """The link drops after Foundry carries out the next such command, and before it replies."""
    receive = fight.table.receive

    def once(message):
        receive(message)
        if isinstance(message, Request) and isinstance(message.body, kind):
            fight.table.receive = receive
            fight.link.disconnect(fight.table)

    fight.table.receive = once
    return fight


def test_g2_allowing_sets_aside_only_the_reason_that_the_gm_read():
    fight = golem(CLAW, walls=[wall(4)]).do("next").do("command", **STRIKE)
    assert refusal(fight) == "not-their-turn"
    assert refusal(has(fight.do("allow"), "Golem", at=[3, 2])) == "no-route"
    has(fight.do("allow"), "Goblin", hp=24)


def test_g2_allowing_a_command_that_the_player_has_since_retried_does_not_strike_twice():
    fight = golem(CLAW).do("command", who="Golem", ability="Claw", target="Goblin")
    has(fight.do("command", **STRIKE).do("allow"), "Goblin", hp=24)
    assert refusal(fight) == "no-bonus"


def test_c2_a_command_that_an_outage_cut_does_not_go_on_rounds_later():
    fight = cut_at(golem(CLAW), Move).do("command", **STRIKE).do("next", times=4)
    fight.do("move", who="Golem", to=[20, 20], gm=True).do("wait", seconds=600).reload()
    has(fight, "Golem", at=[20, 20])
    has(fight, "Goblin", hp=30)


def test_c2_a_command_that_an_outage_cut_goes_on_in_the_same_turn():
    has(cut_at(golem(CLAW), Move).do("command", **STRIKE).reload(), "Goblin", hp=24)


def test_c4_numbers_that_are_written_twice_heal_no_wound():
    fight = cut_at(golem(), Build).do("level-up", who="Mira", hp=6).do("damage", to="Golem", amount=20)
    has(fight.reload(), "Golem", hp=19, max_hp=39)


def test_c5_a_long_rest_that_is_heard_of_late_keeps_the_wounds_that_came_after():
    fight = golem().do("damage", to="Golem", amount=20).do("end").do("disconnect")
    fight.do("rest", by="Mira", kind="long").do("wait", seconds=999).do("damage", to="Golem", amount=5)
    has(fight.reload(), "Golem", hp=28)


def test_c5_a_paused_companion_shares_no_rest_and_the_card_says_so():
    fight = golem().do("damage", to="Golem", amount=20).do("end").do("pause")
    has(fight.do("rest", by="Mira", kind="long"), "Golem", hp=13)
    assert told(fight)[-1] == "commanded.rest-paused"


def test_t6_the_card_of_what_was_missed_names_the_companion_that_was_hurt():
    fight = golem().do("disconnect").do("damage", to="Golem", amount=5).do("wait", seconds=99).reload()
    assert "Golem: damage taken." in fight.said


def test_t8_a_token_that_the_gm_copies_to_the_handlers_scene_is_the_companion():
    fight = golem().do("end").do("travel", who="Mira", to=[10, 10])
    old, uuid = fight.token("Golem"), f"Scene.{fight.token('Mira').scene}.Token.copy000000000001"
    fight.documents.tokens[uuid] = replace(old, uuid=uuid, place=replace(old.place, x=1100, y=1000))
    fight.settle().do("command", who="Golem", move_to=[12, 12])
    assert (fight.refused, fight.documents.tokens[uuid].place.x) == ([], 1200)


def test_g3_undoing_a_dismissal_puts_it_beside_whoever_has_taken_its_space():
    fight = golem().do("dismiss", who="Golem").do("move", who="Goblin", to=[3, 2], gm=True)
    x, y = fight.do("undo")["Golem"]["at"]
    assert max(abs(x - 3), abs(y - 2)) == 1
