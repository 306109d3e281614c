"""Casting a summon, and its time."""

import pytest
from msgspec.structs import replace

from tests.rules.cast import (
    ASSIST,
    FOLLOW_UP,
    foe,
    friend,
    has,
    intercept,
    owl,
    question,
    refusal,
    state,
    summon_of,
    told,
    uncast,
)
from wildbond_protocol.answers import Failed
from wildbond_protocol.commands import AddEffect, Consume, PlaceToken
from wildbond_protocol.events import Propose

STRONG = {"summon": {"tier": "strong"}}
CAT = summon_of("Mira")


def is_gone(fight, why):
    """The token, the concentration and the orders went together, once, and the card says why."""
    has(fight, "Owl", present=False, left=None)
    endings = [line for card in fight.cards for line in card.lines if line.key.endswith("summon.ends")]
    assert [line.terms["why"] for line in endings] == [f"end-{why}"]
    assert not any(orders.rolls or orders.own_saves or orders.shares_hp for orders in fight.orders.values())
    assert not any(
        effect.name == "Owl" for actor in fight.documents.actors.values() for effect in actor.effects
    )


@pytest.mark.parametrize(("tier", "price"), [("strong", "action"), ("neutral", "bonus")])
def test_s1_a_strong_spell_takes_an_action_and_a_neutral_one_a_bonus_action(tier, price):
    fight = owl(Owl={"summon": {"tier": tier}})
    assert fight.actor("Mira").items[fight.design("Owl").spell].activation == price
    assert refusal(fight.do("summon", who="Owl")) == f"no-{price}"


def test_s1_casting_pays_the_slot_and_begins_concentration():
    has(owl(Mira={"slots": 2}), "Mira", slots=1, concentrating=1)


def test_s1_it_appears_where_pointed_at_the_casters_elevation_and_level():
    fight = uncast(Mira={"elevation": 20}, Owl={"at": None})
    fight.token("Mira").place = replace(fight.token("Mira").place, level="upstairs")
    has(fight.do("summon", who="Owl", at=[3, 3]), "Owl", at=[3, 3], elevation=20)
    assert fight.token("Owl").place.level == "upstairs"


def test_s1_it_does_not_appear_in_an_occupied_space():
    fight = uncast(Goblin={"at": [2, 3]}).do("summon", who="Owl")
    assert fight["Owl"]["at"] not in ([2, 3], [2, 2], None)


@pytest.mark.parametrize("refused", [PlaceToken, Consume, AddEffect])
def test_s1_a_failed_cast_leaves_nothing_behind(monkeypatch, refused):
    fight = uncast(Mira={"slots": 2}).do("start")
    before = state(fight), dict(fight.ledger)
    intercept(monkeypatch, refused, lambda *_: Failed("refused"))
    fight.do("summon", who="Owl")
    assert (state(fight), fight.ledger) == before
    assert fight.cards[-1].state == "failed"


def test_s2_the_duration_is_a_d8():
    assert question(owl(hold=["duration"])).formula == "1d8"


def test_s2_rounds_end_as_the_casters_turn_starts_that_many_rounds_later():
    fight = owl(ASSIST, rolls={"duration": [2]}).do("next", times=3)
    has(fight, "Owl", left=1)
    is_gone(fight.do("next"), "time")


def test_s2_a_strong_summon_may_last_rounds():
    has(owl(Owl={"summon": {"tier": "strong", "lasts": "rounds"}}).do("next", times=4), "Owl", left=1)


def test_s2_only_a_strong_summon_lasts_turns():
    fight = uncast()
    fight.submit(Propose(replace(fight.design("Owl"), lasts="turns")))
    assert told(fight) == ["problem.turns-need-strength"]


def test_s2_turns_are_everybodys_after_the_casting_one_and_end_when_the_last_ends():
    fight = owl(Owl=STRONG)
    assert [fight.do("next")["Owl"]["left"] for _ in range(4)] == [3, 2, 1, None]


def test_s2_the_table_can_count_the_casters_turns_only():
    fight = owl(Owl=STRONG, rules={"caster_turns_only": True}, rolls={"duration": [2]})
    assert [fight.do("next")["Owl"]["left"] for _ in range(5)] == [2, 2, 1, 1, None]


def test_s2_skipped_turns_do_not_count():
    fight = owl(Owl=STRONG, skip_defeated=True, Orc=foe(9, 9), Goblin={"defeated": True})
    has(fight.do("next", times=2), "Owl", left=2)


@pytest.mark.parametrize("kind", [{}, STRONG])
def test_s2_outside_combat_a_round_or_a_turn_is_6_seconds(kind):
    fight = uncast(Owl=kind).do("summon", who="Owl")
    assert [fight.do("wait", seconds=4)["Owl"]["left"] for _ in range(5)] == [3, 2, 1, 1, None]


def test_s2_time_carries_into_a_combat_and_out_of_it():
    fight = uncast(rolls={"duration": [5]}).do("summon", who="Owl").do("wait", seconds=6).do("start")
    has(fight, "Owl", left=4)
    has(fight.do("next", times=2).do("end"), "Owl", left=3)
    has(fight.do("wait", seconds=6), "Owl", left=2)


def test_s2_in_combat_the_worlds_clock_does_not_count():
    has(owl().do("wait", seconds=600), "Owl", left=3)


def test_s2_a_duration_that_a_lost_server_never_heard_is_rolled():
    fight = owl(hold=["duration"]).hold()
    has(fight.restart_server(type(fight.link.store)()), "Owl", left=3)


def test_s3_another_concentration_spell_dispels_it_with_no_roll():
    fight = owl(FOLLOW_UP).do("concentrate", by="Mira")
    is_gone(fight, "other-spell")
    has(fight, "Mira", concentrating=1)
    assert fight.asked == ["duration"]


def test_s3_casting_it_ends_another_spell():
    fight = uncast().do("concentrate", by="Mira").do("summon", who="Owl")
    assert [effect.name for effect in fight.actor("Mira").effects] == ["Owl"]


def test_s3_another_summon_dispels_it():
    fight = uncast(Cat=CAT).do("summon", who="Owl").do("summon", who="Cat")
    assert (fight["Owl"]["present"], fight["Cat"]["present"]) == (False, True)


@pytest.mark.parametrize(("drop", "stay"), [(None, ["Cat", "Rat"]), ("Cat", ["Owl", "Rat"])])
def test_s3_past_the_limit_the_oldest_ends_unless_the_player_picks(drop, stay):
    fight = uncast(Cat=CAT, Rat=CAT, Mira={"concentration_limit": 2})
    fight.do("summon", who="Owl").do("summon", who="Cat").do("summon", who="Rat", drop=drop)
    assert [name for name in ("Owl", "Cat", "Rat") if fight[name]["present"]] == stay


@pytest.mark.parametrize("limit", [1, 2])
def test_s3_casting_it_twice_leaves_one_token(limit):
    fight = uncast(Mira={"concentration_limit": limit}).do("summon", who="Owl").do("summon", who="Owl")
    assert [token.name for token in fight.documents.tokens.values()] == ["Mira", "Goblin", "Owl"]
    has(fight, "Mira", concentrating=1)


def test_s3_a_caster_who_cannot_concentrate_is_refused():
    assert refusal(owl(Mira={"concentration_limit": 0})) == "cannot-concentrate"


def test_s3_two_casters_summons_from_one_actor_are_separate():
    fight = uncast(Bran=friend(9, 9), Cat=summon_of("Bran"), rolls={"concentration": [1]})
    for name in ("Owl", "Cat"):
        fight.submit(Propose(replace(fight.design(name), actor=fight.actor("Goblin").uuid)))
    fight.do("summon", who="Owl").do("summon", who="Cat").do("damage", to="Bran", amount=3)
    assert (fight["Owl"]["present"], fight["Cat"]["present"]) == (True, False)


@pytest.mark.parametrize(
    ("step", "keys", "why"),
    [
        ("delete", {"who": "Owl"}, "token-deleted"),
        ("delete", {"who": "Mira", "what": "concentration"}, "concentration"),
        ("delete", {"who": "Mira", "what": "actor"}, "caster-deleted"),
        ("delete", {"who": "Owl", "what": "scene"}, "token-deleted"),
        ("dismiss", {"who": "Owl"}, "dismissed"),
        ("unbind", {"who": "Owl"}, "unbound"),
        ("condition", {"to": "Mira", "add": "paralyzed"}, "incapacitated"),
        ("damage", {"to": "Mira", "amount": 3}, "save"),
    ],
)
def test_s3_however_it_ends_everything_goes_together_and_once(step, keys, why):
    is_gone(owl(ASSIST, FOLLOW_UP, rolls={"concentration": [1]}).do(step, **keys), why)


@pytest.mark.parametrize(("step", "keys"), [("dismiss", {}), ("add-time", {"amount": 1})])
def test_s3_a_summon_that_is_not_here_has_no_buttons_that_work(step, keys):
    assert refusal(uncast().do(step, who="Owl", **keys)) == "not-here"


def test_s2_rounds_run_when_the_caster_is_skipped_as_defeated():
    fight = owl(skip_defeated=True).do("edit", who="Mira", defeated=True).do("next", times=3)
    has(fight, "Owl", left=1)


def test_s2_a_caster_taken_out_of_the_tracker_goes_by_the_worlds_clock():
    fight = owl().do("delete", who="Mira", what="combatant").do("next", times=2)
    has(fight, "Owl", left=1)


def test_s2_time_runs_while_a_save_waits():
    fight = owl(hold=["concentration"]).do("damage", to="Mira", amount=3).do("next", times=4)
    has(fight.answer("concentration"), "Owl", left=1)


def test_s2_turning_the_worlds_clock_back_adds_no_time():
    fight = uncast().do("summon", who="Owl").do("wait", seconds=6)
    fight.documents.time -= 6
    has(fight.settle().do("wait", seconds=6), "Owl", left=2)


def test_s2_a_summon_cast_in_another_turn_by_the_gms_leave_lasts_no_less_than_its_roll():
    fight = uncast(rolls={"duration": [1]}).do("start").do("next").do("summon", who="Owl").do("allow")
    has(fight, "Owl", left=1)
    has(fight.do("next"), "Owl", present=False)


def test_s2_turns_that_were_missed_count_however_late_the_gm_applies_them():
    fight = owl(Owl={"summon": {"tier": "strong"}}, rolls={"duration": [8]}, hold=["missed"])
    fight.do("disconnect").do("next", times=3).do("reconnect").do("next", times=3)
    has(fight.answer("missed", "apply"), "Owl", left=3)
