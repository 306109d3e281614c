"""Overrides that come after something else: another override, later rounds, the combat's end."""

import pytest

from tests.rules.cast import buttons, foe, has, owl, press, state, told, uncast, wolf
from wildbond_protocol.ledger import ActiveSummon

HURT = {"hp": 10, "max_hp": 30}


@pytest.mark.parametrize("outage", [False, True])
@pytest.mark.parametrize("keys", [{"hold": ["calm"]}, {"rolls": {"calm": [20]}}], ids=["open", "over"])
def test_g3_failing_the_check_after_forcing_the_rampage_leaves_one_bite(keys, outage):
    fight = wolf(**keys).do("start")
    if outage:
        fight.restart_server().reload()
    bitten = state(has(fight.do("rampage", who="Fang"), "Goblin", hp=19))
    assert state(press(fight, fight.cards[0], "Count the check as failed")) == bitten
    assert fight.asked.count("attack") == 1


def test_g3_changing_the_gain_leaves_the_rampage_that_was_forced_since():
    fight = wolf(0).do("start").do("rampage", who="Fang").do("type", part="ferocity", value=4)
    has(fight, "Fang", ferocity=2, at=[11, 2])
    has(fight, "Goblin", hp=23)


def test_g3_changing_the_gain_shows_that_the_gms_calming_no_longer_stands():
    fight = wolf(hold=["calm"]).do("start").do("calm", who="Fang").do("type", part="ferocity", value=4)
    assert [card.state for card in fight.cards] == ["overruled", "undone", "open"]


def test_g3_a_second_rampage_that_the_gm_forced_outlasts_a_change_to_the_first():
    fight = wolf().do("start").do("rampage", who="Fang").do("type", part="damage", value=1, step=1)
    assert [card.state for card in fight.cards] == ["done", "done", "done"]
    has(fight, "Goblin", hp=18)


def test_g3_a_number_that_has_changed_since_needs_no_question():
    fight = wolf(hold=["conflict"]).do("start").do("damage", to="Goblin", amount=4)
    assert has(fight.do("type", part="damage", value=1), "Goblin", hp=20).open == []


def test_g3_changing_an_old_gain_keeps_the_gains_since():
    fight = wolf(0).do("start").do("next", times=4).do("type", part="ferocity", value=4, step=1)
    has(fight, "Fang", ferocity=8)


def test_g3_changing_an_old_death_save_keeps_the_saves_since():
    fight = wolf(rolls={"death": [2, 12]}).do("damage", to="Fang", amount=30).do("start").do("next", times=2)
    has(fight.do("pass", part="death", step=2), "Fang", death_saves=[2, 0])


def test_g3_undoing_the_gms_calming_costs_no_ferocity():
    fight = wolf(Orc=foe(12, 3), hold=["target"]).do("start").do("calm", who="Fang").do("undo")
    has(fight.settle(), "Fang", ferocity=10)


def test_w10_a_rampage_that_is_taken_back_after_the_combat_offers_the_healing():
    fight = has(wolf(Fang=HURT).do("start").do("end").do("pass", part="calm"), "Goblin", hp=30)
    has(fight, "Fang", ferocity=0, hp=10)
    has(press(fight, fight.cards[-1], "Heal 10 more"), "Fang", ferocity=0, hp=20)


@pytest.mark.parametrize(("answer", "at"), [("undo-all", [8, 2]), ("undo-rest", [11, 2])])
def test_g3_undo_asks_before_it_puts_a_token_on_top_of_another(answer, at):
    fight = wolf(hold=["conflict"]).do("start").do("move", who="Mira", to=[8, 2]).do("undo")
    assert "Mira now stands where Fang would go back to." in fight.said
    has(fight.answer("conflict", answer), "Fang", at=at, ferocity=8)


def test_g3_undoing_added_time_does_not_bring_back_a_summon_that_has_left():
    fight = owl().do("add-time", who="Owl", amount=2).do("dismiss", who="Owl").do("undo", step=3)
    assert not any(isinstance(entry, ActiveSummon) for entry in fight.ledger.values())
    assert "undo.entry-changed" not in told(fight)


def test_g3_a_new_duration_for_a_summon_that_has_left_changes_nothing():
    fight = owl().do("dismiss", who="Owl").do("type", part="duration", value=5)
    assert "correction.casting-over" in told(fight)
    has(fight, "Owl", present=False)


@pytest.mark.parametrize(
    ("die", "label", "hp"), [(1, "Take back 1 of the healing", 15), (4, "Heal 2 more", 18)]
)
def test_w10_changing_a_gain_after_the_combat_offers_the_difference_in_healing_once(die, label, hp):
    fight = has(wolf(0, Fang=HURT).do("start").do("next", times=4).do("end"), "Fang", hp=16)
    card = has(fight.do("type", part="ferocity", value=die, step=1), "Fang", ferocity=0, hp=16).cards[-1]
    has(press(press(fight, card, label), card, label), "Fang", ferocity=0, hp=hp)
    has(press(fight, card, "Undo this override"), "Fang", ferocity=0, hp=16)


def test_w10_undoing_a_turn_after_the_combat_names_the_healing_and_offers_it_back():
    fight = wolf(0, Fang=HURT, rolls={"ferocity": [4]}).do("start").do("end")
    for _ in range(45):
        fight.do("set-ferocity", who="Fang", value=0)
    has(fight.do("undo", step=1), "Fang", ferocity=0, hp=14)
    assert "Fang's Ferocity healed it by 4" in fight.said[-1]
    has(press(fight, fight.cards[-1], "Take back 4 of the healing"), "Fang", ferocity=0, hp=10)


def test_w10_healing_that_reached_the_maximum_is_not_offered_again():
    fight = wolf(0, Fang={"hp": 29, "max_hp": 30}).do("start").do("end").do("type", part="ferocity", value=4)
    assert list(buttons(fight.cards[-1])) == ["Undo this override"]


def test_w11_a_death_save_that_is_changed_after_the_combat_leaves_no_ferocity():
    fight = wolf(rolls={"death": [2]}).do("damage", to="Fang", amount=30).do("start").do("end")
    has(fight.do("pass", part="death", step=2), "Fang", ferocity=0, hp=0, death_saves=[1, 0])


def test_w10_a_gain_from_an_earlier_combat_leaves_this_ones_ferocity_alone():
    fight = wolf(0, Fang=HURT).do("start").do("end").do("start")
    has(fight.do("type", part="ferocity", value=4, step=1), "Fang", ferocity=2, hp=12)
    has(fight.do("undo", step=1), "Fang", ferocity=2, hp=12)


def test_g3_a_rampage_offered_in_one_combat_and_taken_in_the_next_is_undone_in_the_next():
    fight = wolf(6).do("start").do("next")
    offer = fight.do("type", part="ferocity", value=4, step=1).cards[-1]
    before = state(has(fight.do("end").do("start"), "Fang", ferocity=2))
    rampage = has(press(fight, offer, "Rampage now"), "Fang", ferocity=0).cards[-1]
    assert state(press(fight, rampage, "Undo")) == before


def test_g3_a_summon_whose_time_ran_out_while_it_was_away_leaves_again_as_part_of_the_undo():
    parting = {"trigger": "leaves", "target": "enemies", "outcome": "damage", "formula": "4"}
    fight = uncast(parting).do("summon", who="Owl").do("dismiss", who="Owl")
    dismissal, before = fight.cards[-1], state(fight.do("wait", seconds=300))
    earlier = len(fight.cards)
    has(press(fight, dismissal, "Undo"), "Owl", present=False)
    assert state(press(fight, fight.cards[earlier], "Undo this override")) == before


def test_g5_a_summon_that_the_gm_had_hidden_comes_back_hidden():
    fight = owl().do("edit", who="Owl", hidden=True).do("dismiss", who="Owl").do("undo")
    assert [token.hidden for token in fight.documents.tokens.values() if token.name == "Owl"] == [True]
