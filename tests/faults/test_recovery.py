"""Open questions, outages, lost journals, deletions and bugs: each ends cleanly, and nothing is doubled."""

import copy
from contextlib import closing
from functools import partial
from itertools import count
from random import Random

import pytest

from tests.faults.wire import FaultyLink
from tests.headless.fight import DirectLink, Fight
from tests.headless.memory import MemoryStore
from wildbond.engine import dispatch
from wildbond.runtime.events import WildTurnStarted
from wildbond.sim.headless.commands import Stamped
from wildbond.sim.scenario.reader import parse_step
from wildbond_protocol.answers import Rolled
from wildbond_protocol.commands import Move
from wildbond_protocol.ledger import Rampaging
from wildbond_protocol.messages import Reply, Request, ShowCard

RAMPAGE = """
[creatures]
Mira = { at = [2, 2] }
Goblin = { at = [12, 2], side = "hostile" }
Fang = { at = [8, 2], hp = 20, max_hp = 30, wild = { caregiver = "Mira", ferocity = 8 } }
Wisp = { at = [1, 2], summon = { caster = "Mira" } }
Rook = { at = [1, 1], commanded = { handler = "Mira" } }

[rolls]
ferocity = [3, 2, 1]
calm = [4]
attack = [14]
damage = [7]
duration = [8]
"""
ONE_RAMPAGE = ["ferocity", "calm DC 16", "attack", "damage"]


def at_the_check(**options):
    fight = Fight(RAMPAGE, **options).hold("calm", "late", "missed").do("start")
    assert fight.open == ["calm"]
    return fight


def has_bitten_once(fight):
    return (fight.asked, fight["Goblin"]["hp"], fight["Fang"]["ferocity"]) == (ONE_RAMPAGE, 18, 0)


def assert_at_rest(fight):
    assert fight.open == []
    assert fight.link.store.unfinished() == []
    assert [card for card in fight.cards if card.state == "open"] == []
    assert not any(isinstance(entry, Rampaging) for entry in fight.ledger.values())


@pytest.mark.parametrize("fault", [Fight.reload, Fight.restart_server])
def test_an_open_question_comes_back_under_its_own_id(fault):
    fight = at_the_check()
    asked = fight.questions
    assert fault(fight).questions == asked
    assert has_bitten_once(fight.answer("calm"))
    assert len(fight.cards) == 1


@pytest.mark.parametrize("fault", ["reload", "restart", "hand-over"])
def test_an_open_question_comes_back_from_the_real_journal(tmp_path, fault):
    with closing(FaultyLink(tmp_path, Random(0))) as link:
        fight = at_the_check(link=link)
        asked, now = fight.questions, link.boundaries + 1
        link.plan = lambda boundary: fault if boundary == now else None
        assert fight.settle().questions == asked
        assert link.faults == {fault: 1}
        assert has_bitten_once(fight.answer("calm"))


def test_a_second_answer_is_ignored():
    fight = at_the_check()
    (request_id,) = fight.questions
    fight.answer("calm")
    assert fight.link.deliver(Reply(request_id, Rolled(30), fight.table.facts())) == []
    assert has_bitten_once(fight.settle())


def test_an_answer_after_the_gm_has_settled_it_is_ignored():
    fight = at_the_check()
    (request_id,) = fight.questions
    fight.do("calm", who="Fang")
    assert fight.link.deliver(Reply(request_id, Rolled(1), fight.table.facts())) == []
    assert (fight.settle()["Goblin"]["hp"], fight["Fang"]["ferocity"]) == (30, 11)
    assert_at_rest(fight)


def test_silence_rolls_the_check_but_not_while_the_game_is_paused():
    fight = at_the_check().do("wait", seconds=29).do("pause-game").do("wait", seconds=100)
    assert fight.open == ["calm"]
    assert has_bitten_once(fight.do("pause-game", paused=False).do("wait", seconds=1))


def test_when_the_turn_has_moved_on_the_gm_can_finish_it():
    fight = at_the_check().do("next")
    assert fight.open == ["late"]
    assert has_bitten_once(fight.hold().answer("late", "finish"))


def test_when_the_turn_has_moved_on_the_gm_can_drop_it():
    fight = at_the_check().do("next").answer("late", "drop")
    assert (fight.asked, fight["Goblin"]["hp"], fight["Fang"]["at"]) == (["ferocity"], 30, [8, 2])
    assert_at_rest(fight)


def after_a_long_outage():
    fight = Fight(RAMPAGE).hold("missed").do("disconnect").do("start").do("next").do("wait", seconds=300)
    fight.do("reconnect", reload=True)
    assert (fight.open, fight.asked, fight["Fang"]["ferocity"]) == (["missed"], [], 8)
    return fight


def test_a_missed_turn_that_is_applied_gains_but_moves_no_token():
    fight = after_a_long_outage().answer("missed", "apply")
    assert (fight.asked, fight["Fang"]["ferocity"], fight["Fang"]["at"]) == (["ferocity"], 11, [8, 2])
    assert_at_rest(fight)


def test_a_missed_turn_that_is_dropped_is_not_offered_again():
    fight = after_a_long_outage().answer("missed", "drop").restart_server()
    assert (fight.asked, fight["Fang"]["ferocity"]) == ([], 8)
    assert_at_rest(fight)


@pytest.mark.parametrize(("choice", "saves"), [("apply", ["concentration DC 11"]), ("drop", [])])
def test_damage_in_an_outage_survives_a_reload_and_waits_for_the_gm(choice, saves):
    fight = Fight(RAMPAGE).hold("missed").do("summon", who="Wisp").do("disconnect")
    fight.do("damage", to="Mira", amount=22).do("pause-game")
    fight.table.wait(300)
    fight.do("reconnect", reload=True)
    assert (fight.open, fight.asked) == (["missed"], ["duration"])
    assert fight.answer("missed", choice).asked == ["duration", *saves]


def test_a_rest_in_an_outage_is_shared_once():
    fight = Fight(RAMPAGE).do("damage", to="Rook", amount=20).do("disconnect")
    fight.do("rest", by="Mira", kind="short", regained=6).do("wait", seconds=3600)
    assert fight.do("reconnect", reload=True).restart_server()["Rook"]["hp"] == 16


class CuttingLink(DirectLink):
    """Calls `cut` once, just as the first request of this kind is about to reach the table."""

    kind = ()

    def exchange(self, frames):
        answer = super().exchange(frames)
        if any(isinstance(frame, Request) and isinstance(frame.body, self.kind) for frame in answer):
            self.kind = ()
            self.cut()
        return answer


def cut_before(kind, cut):
    fight = Fight(RAMPAGE, link=CuttingLink()).hold("late", "missed")
    fight.link.kind, fight.link.cut = kind, lambda: cut(fight)
    fight.do("start")
    assert fight.link.kind == ()
    return fight


def test_a_move_that_an_outage_held_up_is_not_made_once_the_turn_is_over():
    fight = cut_before(Move, lambda fight: fight.link.disconnect(fight.table))
    fight.do("next").do("wait", seconds=300).do("reconnect")
    assert (fight["Fang"]["at"], fight["Goblin"]["hp"]) == ([8, 2], 30)
    assert_at_rest(fight)


def test_a_deleted_journal_carries_on_from_what_foundry_holds():
    fight = Fight(RAMPAGE).roll(concentration=[1]).do("summon", who="Wisp").do("start")
    fight.restart_server(MemoryStore())
    assert fight.asked == ["duration", *ONE_RAMPAGE]
    fight.do("next", times=2)
    assert (fight["Fang"]["ferocity"], fight["Wisp"]["left"]) == (3, 7)
    assert not fight.do("damage", to="Mira", amount=1)["Wisp"]["present"]


def test_undo_after_a_deleted_journal_is_refused_and_changes_nothing():
    fight = Fight(RAMPAGE).do("start").restart_server(MemoryStore()).do("undo")
    assert fight.refused == [2]
    assert has_bitten_once(fight)


@pytest.mark.parametrize("kind", [Move, Stamped])
def test_a_journal_deleted_in_mid_rampage_leaves_no_companion_rampaging(kind):
    fight = cut_before(kind, lambda fight: fight.link.disconnect(fight.table))
    fight.restart_server(MemoryStore())
    assert not any(isinstance(entry, Rampaging) for entry in fight.ledger.values())
    assert fight.asked.count("ferocity") == 1
    assert fight["Goblin"]["hp"] == 30


def restore(fight, backup):
    fight.do("disconnect")
    fight.table.documents = copy.deepcopy(backup)
    return fight.reload()


def test_a_restored_backup_wins_over_the_journal():
    fight = Fight(RAMPAGE)
    backup = copy.deepcopy(fight.documents)
    fight.hold("calm").do("start")
    restore(fight, backup)
    assert (fight.open, fight.cards, fight["Fang"]["ferocity"]) == ([], [], 8)
    assert fight.do("start")["Fang"]["ferocity"] == 10


def test_a_turn_after_a_restored_backup_is_played_again():
    fight = Fight(RAMPAGE).do("start").do("next")
    backup = copy.deepcopy(fight.documents)
    assert fight.do("next")["Fang"]["ferocity"] == 3
    assert restore(fight, backup)["Fang"]["ferocity"] == 0
    assert fight.do("next")["Fang"]["ferocity"] == 2


def test_a_copied_world_with_the_same_id_never_gets_the_others_ruling():
    fight = Fight(RAMPAGE).do("summon", who="Wisp")
    copied = copy.deepcopy(fight.documents)
    fight.hold("calm").do("start")
    original = copy.deepcopy(fight.documents)
    restore(fight, copied).do("dismiss", who="Wisp")
    assert (fight.open, fight["Fang"]["ferocity"], fight["Wisp"]["present"]) == ([], 8, False)
    restore(fight, original)
    assert (fight["Fang"]["ferocity"], fight["Wisp"]["present"]) == (11, True)
    assert fight.asked == ["duration", "ferocity"]


DELETIONS = {
    "its token": {"do": "delete", "who": "Fang"},
    "its actor": {"do": "delete", "who": "Fang", "what": "actor"},
    "its attack": {"do": "delete", "who": "Fang", "what": "attack"},
    "its caregiver": {"do": "delete", "who": "Mira", "what": "actor"},
    "the target's token": {"do": "delete", "who": "Goblin"},
    "the target's actor": {"do": "delete", "who": "Goblin", "what": "actor"},
    "the scene": {"do": "delete", "who": "Fang", "what": "scene"},
    "the combat": {"do": "end"},
}


class DeletingLink(DirectLink):
    """Calls `delete` just before the table gets the answer to its `at`th exchange."""

    at = 0

    def exchange(self, frames):
        answer = super().exchange(frames)
        self.at -= 1
        if self.at == 0:
            self.delete()
        return answer


@pytest.mark.parametrize("deleted", DELETIONS)
def test_a_deletion_at_any_point_of_a_rampage_ends_it_cleanly(deleted):
    step = parse_step(DELETIONS[deleted], "step")
    for at in count(1):
        fight = Fight(RAMPAGE, link=DeletingLink())
        goblin = fight.actor("Goblin")
        fight.link.at, fight.link.delete = at, partial(step.play, fight.stage)
        fight.do("start")
        if fight.link.at > 0:
            break
        assert_at_rest(fight)
        assert goblin.vitals.hp in (30, 18), at
        assert fight.asked.count("attack") <= 1, at
    assert at > 8


def test_w10_ending_the_combat_cancels_an_open_rampage_and_then_heals():
    fight = at_the_check().do("end")
    assert (fight["Fang"]["hp"], fight["Fang"]["ferocity"], fight["Goblin"]["hp"]) == (30, 0, 30)
    assert_at_rest(fight)


def test_a_bug_costs_one_ruling_and_the_gm_is_told(monkeypatch):
    fight = Fight(RAMPAGE, problems_allowed=True)
    with monkeypatch.context() as patch:
        patch.setitem(dispatch.RULES, WildTurnStarted, lambda ruling, event: 1 / 0)
        fight.do("start").do("summon", who="Wisp")
    assert [card.state for card in fight.cards] == ["failed", "done"]
    assert [(p.code, "ZeroDivisionError" in p.detail) for p in fight.table.problems] == [("bug", True)]
    assert fight.restart_server().do("next", times=2).asked == ["duration", *ONE_RAMPAGE]
    assert_at_rest(fight)


def test_a_finished_card_that_was_lost_is_sent_again():
    fight = Fight(RAMPAGE)
    receive = fight.table.receive
    fight.table.receive = lambda frame: None if isinstance(frame, ShowCard) else receive(frame)
    assert fight.do("start").cards == []
    fight.table.receive = receive
    assert [card.state for card in fight.restart_server().cards] == ["done"]
    assert has_bitten_once(fight)
