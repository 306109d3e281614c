"""Undo takes back the rules' whole answer to an event, and nothing else."""

import pytest

from tests.rules.cast import (
    ASSIST,
    CLAW,
    FAILS,
    RETALIATE,
    buttons,
    foe,
    friend,
    golem,
    has,
    intercept,
    owl,
    state,
    summon_of,
    told,
    uncast,
    unfielded,
    wolf,
    wolf_of,
)
from wildbond_protocol.answers import Failed
from wildbond_protocol.commands import Consume, PlaceToken


def crossing():
    return wolf(
        Mira={"at": [5, 2], "temp_hp": 3},
        Owl=friend(4, 2, **summon_of("Mira", ASSIST, RETALIATE)),
        rolls=FAILS,
    ).do("summon", who="Owl")


@pytest.mark.parametrize("outage", [False, True])
def test_g3_undoing_a_bite_brings_back_the_summon_that_it_cost_the_caregiver(outage):
    fight = crossing()
    before, orders = state(fight), fight.orders
    has(fight.do("start"), "Mira", hp=22, concentrating=0)
    has(fight, "Fang", hp=26)
    if outage:
        fight.restart_server().reload()
    fight.submit(buttons(fight.cards[1])["Undo"].intent)
    assert (state(fight), fight.orders) == (before, orders)
    assert {card.state for card in fight.cards[1:-1]} == {"undone"}


def test_g3_a_caused_ruling_can_be_undone_alone_and_then_its_cause():
    fight = crossing()
    before = state(fight)
    bite, save = fight.do("start").cards[1], fight.cards[-1]
    fight.submit(buttons(save)["Undo"].intent)
    has(fight, "Owl", left=3, hp=22)
    fight.submit(buttons(bite)["Undo"].intent)
    assert state(fight) == before


def test_g3_the_event_itself_stays():
    has(owl(rolls=FAILS).do("damage", to="Mira", amount=7).do("undo"), "Owl", left=3, hp=23)
    fight = wolf(0).do("start").do("next", times=2).do("undo")
    has(fight, "Fang", ferocity=2)
    assert fight.documents.combat.round == 2


def test_g3_an_undone_turn_does_not_come_again_when_the_tracker_is_stepped():
    has(wolf(0).do("start").do("next", times=2).do("undo").do("back").do("next"), "Fang", ferocity=2)


def test_g3_undoing_the_combats_end_takes_back_the_healing():
    has(wolf(3, Fang={"hp": 9, "max_hp": 30}).do("start").do("end").do("undo"), "Fang", hp=9, ferocity=5)


def test_g3_undo_restores_death_saves_and_statuses():
    fight = wolf(rolls={"death": [1, 2]}).do("damage", to="Fang", amount=30).do("start").do("next", times=2)
    has(fight.do("undo"), "Fang", death_saves=[0, 2], conditions=["prone", "unconscious"])


def test_g3_undoing_a_cast_gives_back_the_slot_the_action_and_the_spell_that_it_ended():
    fight = (
        uncast(Mira={"slots": 2}).do("concentrate", by="Mira").do("start").do("summon", who="Owl").do("undo")
    )
    has(fight, "Mira", slots=2)
    assert [effect.name for effect in fight.actor("Mira").effects] == ["Another spell"]
    assert fight.do("summon", who="Owl").refused == []


def test_g3_a_summon_whose_expiry_is_undone_stays_for_a_round():
    fight = owl().do("next", times=6).do("undo")
    has(fight.do("next"), "Owl", left=1)
    has(fight.do("next"), "Owl", present=False)


def test_g3_undoing_a_command_or_an_arrival_gives_the_action_back():
    fight = unfielded(CLAW).do("start").do("bring-in", who="Golem").do("command", who="Golem", move_to=[4, 4])
    has(fight.do("undo").do("undo"), "Golem", present=False)
    assert fight.do("bring-in", who="Golem").do("command", who="Golem", move_to=[4, 4]).refused == []


def test_g3_a_companion_that_left_at_0_can_be_put_back():
    has(golem().do("damage", to="Golem", amount=33).do("undo").do("next"), "Golem", at=[3, 2], hp=0)


def test_g3_undo_closes_the_rulings_open_question():
    fight = wolf(Orc=foe(12, 3), hold=["target"]).do("start").do("undo")
    has(fight, "Fang", ferocity=8)
    assert fight.open == []


def test_g3_one_cards_undo_leaves_another_companions_turn_alone():
    fight = wolf(0, Claw=wolf_of("Mira", 8, 9)).do("start")
    fight.submit(buttons(fight.cards[0])["Undo"].intent)
    assert (fight["Fang"]["ferocity"], fight["Claw"]["ferocity"]) == (0, 2)


def test_g3_undo_pressed_twice_takes_back_once():
    fight = wolf().do("start").do("damage", to="Goblin", amount=0)
    undo = buttons(fight.cards[0])["Undo"].intent
    assert [fight.submit(undo).state for _ in range(2)] == ["done", "refused"]


def test_g3_an_undo_can_be_undone():
    fight = crossing().do("start")
    after = state(fight)
    assert state(fight.do("undo").do("undo", step=3)) == after


@pytest.mark.parametrize(
    ("answer", "ferocity", "at", "hp"),
    [("undo-all", 8, [8, 2], 26), ("undo-rest", 8, [20, 20], 26), ("cancel", 0, [20, 20], 15)],
)
def test_g3_where_something_has_changed_since_it_says_what_and_asks(answer, ferocity, at, hp):
    fight = wolf(hold=["conflict"]).do("start").do("damage", to="Goblin", amount=4)
    fight.do("move", who="Fang", to=[20, 20]).do("undo")
    assert [said for said in fight.said if "Changed since" in said] == [
        "Changed since then: Fang's position."
    ]
    has(fight.answer("conflict", answer), "Fang", ferocity=ferocity, at=at)
    has(fight, "Goblin", hp=hp)


def test_g3_a_cancelled_undo_leaves_the_card_working():
    fight = wolf(choices={"conflict": ["cancel"]}).do("start").do("move", who="Fang", to=[20, 20])
    has(fight.do("undo"), "Goblin", hp=19)
    has(fight.do("undo", step=1), "Goblin", hp=30)


def test_g3_changes_to_other_things_are_no_conflict():
    fight = owl(rolls=FAILS).do("damage", to="Mira", amount=3).do("move", who="Mira", to=[20, 20]).do("undo")
    assert "undo.changed" not in told(fight)
    assert fight["Owl"]["at"][0] >= 19


def test_g3_what_was_deleted_since_is_left_out():
    fight = wolf().do("start").do("delete", who="Goblin", what="actor").do("undo")
    has(fight, "Fang", ferocity=8, at=[8, 2])


def test_g3_bringing_back_a_lost_summon_does_not_double_one_that_was_cast_again():
    fight = (
        uncast(rolls=FAILS).do("summon", who="Owl").do("damage", to="Mira", amount=3).do("summon", who="Owl")
    )
    fight.do("undo", step=2)
    assert [token.name for token in fight.documents.tokens.values()].count("Owl") == 1
    has(fight, "Mira", concentrating=1)


def test_g3_bringing_back_a_lost_summon_keeps_to_the_concentration_limit():
    fight = owl(rolls=FAILS).do("damage", to="Mira", amount=3).do("concentrate", by="Mira").do("undo", step=3)
    has(fight, "Mira", concentrating=1)


def test_g3_bringing_back_a_dismissed_companion_does_not_double_one_that_has_returned():
    fight = unfielded().do("bring-in", who="Golem").do("dismiss", who="Golem").do("bring-in", who="Golem")
    assert len(fight.do("undo", step=2).documents.tokens_of(fight.actor("Golem").uuid)) == 1


def test_g3_undoing_its_fall_takes_prone_away_with_unconscious():
    has(wolf().do("damage", to="Fang", amount=30).do("undo"), "Fang", hp=0, conditions=[])


def test_g3_undoing_the_undo_of_a_cast_pays_the_slot_again():
    fight = owl(Mira={"slots": 2}).do("undo").do("undo", step=3)
    has(fight, "Mira", slots=1, concentrating=1)
    has(fight, "Owl", left=3)


@pytest.mark.parametrize("refused", [PlaceToken, Consume])
def test_g3_an_undo_that_foundry_refuses_changes_nothing_and_can_be_pressed_again(monkeypatch, refused):
    fight = owl(Mira={"slots": 2}).do("undo")
    undo = buttons(fight.cards[-1])["Undo this override"].intent
    before, states = state(fight), [card.state for card in fight.cards]
    with monkeypatch.context() as patch:
        intercept(patch, refused, lambda *_: Failed("refused"))
        assert fight.submit(undo).state == "refused"
    assert told(fight)[-2:] == ["failed.refused", "undo.cancelled"]
    assert (state(fight), [card.state for card in fight.cards[:-1]]) == (before, states)
    fight.submit(undo)
    has(fight, "Mira", slots=1, concentrating=1)


def test_g3_a_summon_comes_back_with_the_time_left_on_what_was_imposed_on_it():
    screech = {"name": "Screech", "kind": "save", "save": "wis", "condition": "frightened", "rounds": 1}
    fight = golem(screech, Owl=friend(2, 3, **summon_of("Mira")), rolls={"duration": [8]})
    fight.do("summon", who="Owl").do("next").do("next")
    fight.do("command", who="Golem", ability="Screech", target="Owl").do("dismiss", who="Owl").do("undo")
    has(fight, "Owl", conditions=["frightened"])
    for _ in range(3):
        fight.do("next")
    has(fight, "Owl", conditions=[])


def test_g3_undoing_only_what_has_not_changed_brings_back_no_part_of_a_replaced_summon():
    fight = uncast(rolls=FAILS, choices={"conflict": ["undo-rest"]}).do("summon", who="Owl")
    fight.do("damage", to="Mira", amount=3).do("summon", who="Owl")
    before = dict(fight.documents.tokens), state(fight)
    assert (fight.do("undo", step=2).documents.tokens, state(fight)) == before
