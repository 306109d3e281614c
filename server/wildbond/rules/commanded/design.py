"""A commanded companion's design: its words and its faults."""

from collections.abc import Iterator

from wildbond.rules.commanded import numbers
from wildbond.rules.commanded.abilities import ACTIVE_KINDS
from wildbond.rules.common import growth
from wildbond.rules.common.designs import at, describe_effect, effect_problems
from wildbond.runtime.lines import Term, line
from wildbond.runtime.situation import Situation, details
from wildbond_protocol.cards import Line
from wildbond_protocol.designs import (
    CommandedDesign,
)
from wildbond_protocol.ledger import entry_key


def describe(now: Situation, design: CommandedDesign) -> Iterator[Line]:
    yield from numbers.working(now, design)
    yield from growth.describe(now, design)
    if design.own_scores:
        yield line("design.own-scores", text=design.description)
    yield line(
        "design.slots", count=len(design.abilities), slots=numbers.slots(design), upgrades=design.upgrades
    )
    for ability in design.abilities:
        plain = "design.ability-range" if ability.kind in ACTIVE_KINDS else "design.ability"
        key = {"attack": "design.ability-attack", "heal": "design.ability-dice"}.get(ability.kind, plain)
        kind = Term(f"kind-{ability.kind}")
        feet = round(ability.range)
        yield line(
            key,
            name=ability.name,
            kind=kind,
            formula=ability.formula,
            type=Term(ability.damage_type),
            feet=feet,
            text=ability.description,
        )
        if ability.kind == "invented" and ability.effect:
            yield from describe_effect(ability.name, ability.effect, "handler", "target")


def problems(now: Situation, design: CommandedDesign) -> Iterator[Line]:
    if not design.name.strip():
        yield at("name", line("problem.no-name"))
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
        yield at("description", line("problem.scores-unstated", name=handler.name))
    if numbers.spell_ability(design, handler) is None:
        yield at("spell_ability", line("problem.no-spell-ability", name=handler.name))
    if len({ability.id for ability in design.abilities}) < len(design.abilities):
        yield line("problem.same-ability")
    for index, ability in enumerate(design.abilities):
        if not ability.name.strip():
            yield at(f"abilities.{index}.name", line("problem.no-ability-name"))
        if ability.kind in ("attack", "heal") and not ability.formula.strip():
            yield at(f"abilities.{index}.formula", line("problem.no-formula"))
        if ability.kind == "invented" and ability.effect:
            yield from effect_problems(f"abilities.{index}.effect", ability.effect, has_other_party=True)
