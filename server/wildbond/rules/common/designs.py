"""A design in words, and why it cannot be saved, as far as the kinds have that in common."""

from collections.abc import Iterator

from msgspec.structs import replace

from wildbond.rules.common.buffs import lasts
from wildbond.runtime.kind import character_of, kind_of
from wildbond.runtime.lines import Term, line
from wildbond.runtime.situation import FRIENDLY, HOSTILE, Situation
from wildbond_protocol.cards import Line
from wildbond_protocol.designs import (
    Design,
    Effect,
)


def describe(now: Situation, design: Design) -> list[Line]:
    return list(kind_of(design).describe(now, design)) if character_of(design) in now.actors else []


def at(field: str, problem: Line) -> Line:
    """The problem, with the path of the field that the form shows it beside, as in `costs.1.item`."""
    return replace(problem, args={**problem.args, "field": field})


def problems(now: Situation, design: Design) -> list[Line]:
    character = now.actors.get(character_of(design))
    if character is None or character.kind == "other":
        return [line("problem.no-character")]
    figure = now.figure_of(character.uuid)
    has_side = design.side or figure is None or figure.token.disposition in (FRIENDLY, HOSTILE)
    found = [] if has_side else [at("side", line("problem.no-side", name=character.name))]
    return [*found, *kind_of(design).problems(now, design)]


def describe_effect(when: str | Term, effect: Effect, character: str, other: str) -> Iterator[Line]:
    """`character` and `other` say who those two targets are here, such as `caster` and `attacker`."""
    target = {"character": character, "other": other}.get(effect.target, effect.target)
    yield line(
        "does.effect-item" if effect.outcome == "item" else f"design.outcome.{effect.outcome}",
        when=when,
        target=Term(f"target-{target}"),
        formula=effect.formula,
        type=Term(effect.damage_type),
        amount=f"{effect.amount:+}",
        condition=Term(effect.condition or "outcome-condition"),
        text=effect.text,
    )
    if effect.within is not None:
        yield line("design.within", feet=round(effect.within))
    if effect.outcome == "damage" and effect.attack_roll:
        yield line("design.attack-roll")
    if effect.upcast.strip() and effect.outcome in ("damage", "healing", "temp-hp"):
        yield line("does.upcast", formula=effect.upcast)
    if effect.joins_saves and effect.outcome == "damage":
        yield line("does.joins-saves")
    if effect.outcome == "condition":
        yield lasts(effect.rounds)
    if effect.outcome == "condition" and effect.save:
        if effect.dc is None:
            yield line("design.spell-save", ability=Term(effect.save), character=Term(f"target-{character}"))
        else:
            yield line("design.save", ability=Term(effect.save), dc=effect.dc)


def effect_problems(path: str, effect: Effect, has_other_party: bool) -> Iterator[Line]:
    if effect.outcome in ("damage", "healing", "temp-hp") and not effect.formula.strip():
        yield at(f"{path}.formula", line("problem.no-formula"))
    if effect.outcome == "condition" and not effect.condition:
        yield at(f"{path}.condition", line("problem.no-condition"))
    if effect.outcome == "item" and effect.item is None:
        yield at(f"{path}.item", line("problem.no-item"))
    if effect.target == "other" and effect.outcome != "reminder" and not has_other_party:
        yield at(f"{path}.target", line("problem.no-other-party"))
