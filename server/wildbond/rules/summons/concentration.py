"""S4 to S6: damage to a caster or their summon, and a caster who can no longer concentrate."""

from msgspec.structs import replace

from wildbond.rules.common import attacks
from wildbond.rules.common.wounds import after_damage
from wildbond.rules.summons.active import summons_of
from wildbond.rules.summons.ending import end_concentration
from wildbond.runtime.events import AnyEvent, ConcentrationLost, SaveOwed, SummonHurt
from wildbond.runtime.lines import gm_line, line
from wildbond.runtime.questions import d20_test, go_ahead
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Situation, concentrations, is_at_zero
from wildbond.runtime.steps import Interrupted, Reason
from wildbond_protocol.commands import DamagePart, SetVitals
from wildbond_protocol.designs import SummonDesign
from wildbond_protocol.events import ConditionChanged, Damaged, Healed
from wildbond_protocol.facts import Vitals
from wildbond_protocol.ledger import ActiveSummon, AreaDamage, LastSeen
from wildbond_protocol.questions import RollSave

LOWEST_DC = 10


def held_by(now: Situation, caster: str) -> tuple[str, ...]:
    """The concentrations that the caster can lose, ours first. A paused summon's is safe."""
    ours = [active.concentration for _, active in summons_of(now, caster)]
    paused = {active.concentration for active in now.entries(ActiveSummon)} - set(ours)
    held = concentrations(now.actors[caster]) if caster in now.actors else []
    return tuple(each for each in dict.fromkeys(ours + held) if each not in paused)


def is_caster(now: Situation, actor: str) -> bool:
    return any(design.caster == actor and not now.is_paused(design) for design in now.entries(SummonDesign))


def seen(now: Situation, caster: str) -> dict[str, bool]:
    """Falling counts apart, so that a summon which the GM kept through a stun still dies with its caster."""
    actor = now.actors[caster]
    return {
        "incapacitated": now.is_incapacitated(actor),
        "fallen": is_at_zero(actor) or now.is_dead(actor),
    }


def is_worse_than(now: Situation, before: LastSeen) -> bool:
    found = seen(now, before.actor) if before.actor in now.actors else {}
    return any(value > getattr(before, name) for name, value in found.items())


def follow_conditions(ruling: Ruling, event: ConditionChanged) -> None:
    """S5. It answers the change and not the state, so that the GM can undo it and keep the summon."""
    now, caster, name = ruling.now, event.actor, ruling.now.name(event.actor)
    if not is_caster(now, caster):
        return
    if is_worse_than(now, now.last_seen(caster)) and any(summons_of(now, caster)):
        ruling.card.begin("concentration", name, caster)
        if go_ahead(ruling, now.rules.automation.concentration, gm_line("concentration.ask-down", name=name)):
            end_concentration(ruling, caster, held_by(now, caster), "incapacitated")
    if (answered := replace(ruling.now.last_seen(caster), **seen(now, caster))) != ruling.now.last_seen(
        caster
    ):
        ruling.record(answered, not_undoable=True)


def damaged(ruling: Ruling, event: Damaged) -> None:
    now, design = ruling.now, ruling.now.bound.get(event.actor)
    if isinstance(design, SummonDesign):
        if event.amount > 0 and (body := now.body(design)):
            ruling.follow(SummonHurt(design.caster, body.token.name, event))
    elif is_caster(now, event.actor):
        save_owed(ruling, SaveOwed(event.actor, event, held_by(now, event.actor)))


def save_owed(ruling: Ruling, owed: SaveOwed) -> None:
    damage, area = owed.damage, ruling.now.last_seen(owed.caster).last_blow
    if area and damage.source == area.source and not damage.area:
        # S6: this came through the summon. The caster's own half of the effect may still set the DC.
        _save(ruling, replace(owed, damage=replace(damage, amount=area.amount)), area.through_summon)
    elif owed.caster in ruling.now.actors and not _was_counted(ruling, damage):
        _save(ruling, owed)


def _save(ruling: Ruling, owed: SaveOwed, more_to_come: bool = False) -> None:
    """S4. The DC has no cap, and temporary hit points do not lower it."""
    now, card, caster, amount = ruling.now, ruling.card, owed.caster, owed.damage.amount

    def is_moot(later: Situation) -> Reason | None:
        held = set(concentrations(later.actors[caster]) if caster in later.actors else ()) & set(
            owed.at_stake
        )
        at_stake = any(active.concentration in held for _, active in summons_of(later, caster))
        return None if at_stake and not is_worse_than(later, later.last_seen(caster)) else "moot"

    def is_the_rest(other: AnyEvent) -> bool:
        return isinstance(other, Damaged) and other.actor == caster and other.area

    mode, name, dc = now.rules.automation.concentration, now.name(caster), max(LOWEST_DC, amount // 2)
    if amount == 0 or is_moot(now) or mode == "off":
        return
    card.begin("concentration", name, caster)
    card.say("concentration.damage", name=name, amount=amount, dc=dc)
    if not go_ahead(ruling, mode, gm_line("concentration.ask-gm", name=name), is_moot):
        return
    held = ", ".join(design.name for design, _ in summons_of(now, caster))
    prompt = line("concentration.ask", name=name, amount=amount, held=held, dc=dc)
    question, lost = RollSave(caster, prompt, "concentration", dc), ConcentrationLost(caster, owed.at_stake)
    until = is_the_rest if more_to_come else None
    save = d20_test(ruling, "concentration", question, on_fail=lost, unless=is_moot, until=until)
    if save.outcome == Interrupted("gave-way"):
        card.lines, card.buttons, card.more, card.final = [line("concentration.waits")], [], [], True
        ruling.follow(owed.damage)
        return
    if save.roll:
        card.say("concentration.rolled", total=save.roll.total, dc=dc)
    if save.passed is False:
        with ruling.fed_by(save.step):
            lose(ruling, lost)
    else:
        card.say("concentration.holds" if save.passed else "concentration.no-need", held=held)


def lose(ruling: Ruling, lost: ConcentrationLost) -> None:
    ruling.card.begin("concentration", ruling.now.name(lost.caster), lost.caster)
    if ending := [each for each in held_by(ruling.now, lost.caster) if each in lost.at_stake]:
        end_concentration(ruling, lost.caster, ending, "save")
    else:
        ruling.card.say("concentration.already-over")


def _same_area_effect(ruling: Ruling, caster: str, event: Damaged, through_summon: bool) -> AreaDamage | None:
    """The other half of an area effect that caught both. If this is its first half, it is remembered."""
    known, vitals = ruling.now.last_seen(caster), ruling.actor(caster).vitals
    blow = known.last_blow
    if not (event.area and event.source):
        return None
    if blow and blow.source == event.source and (through_summon or blow.through_summon):
        return blow
    if any(summons_of(ruling.now, caster)):
        first = AreaDamage(event.source, event.amount, vitals.hp, vitals.temp, through_summon)
        ruling.record(replace(known, last_blow=first), not_undoable=True)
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
    once, both = after_damage(start, event.amount), after_damage(start, event.amount + blow.amount)
    hp, temp = (
        min(actor.max_hp, actor.vitals.hp + once.hp - both.hp),
        actor.vitals.temp + once.temp - both.temp,
    )
    ruling.card.begin("concentration", ruling.now.name(actor.uuid), actor.uuid)
    ruling.do(SetVitals(actor.uuid, replace(actor.vitals, hp=hp, temp=temp)))
    own = replace(blow, amount=event.amount, through_summon=False)
    ruling.record(replace(ruling.now.last_seen(actor.uuid), last_blow=own), not_undoable=True)
    ruling.card.say("summon.counted-once")
    back = hp + temp - actor.vitals.hp - actor.vitals.temp
    ruling.card.say("summon.given-back", name=ruling.now.name(actor.uuid), amount=back)
    return True


def summon_hurt(ruling: Ruling, event: SummonHurt) -> None:
    card = ruling.card
    card.begin("summon", event.name, event.caster)
    if ruling.now.rules.summons_unharmed:
        card.say("summon.unharmed", summon=event.name)
    elif _same_area_effect(ruling, event.caster, event.damage, through_summon=True):
        card.say("summon.counted-once")
    else:
        card.say("summon.shares", summon=event.name, caster=ruling.now.name(event.caster))
        if share := attacks.wound(ruling, event.caster, [DamagePart(event.damage.amount)]):
            ruling.follow(replace(share, source=event.damage.source if event.damage.area else None))


def summon_healed(ruling: Ruling, event: Healed) -> None:
    if isinstance(design := ruling.now.bound.get(event.actor), SummonDesign):
        ruling.card.begin("summon", ruling.now.name(event.actor), design.caster)
        attacks.heal(ruling, event.actor, event.amount, temporary=event.temporary)
