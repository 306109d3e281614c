"""S7 and S8: which of a summon's effects stand ready as orders, and running the others on their trigger."""

from collections.abc import Iterator

from msgspec.structs import replace

from wildbond.board import Board
from wildbond.rules.common.attacks import AttackRolled
from wildbond.rules.common.effects import apply_effect, formula_of, in_range
from wildbond.rules.common.identity import doubt
from wildbond.rules.summons import item_effects
from wildbond.rules.summons.active import as_it_is_now, summons_of
from wildbond.runtime.events import (
    AnyEvent,
    AttackMade,
    Source,
    SummonTriggered,
)
from wildbond.runtime.lines import gm_line, line
from wildbond.runtime.questions import choose, go_ahead, options
from wildbond.runtime.ruling import Ruling, Watch
from wildbond.runtime.situation import Situation
from wildbond.runtime.steps import Reason
from wildbond_protocol.designs import Effect, SummonDesign, SummonEffect, Trigger
from wildbond_protocol.events import Damaged
from wildbond_protocol.ledger import ActiveSummon, entry_key
from wildbond_protocol.questions import Choose
from wildbond_protocol.views import ActorOrders, RollOrder


def roll_order(design: SummonDesign, entry: SummonEffect, upcast: int | None = None) -> RollOrder | None:
    """An effect that must be in place before the dice are rolled."""
    effect = entry.effect
    if effect.outcome in ("advantage", "disadvantage"):
        if (entry.trigger, effect.target) == ("attacks", "character"):
            return RollOrder(effect.outcome, design.name)
        if (entry.trigger, effect.target) == ("attacked", "other"):
            return RollOrder(effect.outcome, design.name, "target")
    if (entry.trigger, effect.target, effect.outcome) == (
        "hits",
        "other",
        "damage",
    ) and not effect.attack_roll:
        return RollOrder(
            "damage",
            design.name,
            formula=formula_of(effect, upcast),
            damage_type=effect.damage_type,
            saves=effect.joins_saves,
        )
    return None


def orders(now: Situation, design: SummonDesign, board: Board | None) -> Iterator[tuple[str, ActorOrders]]:
    if reason := doubt(now, design.caster):
        # dnd5e would take the slot from a token that is not yet known as the caster, and summon nothing.
        for actor in (figure.actor.uuid for figure in now.candidates(design.caster)):
            yield actor, ActorOrders(gates={f"{actor}.Item.{design.spell}": reason})
    yield design.caster, ActorOrders(spells={design.spell: design.id}, gates=item_effects.gates(now, design))
    if (active := now.entry(ActiveSummon, design.id)) is None:
        return
    body, automation = now.body(design), now.rules.automation
    yield design.caster, ActorOrders(own_saves=automation.concentration != "off")
    if body:
        yield body.actor.uuid, ActorOrders(shares_hp=True)
    for entry in design.effects if automation.effects != "off" else ():
        if order := roll_order(design, entry, active.upcast):
            if body and board and entry.effect.within is not None:
                near = in_range(board, now, body, entry.effect.within)
                order = replace(order, others=tuple(dict.fromkeys(figure.actor.uuid for figure in near)))
            yield design.caster, ActorOrders(rolls=(order,))


def _moment(entry: SummonEffect) -> Trigger:
    """AC against the attack that triggers it must be there already, so it is granted on arrival."""
    effect = entry.effect
    guards = (entry.trigger, effect.target, effect.outcome) == ("attacked", "character", "armor")
    return "arrives" if guards else entry.trigger


def triggered(design: SummonDesign, trigger: Trigger) -> Iterator[Effect]:
    return (e.effect for e in design.effects if _moment(e) == trigger and roll_order(design, e) is None)


def fire(ruling: Ruling, design: SummonDesign, trigger: Trigger, other: str | None = None) -> None:
    """What one summon's effect does never triggers another's."""
    effects = list(triggered(design, trigger))
    if not effects or ruling.options.by_summon or design.caster not in ruling.now.actors:
        return
    ruling.card.begin("summon", design.name, design.caster)
    mode, prompt = ruling.now.rules.automation.effects, gm_line("summon.ask-effect", name=design.name)
    source = Source(entry_key(design), design.name, design.caster, by_summon=True)
    active, lasts_with = (
        ruling.now.entry(ActiveSummon, design.id),
        design.id if trigger == "arrives" else None,
    )
    upcast = active.upcast if active else None
    for effect in effects if go_ahead(ruling, mode, prompt) else ():
        if effect.outcome == "item":
            item_effects.use(ruling, design, effect, other, upcast or 0)
        else:
            apply_effect(ruling, source, effect, other, lasts_with=lasts_with, upcast=upcast)


def summon_triggered(ruling: Ruling, event: SummonTriggered) -> None:
    design = ruling.now.entry(SummonDesign, event.summon)
    if design and ruling.now.entry(ActiveSummon, event.summon):
        fire(ruling, design, event.trigger)


def attack_rolled(ruling: Ruling, attack: AttackRolled) -> None:
    if any(summons_of(ruling.now, attack.attacker)):
        ruling.follow(AttackMade(attack.attacker, "attacker", attack.target, attack.hit, attack.landed))
    if attack.target and any(summons_of(ruling.now, attack.target)):
        ruling.follow(AttackMade(attack.target, "target", attack.attacker, attack.hit, attack.landed))


def attack_made(ruling: Ruling, event: AttackMade) -> None:
    if ruling.now.rules.automation.effects == "off":
        return
    on_attack: Trigger = "attacks" if event.role == "attacker" else "attacked"
    on_hit: Trigger = "hits" if event.role == "attacker" else "is-hit"
    here = [(d, active) for d, active in summons_of(ruling.now, event.caster) if event.only in (None, d.id)]
    for design, _ in here:
        fire(ruling, design, on_attack, event.other)
    waiting = [(design, active) for design, active in here if any(triggered(design, on_hit))]

    def ready(now: Situation) -> list[SummonDesign]:
        return [d for d, a in waiting if as_it_is_now(now, d.id, a.concentration) and not now.is_paused(d)]

    if waiting and event.hit is not False:
        ruling.card.begin("summon", waiting[0][0].name, event.caster)
        if _did_hit(ruling, event, lambda now: None if ready(now) else "moot"):
            for design in ready(ruling.now):
                fire(ruling, design, on_hit, event.other)


def _did_hit(ruling: Ruling, event: AttackMade, unless: Watch) -> bool:
    """T7: with no target recorded the card asks, and each hit on the caster waits for its own damage."""
    name, turn = ruling.now.name(event.caster), ruling.now.latest_turn(event.caster)

    def moved_on(later: Situation) -> Reason | None:
        return "gave-way" if later.latest_turn(event.caster) != turn else unless(later)

    def is_next_attack(other: AnyEvent) -> bool:
        return isinstance(other, AttackMade) and other.caster == event.caster

    def is_its_damage(other: AnyEvent) -> bool:
        return isinstance(other, Damaged) and other.actor == event.caster and not other.area

    hit = True
    if event.hit is None:
        asked = Choose(
            "hit", line("summon.ask-hit", name=name), options("hit", "miss"), event.caster, quiet=True
        )
        hit = choose(ruling, asked, unless=moved_on, until=is_next_attack) == "hit"
    elif event.role == "target" and not event.landed:
        asked = Choose(
            "landed", gm_line("summon.ask-landed", name=name), options("strike", "miss"), quiet=True
        )
        hit = choose(ruling, asked, unless=moved_on, until=is_its_damage) != "miss"
    if not hit or unless(ruling.now):
        ruling.card.say("summon.too-late" if hit else "summon.no-hit")
    return hit
