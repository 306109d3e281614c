"""G3: once play has moved on, an override is a correction by the difference, and offers the rest."""

import pytest

from tests.rules.cast import (
    CLAW,
    CRITICAL,
    FAILS,
    RETALIATE,
    buttons,
    golem,
    has,
    offered,
    owl,
    press,
    refusal,
    state,
    told,
    wolf,
)
from tests.rules.test_overrides import FIGHTS
from wildbond.wording import tell
from wildbond_protocol.events import Revise

WARD = {"trigger": "arrives", "target": "character", "outcome": "armor", "amount": 2}


def later(name):
    """One of the overrides' fights, once the tracker has moved on."""
    fight = FIGHTS[name]()
    return fight.do("next" if fight.documents.combat else "start")


def last(fight):
    return fight.cards[-1]


# The fight, the step, the new number, the button that is offered, and what pressing it leaves.
OFFERS = [
    ("bite", "attack", 2, "Take the bite back", "Goblin", {"hp": 30}),
    ("bite", "calm", 25, "Take the rampage back", "Fang", {"ferocity": 10, "at": [11, 2]}),
    ("bite", "ferocity", 1, "Take the rampage back", "Goblin", {"hp": 30}),
    ("miss", "attack", 18, "Roll the damage now", "Goblin", {"hp": 19}),
    ("calmed", "calm", 3, "Rampage now", "Goblin", {"hp": 19}),
    ("death", "death", 5, "Count it as failed", "Fang", {"death_saves": [0, 1]}),
    ("cast", "save", 20, "Take the condition back", "Goblin", {"conditions": []}),
    ("lost", "concentration", 15, "Bring the summon back", "Owl", {"present": True, "left": 3}),
    ("held", "concentration", 2, "End the summon now", "Owl", {"present": False}),
    ("command", "attack", 2, "Take the hit back", "Goblin", {"hp": 30}),
    ("caregiver", "attack", 2, "Take the bite back", "Owl", {"present": True, "hp": 30}),
]


@pytest.mark.parametrize(("name", "part", "value", "label", "who", "expected"), OFFERS)
def test_g3_another_outcome_is_offered_happens_once_and_can_be_undone(
    name, part, value, label, who, expected
):
    fight = later(name)
    before, asked = state(fight), list(fight.asked)
    card = last(fight.do("type", part=part, value=value))
    assert (state(fight), fight.asked) == (before, asked)
    pressed = state(has(press(fight, card, label), who, **expected))
    assert state(press(fight, card, label)) == pressed
    assert state(fight.do("undo", step=fight.stage.played - 1)) == before


@pytest.mark.parametrize("moved_on", [False, True])
@pytest.mark.parametrize("name", FIGHTS)
def test_g3_the_same_number_changes_nothing_on_any_card(name, moved_on):
    fight = later(name) if moved_on else FIGHTS[name]()
    before, asked, states = state(fight), list(fight.asked), [card.state for card in fight.cards]
    records = [fight.link.store.load(card.id) for card in fight.cards]
    rolls = [(r.id, s.key, s.outcome.total) for r in records for s in r.steps if hasattr(s.outcome, "total")]
    assert rolls
    for ruling, step, total in rolls:
        assert tell(fight.submit(Revise(ruling, step, "type", total)))[-1].endswith("so nothing changes.")
    assert (state(fight), fight.asked) == (before, asked)
    assert [card.state for card in fight.cards[: len(states)]] == states


def test_g3_a_correction_shows_before_and_after():
    assert tell(last(later("bite").do("type", part="damage", value=9))) == [
        "Correction",
        "Fang's turn",
        "The GM changes the damage: 6 → 9.",
        "Goblin: hit points 19 → 16.",
    ]


def test_g3_a_second_correction_starts_from_the_first_and_goes_with_it():
    fight = later("bite").do("type", part="damage", value=9).do("type", part="damage", value=7)
    has(fight, "Goblin", hp=18)
    has(fight.do("undo", step=3), "Goblin", hp=19)


def test_g3_a_late_reroll_rolls_that_die_and_no_other():
    fight = later("bite")
    asked = len(fight.asked)
    has(fight.do("reroll", part="damage"), "Goblin", hp=16)
    assert fight.asked[asked:] == ["damage"]


@pytest.mark.parametrize(
    ("goblin", "value", "hp"),
    [({"resists": ["piercing"]}, 11, 22), ({"hp": 5}, 2, 0), ({"hp": 9}, 2, 2), ({"temp_hp": 20}, 16, 29)],
    ids=["resisted", "still-lethal", "no-longer-lethal", "past-temporary-hit-points"],
)
def test_g3_corrected_damage_is_what_that_roll_would_have_done(goblin, value, hp):
    has(wolf(Goblin=goblin).do("start").do("next").do("type", part="damage", value=value), "Goblin", hp=hp)


def test_g3_damage_that_was_taken_back_cannot_be_corrected():
    fight = later("bite").do("type", part="damage", value=9).do("fail", part="attack")
    has(fight.do("type", part="damage", value=1), "Goblin", hp=30)
    assert last(fight).state == "refused"


@pytest.mark.parametrize(("step", "keys"), [("retarget", {}), ("skip", {"part": "move"})])
def test_g3_a_correction_moves_no_token_and_offers_undo(step, keys):
    fight = later("bite")
    before = state(fight)
    assert state(fight.do(step, **keys)) == before
    has(press(fight, last(fight), "Undo that ruling"), "Fang", at=[8, 2])


@pytest.mark.parametrize("moved_on", [False, True])
@pytest.mark.parametrize(
    ("part", "value"), [("ferocity", -7), ("ferocity", 5), ("damage", -1), ("calm", 900)]
)
def test_g3_a_number_that_the_dice_cannot_show_is_refused(part, value, moved_on):
    fight = later("bite") if moved_on else FIGHTS["bite"]()
    before = state(fight)
    assert state(fight.do("type", part=part, value=value)) == before
    assert (last(fight).state, told(fight)[-1]) == ("refused", "correction.impossible")


def test_g3_an_undone_override_cannot_return_beside_a_newer_one():
    fight = FIGHTS["bite"]().do("type", part="damage", value=2).do("undo").do("reroll", part="damage", step=1)
    undo = next(card for card in fight.cards if card.title.key.endswith("undo"))
    assert "Undo this override" not in buttons(undo)
    has(fight, "Goblin", hp=16)


def test_g3_an_undone_correction_cannot_return_beside_a_newer_one():
    fight = later("bite").do("type", part="damage", value=2).do("undo").do("type", part="damage", value=9)
    has(fight.do("undo", step=4), "Goblin", hp=16)
    assert last(fight).state == "refused"


def test_g3_a_summon_that_is_kept_late_has_the_time_that_it_would_have_had():
    fight = owl(rolls=FAILS | {"duration": [4]}).do("damage", to="Mira", amount=5).do("next", times=4)
    has(fight.do("pass", part="concentration"), "Owl", left=2)
    has(fight.do("next", times=2), "Owl", left=1)


def test_g3_a_strong_summon_that_is_kept_late_has_lost_the_turns_between():
    fight = owl(Owl={"summon": {"tier": "strong", "lasts": "turns"}}, rolls=FAILS | {"duration": [6]})
    has(fight.do("damage", to="Mira", amount=5).do("next", times=3).do("pass"), "Owl", left=4)


def test_g3_a_summon_whose_time_would_be_up_does_not_stay():
    fight = owl(rolls=FAILS).do("damage", to="Mira", amount=5).do("next", times=8).do("pass")
    has(has(fight, "Owl", present=False), "Mira", concentrating=0)


def test_g3_keeping_a_summon_late_removes_nothing_newer():
    fight = owl(rolls=FAILS | {"duration": [3, 7]}).do("damage", to="Mira", amount=5).do("next", times=2)
    has(fight.do("summon", who="Owl").do("pass", step=3), "Owl", left=7)
    assert "correction.newer-stays" in told(fight)


def test_g3_a_longer_duration_offers_back_a_summon_whose_time_ran_out():
    fight = has(owl().do("next", times=6).do("type", part="duration", value=5), "Owl", present=False)
    has(press(fight, last(fight), "Bring the summon back"), "Owl", left=2)


@pytest.mark.parametrize(
    "end", [{"do": "dismiss", "who": "Owl"}, {"do": "damage", "to": "Mira", "amount": 5}]
)
def test_g3_a_summon_comes_back_with_its_bonus_and_its_conditions(end):
    fight = owl(WARD, rolls=FAILS).do("condition", to="Owl", add="poisoned")
    before, keys = state(fight), dict(end)
    fight.do(keys.pop("do"), **keys).do("undo")
    assert (fight["Mira"]["ac"], fight["Owl"]["conditions"]) == (before["Mira"]["ac"], ["poisoned"])


def test_g3_a_summon_that_is_kept_owes_the_retaliation_and_the_save_of_a_second_hit():
    fight = owl(RETALIATE, hold=["concentration"], rolls=FAILS).do("next")
    fight.do("attack", by="Goblin", to="Mira").do("attack", by="Goblin", to="Mira").answer("concentration")
    has(has(fight, "Owl", present=False), "Goblin", hp=26)
    assert has(fight.do("pass", part="concentration"), "Goblin", hp=22).open == ["concentration"]


@pytest.mark.parametrize(("answer", "hp"), [("go", 24), ("cancel", 30)])
def test_g2_allowing_a_command_in_a_later_turn_says_first_what_it_costs(answer, hp):
    fight = golem(CLAW, hold=["confirm"]).do("next")
    fight.do("command", who="Golem", move_to=[5, 2], ability="Claw", target="Goblin").do("next").do("allow")
    assert "Now it costs Mira a bonus action of this turn." in fight.said[-1]
    assert offered(fight) == ["Go", "Cancel"]
    has(fight.answer("confirm", answer), "Goblin", hp=hp)
    assert refusal(fight.do("dismiss", who="Golem")) == ("no-bonus" if answer == "go" else None)


def test_g3_calming_an_open_check_can_be_undone_and_then_the_check_is_asked_again():
    fight = wolf(hold=["calm"]).do("start").do("calm", who="Fang")
    assert [label for card in fight.cards for label in buttons(card) if label == "Calm it"] == []
    assert press(fight, last(fight), "Undo").open == ["calm"]
    has(fight.answer("calm"), "Goblin", hp=19)


def test_g3_an_override_does_not_wait_behind_a_players_open_question():
    fight = (
        wolf(6, hold=["calm"]).do("start").do("next", times=2).do("type", part="ferocity", value=4, step=1)
    )
    assert has(fight, "Fang", ferocity=12).open == ["calm"]


def test_g3_an_outage_gives_one_card_of_corrections():
    burst = {"trigger": "turn-start", "target": "character", "outcome": "temp-hp"}
    fight = wolf(
        4, Owl={"at": [2, 3], "summon": {"caster": "Mira", "effects": [burst]}}, rolls={"duration": [6]}
    )
    earlier = len(fight.do("start").do("summon", who="Owl").do("disconnect").cards)
    fight.do("next", times=5).do("damage", to="Fang", amount=1).do("wait", seconds=300).do("reconnect")
    (card,) = fight.cards[earlier:]
    has(has(has(fight, "Fang", ferocity=10, at=[8, 2]), "Owl", left=4), "Mira", temp_hp=0)
    assert {"Rampage now (Fang)", "Let Owl's effect happen now"} < set(buttons(card))
    has(has(press(fight, card, "Undo"), "Fang", ferocity=6), "Owl", left=6)


def test_s7_each_of_two_hits_waits_for_its_own_damage():
    fight = owl(RETALIATE).do("next")
    for _ in range(2):
        fight.do("attack", by="Goblin", to="Mira", apply=False)
    assert has(fight, "Goblin", hp=30).open == ["landed", "landed"]
    assert has(fight.do("damage", to="Mira", amount=3), "Goblin", hp=26).open == ["landed"]
    has(fight.answer("landed", "miss"), "Goblin", hp=26)


def test_g3_a_second_correction_allows_for_what_the_first_could_not_change():
    fight = later("bite").do("heal", to="Goblin", amount=30)
    for part, values in (("ferocity", (1, 2)), ("damage", (1, 6))):
        for value in values:
            fight.do("type", part=part, value=value, step=1)
    has(has(fight, "Fang", ferocity=0), "Goblin", hp=30)
    fight = (
        owl().do("next", times=4).do("type", part="duration", value=1).do("type", part="duration", value=3)
    )
    has(fight, "Owl", left=1)


def test_g3_only_the_newest_duration_brings_a_summon_back():
    fight = owl().do("next", times=6)
    first, second = (last(fight.do("type", part="duration", value=value)) for value in (5, 6))
    has(press(fight, first, "Bring the summon back"), "Owl", present=False)
    has(press(fight, second, "Bring the summon back"), "Owl", left=3)


def test_g3_one_check_gives_one_rampage_however_it_is_corrected():
    fight = later("calmed").do("type", part="calm", value=3)
    has(press(fight, last(fight), "Rampage now").do("fail", part="calm", step=1), "Goblin", hp=19)
    assert told(fight)[-1] == "correction.already"
    fight.do("type", part="calm", value=20, step=1)
    has(has(press(fight, last(fight), "Take the rampage back"), "Goblin", hp=30), "Fang", ferocity=10)


def test_g3_an_offer_lapses_when_its_number_is_corrected_again():
    fight = later("calmed")
    card = last(fight.do("type", part="calm", value=3))
    has(press(fight.do("type", part="calm", value=19), card, "Rampage now"), "Goblin", hp=30)


def test_g3_a_late_natural_20_hits_whatever_the_ac():
    fight = wolf(Goblin={"ac": 30}, rolls={"attack": [2, CRITICAL]}).do("start").do("next")
    assert "Roll the damage now" in buttons(last(fight.do("reroll", part="attack")))


def test_w11_undoing_one_of_three_failed_saves_says_that_it_is_still_marked_dead():
    fight = (
        wolf(rolls={"death": [5, 5, 5]}).do("damage", to="Fang", amount=30).do("start").do("next", times=5)
    )
    assert told(fight.do("undo", step=2))[-1] == "shift.still-dead"


def away(*steps, **keys):
    fight = wolf(2, Fang={"hp": 10, "max_hp": 30}, hold=["missed"], **keys).do("start").do("disconnect")
    for step in steps:
        fight.do(step.pop("do"), **step)
    return fight.do("wait", seconds=300).do("reconnect")


def test_g3_missed_turns_that_are_applied_after_the_combat_leave_no_ferocity():
    has(away({"do": "next", "times": 5}).do("end").answer("missed", "apply"), "Fang", ferocity=0, hp=14)


def test_w10_a_missed_end_of_combat_leaves_the_next_fights_ferocity():
    has(away({"do": "end"}).do("start").answer("missed", "apply"), "Fang", ferocity=2, hp=14)


def test_w11_missed_death_saves_are_offered_and_not_rolled():
    fight = away({"do": "next", "times": 3}, {"do": "damage", "to": "Fang", "amount": 10}).answer(
        "missed", "apply"
    )
    card = next(card for card in fight.cards if card.title.key.endswith("missed"))
    has(fight, "Fang", death_saves=[0, 0])
    has(press(fight, card, "Roll Fang's death save for round 2"), "Fang", death_saves=[1, 0])
