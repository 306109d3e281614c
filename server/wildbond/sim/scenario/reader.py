"""Reads a scenario file. Letter case and stray spaces do not count, and each mistake is given its key."""

import re
import tomllib
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, get_args

import msgspec
from msgspec.structs import replace

from wildbond.sim.scenario import format
from wildbond.sim.scenario.step import Step
from wildbond.sim.scenario.steps import AnyStep
from wildbond.sim.scenario.words import BadScenario, Choice, ChoicePurpose, fold, tidy

T = TypeVar("T")

_PROSE = frozenset({"title", "name", "description", "text", "scene"})
# These name creatures. They keep their case, so that an error shows a name as it was written.
_NAMES = frozenset(
    {"who", "by", "to", "target", "others", "drop", "caregiver", "caster", "handler", "linked_to"}
)
_MAX_DEPTH = 12
_MAX_NAME = 100


class Scenario(NamedTuple):
    """`folder` is where its scene file is looked for."""

    setting: format.Setting
    steps: tuple[Step, ...]
    folder: Path


def read_scenario(path: Path) -> Scenario:
    try:
        if not path.is_file():
            raise BadScenario("", "there is no such file")
        if path.stat().st_size > format.MAX_BYTES:
            raise BadScenario("", f"it is larger than the limit of {format.MAX_BYTES:,} bytes")
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise BadScenario("", f"it cannot be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise BadScenario("", "it is not UTF-8 text; save it as UTF-8") from None
    return parse_scenario(text, path.parent)


def parse_scenario(text: str, folder: Path = Path()) -> Scenario:
    try:
        raw = tomllib.loads(text)
    except ValueError as error:
        raise BadScenario("", f"it is not valid TOML: {error}") from None
    except RecursionError:
        raise BadScenario("", f"it is nested more than {_MAX_DEPTH} deep") from None
    return scenario_from(raw, folder)


def scenario_from(raw: dict[str, Any], folder: Path = Path()) -> Scenario:
    raw = _tidied(raw)
    steps = _steps(_convert(raw.pop("steps", []), list[Any], "steps"))
    # msgspec's errors do not name a dict's key, so these tables are read entry by entry.
    creatures = _entries(raw.pop("creatures", {}), format.Creature, "creatures")
    choices = _entries(raw.pop("choices", {}), tuple[Choice, ...], "choices")
    expect = _convert(raw.pop("expect", {}), dict[str, Any], "expect")
    expected = _entries(expect.pop("creatures", {}), format.ExpectedCreature, "expect.creatures")
    _check_names(creatures, expected, choices)
    setting = replace(
        _convert(raw, format.Setting, ""),
        creatures=creatures,
        choices=choices,
        expect=replace(_convert(expect, format.Expect, "expect"), creatures=expected),
    )
    return Scenario(setting, steps, folder)


def _steps(raw: list[Any]) -> tuple[Step, ...]:
    steps = tuple(parse_step(step, f"steps[{number}]") for number, step in enumerate(raw, 1))
    if sum(getattr(step, "times", 1) for step in steps) > format.MAX_STEPS:
        raise BadScenario("steps", f"counting their times, they are past the limit of {format.MAX_STEPS:,}")
    return steps


def parse_step(raw: Any, key: str) -> Step:
    return _convert(_tidied(raw), AnyStep, key)


def _check_names(
    creatures: dict[str, format.Creature], expected: dict[str, Any], choices: dict[str, Any]
) -> None:
    if not 0 < len(creatures) <= format.MAX_CREATURES:
        raise BadScenario("creatures", f"a scenario has from 1 to {format.MAX_CREATURES} creatures")
    if sum(bool(c.wild or c.summon or c.commanded) for c in creatures.values()) > format.MAX_ROLES:
        raise BadScenario("creatures", f"at most {format.MAX_ROLES} may have a role")
    for name in creatures:
        if not 0 < len(name) <= _MAX_NAME:
            raise BadScenario("creatures", f"a name has from 1 to {_MAX_NAME} characters")
    known = set(map(fold, creatures))
    for name in expected:
        if fold(name) not in known:
            raise BadScenario(f"expect.creatures.{name}", "there is no creature of that name")
    for purpose in choices:
        if purpose not in get_args(ChoicePurpose):
            raise BadScenario(f"choices.{purpose}", f"the choices are {', '.join(get_args(ChoicePurpose))}")


def _tidied(value: Any, key: str = "", depth: int = 0) -> Any:
    """Keys and words in lower case. Prose and the creatures' own names keep theirs."""
    if depth > _MAX_DEPTH:
        raise BadScenario(key, f"it is nested more than {_MAX_DEPTH} deep")
    if isinstance(value, str):
        return value.strip() if key == "scene" else tidy(value) if key in _PROSE | _NAMES else fold(value)
    if isinstance(value, list | tuple):
        return [_tidied(part, key if key in _NAMES else "", depth + 1) for part in value]
    if not isinstance(value, dict):
        return value
    table, seen = {}, set()
    # An effect's `target` and a mode's `to` are words of the format.
    is_step = any(fold(name) == "do" and fold(str(part)) != "mode" for name, part in value.items())
    for name, part in value.items():
        if fold(name) in seen:
            raise BadScenario(f"{key}.{name}".lstrip("."), "it is given twice")
        seen.add(fold(name))
        if key == "creatures":
            table[tidy(name)] = _tidied(part, "", depth + 1)
        else:
            is_word = fold(name) in ("target", "to") and not is_step
            table[fold(name)] = _tidied(part, "" if is_word else fold(name), depth + 1)
    return table


def _entries(raw: Any, kind: type[T], key: str) -> dict[str, T]:
    return {name: _convert(part, kind, f"{key}.{name}") for name, part in _convert(raw, dict, key).items()}


def _convert(raw: Any, kind: type[T], key: str) -> T:
    try:
        return msgspec.convert(raw, kind)
    except msgspec.ValidationError as error:
        found = re.fullmatch(r"(.*?)(?: - at (?:`key` in )?`\$([^`]*)`)?", str(error), re.DOTALL)
        assert found
        cause, path = found[1], (found[2] or "").replace("[...]", "")
        path = re.sub(r"\[(\d+)\]", lambda index: f"[{int(index[1]) + 1}]", path)
        if field := re.fullmatch(
            r"Object (contains unknown|missing required) field `(.*)`", cause, re.DOTALL
        ):
            path += f".{field[2]}"
            cause = "there is no such key" if field[1] == "contains unknown" else "this key is needed"
        raise BadScenario(f"{key}{path}".lstrip("."), _plainly(cause)) from None


def _plainly(cause: str) -> str:
    if "matching regex" in cause:
        return 'expected dice and numbers, such as "2d6 + 3", with at most 999 dice of 999 sides'
    cause = re.sub(r"^Invalid (?:enum )?value (.*)", r"\1 is not one of its values", cause)
    return cause.replace("Expected", "expected").replace("`", "").replace("object", "table")
