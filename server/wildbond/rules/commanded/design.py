"""A commanded companion's design: its words and its faults."""

from collections.abc import Iterator

from wildbond.board.geometry.areas import is_placed
from wildbond.rules.commanded import abilities, numbers
from wildbond.rules.common import growth, items
from wildbond.rules.common.designs import at, describe_effect, effect_problems
from wildbond.runtime.lines import Term, line
from wildbond.runtime.situation import Situation, details
from wildbond_protocol.cards import Line
from wildbond_protocol.designs import Ability, CommandedDesign
from wildbond_protocol.items import Uses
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
        yield from _describe_ability(now, design, ability)


def _describe_ability(now: Situation, design: CommandedDesign, ability: Ability) -> Iterator[Line]:
    kind, use = ability.kind, abilities.use_of(now, design, ability)
    item = abilities.item_of(now, design, ability)
    if kind == "item":
        yield line("does.item", name=ability.name)
        yield from items.describe_item(item, use) if item else ()
        return
    has_range = kind in abilities.ACTIVE_KINDS and (use.area is None or is_placed(use.area, use.range))
    key = "design.ability-range" if has_range else "design.ability"
    key = {"attack": "design.ability-attack", "heal": "design.ability-dice"}.get(kind, key)
    named, damage_type = Term(f"kind-{kind}"), Term(ability.damage_type)
    yield line(
        key,
        name=ability.name,
        kind=named,
        formula=ability.formula,
        type=damage_type,
        feet=round(ability.range),
        text=ability.description,
    )
    if kind == "save" and ability.formula.strip():
        yield line("does.amount", formula=ability.formula, what=damage_type)
    if kind in ("fly", "swim", "climb") and ability.speed is not None:
        yield line("does.speed", feet=round(ability.speed))
    if kind == "invented" and ability.effect:
        yield from describe_effect(ability.name, ability.effect, "handler", "target")
    if kind in abilities.ACTIVE_KINDS:
        is_limited = ability.uses or ability.recharge
        stated = (
            Uses(ability.id, ability.uses or 1, 0, ability.rest, ability.recharge) if is_limited else None
        )
        yield from items.describe(use._replace(uses=stated))


def notices(now: Situation, design: CommandedDesign) -> Iterator[Line]:
    actor = now.actors.get(design.companion)
    if actor and not actor.transformed:
        yield from filter(None, (abilities.fault(now, design, each) for each in abilities.usable(design)))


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
        if ability.kind == "save" and not (ability.formula.strip() or ability.condition):
            yield at(f"abilities.{index}.formula", line("problem.save-does-nothing"))
        if ability.kind == "save" and ability.area and not min(ability.area.feet, ability.area.width):
            yield at(f"abilities.{index}.area.feet", line("problem.no-area"))
        if ability.kind == "item" and ability.item is None:
            yield at(f"abilities.{index}.item", line("problem.no-item"))
        if ability.kind == "invented" and ability.effect and ability.effect.outcome == "item":
            yield at(f"abilities.{index}.effect.outcome", line("problem.item-as-kind"))
        elif ability.kind == "invented" and ability.effect:
            yield from effect_problems(f"abilities.{index}.effect", ability.effect, has_other_party=True)
