"""W11: a wild companion at 0 hit points. dnd5e sets none of these statuses by itself."""

from msgspec.structs import replace

from wildbond.rules.wild.pace import WHAT_COMES_NEXT, Pace
from wildbond.runtime.lines import gm_line, line
from wildbond.runtime.questions import d20_test, go_ahead
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import DEATH_SAVES, Situation
from wildbond.runtime.steps import Reason
from wildbond_protocol.commands import SetStatus, SetVitals
from wildbond_protocol.designs import WildDesign
from wildbond_protocol.events import Damaged
from wildbond_protocol.facts import Actor, Vitals
from wildbond_protocol.questions import RollDeathSave


def is_dying(now: Situation, actor: Actor) -> bool:
    return actor.vitals.hp <= 0 and "stable" not in actor.statuses and not now.is_dead(actor)


def _set(ruling: Ruling, actor: str, status: str, active: bool) -> bool:
    """Whether that changed anything."""
    if (status in ruling.actor(actor).statuses) == active:
        return False
    ruling.do(SetStatus(actor, status, active))
    return True


def follow_hit_points(ruling: Ruling, companion: str) -> None:
    """It falls unconscious on dropping to 0, and wakes on being healed."""
    actor, noticed = ruling.actor(companion), ruling.now.noticed(companion)
    at_zero, name = actor.vitals.hp <= 0, ruling.now.name(companion)
    if at_zero == noticed.at_zero:
        return
    if ruling.now.rules.automation.death_saves != "off" and not (at_zero and ruling.now.is_dead(actor)):
        ruling.card.begin("dying" if at_zero else "revived", name, companion)
        if not at_zero:
            _set(ruling, companion, "stable", False)
        if _set(ruling, companion, "unconscious", at_zero):
            ruling.card.say("dying.drops" if at_zero else "dying.wakes", name=name)
    ruling.record(replace(noticed, at_zero=at_zero), lasting=True)


def damaged(ruling: Ruling, event: Damaged) -> None:
    actor, name = ruling.actor(event.actor), ruling.now.name(event.actor)
    overflow = event.amount - event.temp_before - max(0, event.hp_before)
    counts = ruling.now.rules.automation.death_saves != "off" and not ruling.now.is_dead(actor)
    if counts and actor.vitals.hp <= 0 and event.amount > 0:
        ruling.card.begin("dying", name, actor.uuid)
        if overflow >= actor.max_hp:
            ruling.card.say("dying.massive", name=name, amount=event.amount)
            _die(ruling, actor.uuid)
        elif event.hp_before <= 0:
            _set(ruling, actor.uuid, "stable", False)
            ruling.card.say("dying.hit", name=name)
            _count(ruling, actor.uuid, failures=2 if event.critical else 1)


def _die(ruling: Ruling, companion: str) -> None:
    _set(ruling, companion, "dead", True)
    ruling.card.say("dying.dies", name=ruling.now.name(companion))


def _count(ruling: Ruling, companion: str, successes: int = 0, failures: int = 0) -> None:
    vitals = ruling.actor(companion).vitals
    successes, failures = vitals.successes + successes, min(DEATH_SAVES, vitals.failures + failures)
    if successes >= DEATH_SAVES:
        ruling.do(SetVitals(companion, Vitals(vitals.hp, vitals.temp)))
        _set(ruling, companion, "stable", True)
        ruling.card.say("dying.stable", name=ruling.now.name(companion))
        return
    ruling.do(SetVitals(companion, Vitals(vitals.hp, vitals.temp, successes, failures)))
    ruling.card.say("dying.count", successes=successes, failures=failures)
    if failures >= DEATH_SAVES:
        _die(ruling, companion)


def save_against_death(ruling: Ruling, design: WildDesign, pace: Pace) -> None:
    companion, report = design.companion, ruling.card

    def is_moot(now: Situation) -> Reason | None:
        still_dying = companion in now.actors and is_dying(now, now.actors[companion])
        return pace.fight_ended(now) or (None if still_dying else "moot")

    mode = ruling.now.rules.automation.death_saves
    if not go_ahead(ruling, mode, gm_line("dying.ask-gm", name=pace.name), is_moot, WHAT_COMES_NEXT):
        return
    prompt = line("dying.ask", name=ruling.now.creature_name(design))
    verdict = d20_test(ruling, "death", RollDeathSave(companion, prompt), is_moot)
    if verdict.passed is None:
        report.say("dying.no-need", name=pace.name)
        return
    face = verdict.roll and (verdict.roll.total if verdict.roll.face is None else verdict.roll.face)
    if verdict.roll:
        report.say("dying.rolled", total=verdict.roll.total)
    if face == 20:
        ruling.do(SetVitals(companion, Vitals(1, ruling.actor(companion).vitals.temp)))
        report.say("dying.twenty", name=pace.name)
        follow_hit_points(ruling, companion)
    elif verdict.passed and face != 1:
        _count(ruling, companion, successes=1)
    else:
        _count(ruling, companion, failures=2 if face == 1 else 1)
