"""Why a design cannot be saved."""

from collections.abc import Iterator

from wildbond.rules.commanded import numbers
from wildbond.rules.wild.prey import signature_attack
from wildbond.runtime.lines import line
from wildbond.runtime.situation import FRIENDLY, HOSTILE, Situation, character_of, details
from wildbond_protocol.cards import Line
from wildbond_protocol.designs import CommandedDesign, Design, Effect, SummonDesign, Trigger, WildDesign
from wildbond_protocol.facts import Facts
from wildbond_protocol.ledger import entry_key

WITH_OTHER_PARTY: tuple[Trigger, ...] = ("attacks", "hits", "attacked", "is-hit")


def problems(design: Design, facts: Facts) -> list[Line]:
    now = Situation(facts)
    character = now.actors.get(character_of(design))
    if character is None or character.kind == "other":
        return [line("problem.no-character")]
    found = []
    figure = now.figure_of(character.uuid)
    if figure and figure.token.disposition not in (FRIENDLY, HOSTILE) and design.side is None:
        found.append(line("problem.no-side", name=character.name))
    if not isinstance(design, WildDesign) and not design.name.strip():
        found.append(line("problem.no-name"))
    if isinstance(design, WildDesign):
        return [*found, *_wild(now, design)]
    return [*found, *(_summon(now, design) if isinstance(design, SummonDesign) else _commanded(now, design))]


def _wild(now: Situation, design: WildDesign) -> Iterator[Line]:
    actor = now.actors.get(design.companion)
    if design.companion == design.caregiver:
        yield line("problem.own-caregiver")
    if now.entry(CommandedDesign, design.companion) or design.companion in now.summon_bodies:
        yield line("problem.one-kind")
    if design.from_token is None and (actor is None or actor.kind == "other"):
        yield line("problem.no-companion")
    elif design.attack is None or (actor and actor.details and signature_attack(now, design) is None):
        yield line("problem.no-attack")
    priced = {cost.item for cost in design.costs}
    for other in now.entries(WildDesign):
        if other.companion != design.companion and any(cost.item in priced for cost in other.costs):
            yield line("problem.item-taken", name=now.creature_name(other))


def _effect(effect: Effect, has_other_party: bool) -> Iterator[Line]:
    if effect.outcome in ("damage", "healing", "temp-hp") and not effect.formula.strip():
        yield line("problem.no-formula")
    if effect.outcome == "condition" and not effect.condition:
        yield line("problem.no-condition")
    if effect.target == "other" and effect.outcome != "reminder" and not has_other_party:
        yield line("problem.no-other-party")


def _summon(now: Situation, design: SummonDesign) -> Iterator[Line]:
    if design.lasts == "turns" and design.tier != "strong":
        yield line("problem.turns-need-strength")
    for other in now.entries(SummonDesign):
        if other.id != design.id and (other.caster, other.spell) == (design.caster, design.spell):
            yield line("problem.spell-taken", name=other.name)
    for entry in design.effects:
        yield from _effect(entry.effect, entry.trigger in WITH_OTHER_PARTY)


def _commanded(now: Situation, design: CommandedDesign) -> Iterator[Line]:
    handler = now.actors[design.handler]
    is_new = now.design(entry_key(design)) is None
    # Building writes over the actor, so it must not be somebody else's.
    if is_new and design.companion in now.actors and details(now.actors[design.companion]).sheet is None:
        yield line("problem.actor-taken")
    if len(design.abilities) > numbers.slots(design):
        yield line("problem.too-many-abilities", count=len(design.abilities), slots=numbers.slots(design))
    if sorted(design.arrangement) != sorted(numbers.SCORES):
        yield line("problem.scores", name=handler.name)
    if design.own_scores and not design.description.strip():
        yield line("problem.scores-unstated", name=handler.name)
    if numbers.spell_ability(design, handler) is None:
        yield line("problem.no-spell-ability", name=handler.name)
    if len({ability.id for ability in design.abilities}) < len(design.abilities):
        yield line("problem.same-ability")
    for ability in design.abilities:
        if not ability.name.strip():
            yield line("problem.no-ability-name")
        if ability.kind in ("attack", "heal") and not ability.formula.strip():
            yield line("problem.no-formula")
        if ability.kind == "invented" and ability.effect:
            yield from _effect(ability.effect, has_other_party=True)
