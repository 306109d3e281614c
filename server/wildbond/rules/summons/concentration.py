"""S4 to S6: damage to a caster or their summon, and a caster who can no longer concentrate."""

from msgspec.structs import replace

from wildbond.rules.common import attacks
from wildbond.rules.summons.ending import end_concentration
from wildbond.runtime.events import SummonHurt
from wildbond.runtime.lines import gm_line, line
from wildbond.runtime.questions import d20_test, go_ahead
from wildbond.runtime.ruling import GivesWay, Ruling
from wildbond.runtime.situation import Situation, concentrations
from wildbond.runtime.steps import Interrupted, Reason
from wildbond_protocol.commands import DamagePart, SetVitals
from wildbond_protocol.events import ConditionChanged, Damaged, Healed
from wildbond_protocol.facts import Actor, Vitals
from wildbond_protocol.ledger import ActiveSummon, Blow, Noticed
from wildbond_protocol.questions import RollSave

LOWEST_DC = 10


def _lose_everything(ruling: Ruling, caster: str, why: str, then: Situation) -> None:
    """All that the caster held `then`. A save that is overruled later does not reach what was cast since."""
    ours = [active.concentration for _, active in ruling.now.summons(caster)]
    paused = {active.concentration for active in ruling.now.entries(ActiveSummon)} - set(ours)
    held = [each for each in concentrations(ruling.actor(caster)) if each not in paused]
    at_stake = {*concentrations(then.actors[caster]), *(a.concentration for _, a in then.summons(caster))}
    end_concentration(ruling, caster, [each for each in dict.fromkeys(ours + held) if each in at_stake], why)


def condition_of(now: Situation, caster: Actor) -> Noticed:
    """Falling counts apart, so that a summon which the GM kept through a stun still dies with its caster."""
    fallen = caster.vitals.hp <= 0 or now.is_dead(caster)
    return replace(now.noticed(caster.uuid), incapacitated=now.is_incapacitated(caster), fallen=fallen)


def _is_worse(after: Noticed, before: Noticed) -> bool:
    return after.incapacitated > before.incapacitated or after.fallen > before.fallen


def _newly_incapacitated(now: Situation, caster: str) -> bool:
    return caster in now.actors and _is_worse(condition_of(now, now.actors[caster]), now.noticed(caster))


def follow_conditions(ruling: Ruling, caster: str) -> None:
    """S5. It answers the change and not the state, so that the GM can undo it and keep the summon."""
    now, name, actor = ruling.now, ruling.now.name(caster), ruling.actor(caster)
    if _newly_incapacitated(now, caster) and any(now.summons(caster)):
        ruling.card.begin("concentration", name, caster)
        if go_ahead(ruling, now.rules.automation.concentration, gm_line("concentration.ask-down", name=name)):
            _lose_everything(ruling, caster, "incapacitated", now)
    if condition_of(now, actor) != now.noticed(caster):
        ruling.record(condition_of(ruling.now, actor), lasting=True)


def caster_damaged(ruling: Ruling, event: Damaged) -> None:
    blow = ruling.now.noticed(event.actor).last_blow
    if blow and event.source == blow.source and not event.area:
        # S6: this came through the summon. The caster's own half of the effect may still set the DC.
        _save(ruling, replace(event, amount=blow.amount), (Damaged,) if blow.through_summon else ())
    elif not _was_counted(ruling, event):
        _save(ruling, event)


def _save(ruling: Ruling, event: Damaged, gives_way: GivesWay = ()) -> None:
    """S4. The DC has no cap, and temporary hit points do not lower it."""
    caster, amount = event.actor, event.amount

    def is_moot(now: Situation) -> Reason | None:
        held = concentrations(now.actors[caster]) if caster in now.actors else []
        at_stake = any(active.concentration in held for _, active in now.summons(caster))
        return None if at_stake and not _newly_incapacitated(now, caster) else "moot"

    now, report = ruling.now, ruling.card
    if amount == 0 or is_moot(now) or now.rules.automation.concentration == "off":
        return
    name, dc = now.name(caster), max(LOWEST_DC, amount // 2)
    report.begin("concentration", name, caster)
    report.say("concentration.damage", name=name, amount=amount, dc=dc)
    if not go_ahead(
        ruling, now.rules.automation.concentration, gm_line("concentration.ask-gm", name=name), is_moot
    ):
        return
    held = ", ".join(design.name for design, _ in now.summons(caster))
    prompt = line("concentration.ask", name=name, amount=amount, held=held, dc=dc)
    question = RollSave(caster, prompt, "concentration", dc)
    verdict = d20_test(ruling, "concentration", question, is_moot, gives_way)
    if verdict.outcome == Interrupted("gave-way"):
        report.lines, report.buttons, report.more, report.final = [line("concentration.waits")], [], [], True
        ruling.follow(event)
        return
    if verdict.roll:
        report.say("concentration.rolled", total=verdict.roll.total, dc=dc)
    if verdict.passed:
        report.say("concentration.holds", held=held)
        _reopen_fall(ruling, caster, now)
    elif verdict.passed is None:
        report.say("concentration.no-need")
    else:
        _lose_everything(ruling, caster, "save", now)


def _reopen_fall(ruling: Ruling, caster: str, then: Situation) -> None:
    """S5 for a summon that an override brings back to a caster who has gone down since the save."""
    if not ruling.overriding or caster not in ruling.now.actors:
        return
    was = then.noticed(caster)
    if _is_worse(condition_of(ruling.now, ruling.actor(caster)), was):
        unanswered = replace(ruling.now.noticed(caster), incapacitated=was.incapacitated, fallen=was.fallen)
        ruling.record(unanswered, lasting=True)
        ruling.follow(ConditionChanged(caster))


def is_outlived(then: Situation, now: Situation, event: Damaged) -> bool:
    """Whether every summon of the damaged caster was cast after `then`, and so owes it no save."""
    earlier, present = ({a.concentration for _, a in each.summons(event.actor)} for each in (then, now))
    return bool(present) and present.isdisjoint(earlier)


def _after(start: Vitals, amount: int) -> Vitals:
    return Vitals(max(0, start.hp - max(0, amount - start.temp)), max(0, start.temp - amount))


def _same_area_effect(ruling: Ruling, caster: str, event: Damaged, through_summon: bool) -> Blow | None:
    """The other half of an area effect that caught both. If this is its first half, it is remembered."""
    noticed, vitals = ruling.now.noticed(caster), ruling.actor(caster).vitals
    blow = noticed.last_blow
    if not (event.area and event.source):
        return None
    if blow and blow.source == event.source and (through_summon or blow.through_summon):
        return blow
    if any(ruling.now.summons(caster)):
        first = Blow(event.source, event.amount, vitals.hp, vitals.temp, through_summon)
        ruling.record(replace(noticed, last_blow=first), lasting=True)
    return None


def _was_counted(ruling: Ruling, event: Damaged) -> bool:
    """S6: the caster's own damage is the one that counts, so what came through the summon is given back."""
    blow = _same_area_effect(ruling, event.actor, event, through_summon=False)
    if blow is None:
        return False
    actor = ruling.actor(event.actor)
    # Either half may have landed first, and that one found more to take.
    found = Vitals(blow.hp_before, blow.temp_before), Vitals(event.hp_before, event.temp_before)
    start = max(found, key=lambda vitals: vitals.hp + vitals.temp)
    once, both = _after(start, event.amount), _after(start, event.amount + blow.amount)
    hp, temp = (
        min(actor.max_hp, actor.vitals.hp + once.hp - both.hp),
        actor.vitals.temp + once.temp - both.temp,
    )
    ruling.card.begin("concentration", ruling.now.name(actor.uuid), actor.uuid)
    ruling.do(SetVitals(actor.uuid, replace(actor.vitals, hp=hp, temp=temp)))
    own = replace(blow, amount=event.amount, through_summon=False)
    ruling.record(replace(ruling.now.noticed(actor.uuid), last_blow=own), lasting=True)
    ruling.card.say("summon.counted-once")
    return True


def summon_hurt(ruling: Ruling, event: SummonHurt) -> None:
    report = ruling.card
    report.begin("summon", event.name, event.caster)
    if ruling.now.rules.summons_unharmed:
        report.say("summon.unharmed", summon=event.name)
    elif _same_area_effect(ruling, event.caster, event.damage, through_summon=True):
        report.say("summon.counted-once")
    else:
        report.say("summon.shares", summon=event.name, caster=ruling.now.name(event.caster))
        if share := attacks.wound(ruling, event.caster, [DamagePart(event.damage.amount)]):
            ruling.follow(replace(share, source=event.damage.source if event.damage.area else None))


def summon_healed(ruling: Ruling, event: Healed) -> None:
    if active := ruling.now.summon_bodies.get(event.actor):
        ruling.card.begin("summon", ruling.now.name(event.actor), active.caster)
        attacks.heal(ruling, event.actor, event.amount)
