"""S7 and S8: which of a summon's effects stand ready as orders, and running the others on their trigger."""

from collections.abc import Iterator

from msgspec.structs import replace

from wildbond.rules.common.effects import apply_effect
from wildbond.runtime.events import SummonArrived, Traded, TurnStarted
from wildbond.runtime.lines import gm_line, line
from wildbond.runtime.questions import go_ahead, options
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Situation
from wildbond.runtime.steps import Interrupted, Reason
from wildbond_protocol.answers import Chosen
from wildbond_protocol.designs import Effect, SummonDesign, SummonEffect, Trigger
from wildbond_protocol.events import AdjustTime, Cast, EndSummon
from wildbond_protocol.ledger import ActiveSummon
from wildbond_protocol.questions import Choose
from wildbond_protocol.views import RollOrder

ANY_EVENT = (object,)
# A question that the GM leaves unanswered must not hold these up.
PRESSES = (Cast, EndSummon, AdjustTime)


def roll_order(design: SummonDesign, entry: SummonEffect) -> RollOrder | None:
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
        return RollOrder("damage", design.name, formula=effect.formula, damage_type=effect.damage_type)
    return None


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
    if not effects or ruling.terms.by_summon or design.caster not in ruling.now.actors:
        return
    ruling.card.begin("summon", design.name, design.caster)
    mode, prompt = ruling.now.rules.automation.effects, gm_line("summon.ask-effect", name=design.name)
    if go_ahead(ruling, mode, prompt, gives_way=(*PRESSES, TurnStarted)):
        for effect in effects:
            apply_effect(ruling, design, effect, other, while_here=trigger == "arrives")


def arrived(ruling: Ruling, event: SummonArrived) -> None:
    design = ruling.now.entry(SummonDesign, event.summon)
    if design and ruling.now.entry(ActiveSummon, event.summon):
        fire(ruling, design, "arrives")


def traded(ruling: Ruling, event: Traded) -> None:
    if ruling.now.rules.automation.effects == "off":
        return
    on_attack: Trigger = "attacks" if event.role == "attacker" else "attacked"
    on_hit: Trigger = "hits" if event.role == "attacker" else "is-hit"
    designs = [design for design, _ in ruling.now.summons(event.caster)]
    if not event.resumed:
        for design in designs:
            fire(ruling, design, on_attack, event.other)
    designs = [design for design in designs if any(triggered(design, on_hit))]
    if designs and event.hit is not False:
        ruling.card.begin("summon", designs[0].name, event.caster)
        if _did_hit(ruling, event):
            for design in designs:
                if ruling.now.entry(ActiveSummon, design.id) and not ruling.now.is_paused(design):
                    fire(ruling, design, on_hit, event.other)


def _did_hit(ruling: Ruling, event: Traded) -> bool:
    """T7: with no target recorded the card asks, and a hit on the caster waits for its damage."""
    now = ruling.now
    name, turn = now.name(event.caster), now.latest_turn(event.caster)

    def moved_on(later: Situation) -> Reason | None:
        return "gave-way" if later.latest_turn(event.caster) != turn else None

    if event.hit is None:
        question = Choose(
            "hit", line("summon.ask-hit", name=name), options("hit", "miss"), event.caster, quiet=True
        )
    elif event.role == "target" and not event.landed:
        question = Choose(
            "landed", gm_line("summon.ask-landed", name=name), options("strike", "miss"), quiet=True
        )
    else:
        return True
    outcome = ruling.ask(question.purpose, question, unless=moved_on, gives_way=ANY_EVENT)
    if outcome == Interrupted("stood-aside"):
        ruling.card.say("summon.catches-up")
        ruling.follow(replace(event, resumed=True))
        return False
    hit = outcome == Chosen("hit") if event.hit is None else outcome != Chosen("miss")
    if not hit:
        ruling.card.say("summon.no-hit")
    return hit
