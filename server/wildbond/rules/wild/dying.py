"""W11: a wild companion at 0 hit points. dnd5e sets none of these statuses by itself."""

from msgspec.structs import replace

from wildbond.rules.common.guard import combat_ended
from wildbond.runtime.events import DeathSaveRuled
from wildbond.runtime.lines import gm_line, line
from wildbond.runtime.questions import d20_test, go_ahead
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import DEATH_SAVES, Situation, is_at_zero
from wildbond.runtime.steps import Reason
from wildbond_protocol.commands import SetStatus, SetVitals
from wildbond_protocol.designs import WildDesign
from wildbond_protocol.events import ConditionChanged, Damaged
from wildbond_protocol.facts import Actor, Vitals
from wildbond_protocol.ledger import Turn
from wildbond_protocol.questions import RollDeathSave


def is_dying(now: Situation, actor: Actor) -> bool:
    return is_at_zero(actor) and "stable" not in actor.statuses and not now.is_dead(actor)


def _set(ruling: Ruling, actor: str, status: str, active: bool) -> bool:
    """Whether that changed anything."""
    if (status in ruling.actor(actor).statuses) == active:
        return False
    ruling.do(SetStatus(actor, status, active))
    return True


def _is_running(now: Situation, actor: str) -> bool:
    design = now.entry(WildDesign, actor)
    return design is not None and actor in now.actors and not now.is_paused(design)


def follow_hit_points(ruling: Ruling, event: ConditionChanged) -> None:
    """It falls unconscious on dropping to 0, and wakes on being healed."""
    if not _is_running(ruling.now, companion := event.actor):
        return
    actor, seen = ruling.actor(companion), ruling.now.last_seen(companion)
    at_zero, name = is_at_zero(actor), ruling.now.name(companion)
    if at_zero == seen.at_zero:
        return
    if ruling.now.rules.automation.death_saves != "off" and not (at_zero and ruling.now.is_dead(actor)):
        ruling.card.begin("dying" if at_zero else "revived", name, companion)
        if not at_zero:
            _set(ruling, companion, "stable", False)
            _raise_from_the_dead(ruling, companion)
        if _set(ruling, companion, "unconscious", at_zero):
            ruling.card.say("dying.drops" if at_zero else "dying.wakes", name=name)
    ruling.record(replace(seen, at_zero=at_zero), not_undoable=True)


def _raise_from_the_dead(ruling: Ruling, companion: str) -> None:
    """dnd5e leaves a healed creature marked as dead, and its turns would go on being skipped."""
    vitals = ruling.actor(companion).vitals
    if vitals.failures >= DEATH_SAVES:
        ruling.do(SetVitals(companion, Vitals(vitals.hp, vitals.temp)))
    if _set(ruling, companion, "dead", False):
        ruling.card.say("dying.alive", name=ruling.now.name(companion))


def damaged(ruling: Ruling, event: Damaged) -> None:
    if not _is_running(ruling.now, event.actor):
        return
    actor, name = ruling.actor(event.actor), ruling.now.name(event.actor)
    overflow = event.amount - event.temp_before - max(0, event.hp_before)
    counts = ruling.now.rules.automation.death_saves != "off" and not ruling.now.is_dead(actor)
    if counts and is_at_zero(actor) and event.amount > 0:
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


def save_against_death(ruling: Ruling, design: WildDesign, turn: Turn | None) -> None:
    companion, card, name = design.companion, ruling.card, ruling.now.name(design.companion)

    def is_moot(now: Situation) -> Reason | None:
        still_dying = companion in now.actors and is_dying(now, now.actors[companion])
        return combat_ended(now, turn) or (None if still_dying else "moot")

    mode = ruling.now.rules.automation.death_saves
    if not go_ahead(ruling, mode, gm_line("dying.ask-gm", name=name), is_moot):
        return
    prompt = line("dying.ask", name=ruling.now.creature_name(design))
    passed, failed = DeathSaveRuled(companion, True), DeathSaveRuled(companion, False)
    question = RollDeathSave(companion, prompt)
    save = d20_test(ruling, "death", question, on_pass=passed, on_fail=failed, unless=is_moot)
    if save.passed is None:
        card.say("dying.no-need", name=name)
        return
    face = save.roll and (save.roll.total if save.roll.face is None else save.roll.face)
    if save.roll:
        card.say("dying.rolled", total=save.roll.total)
    with ruling.fed_by(save.step):
        if face == 20:
            ruling.do(SetVitals(companion, Vitals(1, ruling.actor(companion).vitals.temp)))
            card.say("dying.twenty", name=name)
            follow_hit_points(ruling, ConditionChanged(companion))
        elif save.passed and face != 1:
            _count(ruling, companion, successes=1)
        else:
            _count(ruling, companion, failures=2 if face == 1 else 1)


def ruled(ruling: Ruling, event: DeathSaveRuled) -> None:
    name = ruling.now.name(event.companion)
    ruling.card.begin("wild", name, event.companion)
    if is_dying(ruling.now, ruling.actor(event.companion)):
        _count(ruling, event.companion, successes=int(event.passed), failures=int(not event.passed))
    else:
        ruling.card.say("dying.no-longer", name=name)
