"""The language keys that the module's scripts use, and those that its files define, are the same."""

import json
import re
from pathlib import Path
from typing import get_args

import pytest

from wildbond_protocol import designs
from wildbond_protocol.cards import Card
from wildbond_protocol.views import CreatureView

MODULE = Path(__file__).parents[2] / "foundry-module"
RULINGS = [path.name for path in MODULE.glob("lang/en/rulings*.json")]
SCREENS = [path.name for path in MODULE.glob("lang/en/*.json") if path.name not in RULINGS]
# A string such as "UI.Panel.title" or `WILDBOND.Cause.${cause}`. `optionsOf` uses every key under its own.
KEY = re.compile(r"""(optionsOf\(\s*)?["`](?:WILDBOND\.)?([A-Z]\w+(?:\.(?:[\w-]|\$\{[^}]+\})+)+)["`]""")


def flattened(tree, prefix=""):
    for name, value in tree.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}"


def defined_in(*names):
    files = [json.loads((MODULE / "lang" / "en" / name).read_text("utf-8")) for name in names]
    return [key for file in files for key in flattened(file["WILDBOND"])]


def patterns_in(source):
    for options, key in KEY.findall(source):
        parts = re.split(r"\$\{[^}]+\}", key + (".${value}" if options else ""))
        yield r"[\w-]+".join(map(re.escape, parts))


@pytest.fixture(scope="module")
def defined():
    return defined_in(*SCREENS)


@pytest.fixture(scope="module")
def used():
    sources = [path.read_text("utf-8") for path in (MODULE / "scripts").rglob("*.mjs")]
    code = re.sub(r"/\*\*.*?\*/", "", "\n".join(sources), flags=re.DOTALL)
    # Document UUIDs and Foundry's own keys look like ours.
    foreign = re.compile(r"(Actor|Scene|Item|Compendium)\\\.\[|CONFIG|CONST|DND5E|WILDBOND")
    return {pattern for pattern in patterns_in(code) if not foreign.match(pattern)}


def test_every_key_that_a_script_uses_is_defined(used):
    keys = defined_in(*SCREENS, *RULINGS)
    assert [pattern for pattern in used if not any(re.fullmatch(pattern, key) for key in keys)] == []


def test_every_key_that_is_defined_is_used(defined, used):
    # A label's hint is found through the label's key.
    wanted = re.compile(f"(?:{'|'.join(used)})(?:Hint)?")
    assert [key for key in defined if not wanted.fullmatch(key)] == []


def test_no_key_stands_in_two_files_or_is_both_words_and_a_group():
    keys = defined_in(*SCREENS, *RULINGS)
    groups = {key[: dot.start()] for key in keys for dot in re.finditer(r"\.", key)}
    assert len(keys) == len(set(keys))
    assert groups.isdisjoint(keys)


def values_of(struct, field):
    return get_args(struct.__annotations__[field])


@pytest.mark.parametrize(
    ("group", "values"),
    [
        ("AbilityKind", get_args(designs.AbilityKind)),
        ("Automation", designs.Automation.__struct_fields__),
        ("Card.State", set(values_of(Card, "state")) - {"done"}),
        ("Creature.Kind", values_of(CreatureView, "kind")),
        ("Lasts", values_of(designs.SummonDesign, "lasts")),
        ("Mode", get_args(designs.Mode)),
        ("Outcome", get_args(designs.Outcome)),
        ("Preset", values_of(designs.Traits, "preset")),
        ("Side", get_args(designs.Side)),
        ("Target", get_args(designs.Target)),
        ("Tier", values_of(designs.SummonDesign, "tier")),
        ("Trigger", get_args(designs.Trigger)),
    ],
)
def test_each_value_that_the_protocol_allows_has_its_words(defined, group, values):
    prefix = f"UI.{group}."
    worded = {key.removeprefix(prefix).removesuffix("Hint") for key in defined if key.startswith(prefix)}
    assert worded == set(values)
