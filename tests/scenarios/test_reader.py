"""A bad file gets one message with its key and cause; a file as people save it plays as a clean one does."""

import copy
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.headless.fight import Fight
from wildbond.sim.scenario import format
from wildbond.sim.scenario.reader import parse_scenario, read_scenario
from wildbond.sim.scenario.steps import AnyStep
from wildbond.sim.scenario.words import BadScenario

FOLDER = Path(__file__).parent
MANUAL = (FOLDER.parents[1] / "docs" / "scenarios.md").read_text(encoding="utf-8")
PEOPLE = '[creatures]\nMira = { at = [2, 2] }\nFang = { at = [3, 2], wild = { caregiver = "Mira" } }\n'
FOUR = ", ".join(f'{{ name = "A{n}", kind = "fly" }}' for n in range(4))
MANY_TURNS = "{ do = 'next', times = 200 }," * 11

BAD_FILES = [
    ("title = ", "", "not valid TOML"),
    (f"steps = [{{ do = 'heal', to = 'Big Bob', amount = 1 }}]\n{PEOPLE}", "steps[1].to", 'called "Big Bob"'),
    (
        f"steps = [{{ do = 'attack', by = 'Ogre', to = 'Mira' }}]\n{PEOPLE}"
        f"Ogre = {{ at = [1, 2], weapon = {{ bonus = 50, damage = '{' + '.join(['999d999'] * 4)}' }} }}",
        "steps[1]",
        "past the limit of 1,000,000",
    ),
    ("", "creatures", "from 1 to 500"),
    (PEOPLE + "".join(f"W{n}.summon.caster = 'Mira'\n" for n in range(40)), "creatures", "at most 40"),
    (f"format = 2\n{PEOPLE}", "format", "2 is not one of its values"),
    (f"colour = 1\n{PEOPLE}", "colour", "no such key"),
    (f"{PEOPLE}Ash = {{}}", "creatures.Ash.at", "needed"),
    (f"{PEOPLE}Ash = {{ at = [40, 0] }}", "creatures.Ash.at", "off the map"),
    (f"{PEOPLE}Ash = {{ at = [1, 1], hp = 'many' }}", "creatures.Ash.hp", "expected int"),
    (f"{PEOPLE}Ash = {{ at = [1, 1], hp = 9, max_hp = 8 }}", "creatures.Ash.hp", "more than max_hp"),
    (f"{PEOPLE}Ash = {{ at = [1, 1], speed = nan }}", "creatures.Ash.speed", "expected float"),
    (
        f"{PEOPLE}Ash = {{ at = [1, 1], conditions = ['prone', 'sad'] }}",
        "creatures.Ash.conditions[2]",
        "'sad'",
    ),
    (f"{PEOPLE}Ash = {{ at = [1, 1], weapon.damage = '1d' }}", "creatures.Ash.weapon.damage", "2d6 + 3"),
    (f"{PEOPLE}mira = {{ at = [1, 1] }}", "creatures.mira", "twice"),
    (
        f"{PEOPLE}Pup = {{ at = [1, 1], wild.caregiver = 'Bo' }}",
        "creatures.Pup.wild.caregiver",
        "no creature",
    ),
    (f"{PEOPLE}Pup = {{ at = [1, 1], wild.caregiver = 'Fang' }}", "creatures.Pup.wild.caregiver", "a role"),
    (f"{PEOPLE}Rook.commanded = {{ handler = 'Mira', abilities = [{FOUR}] }}", "creatures.Rook", "upgrade"),
    (
        f"{PEOPLE}Rook = {{ scores = [9, 9, 9, 9, 9, 9], commanded.handler = 'Mira' }}",
        "creatures.Rook",
        "scores",
    ),
    (f"steps = [{{ do = 'dance' }}]\n{PEOPLE}", "steps[1].do", "'dance'"),
    (
        f"steps = [{{ do = 'start' }}, {{ do = 'damage', to = 'Mira' }}]\n{PEOPLE}",
        "steps[2].amount",
        "needed",
    ),
    (f"steps = [{{ do = 'heal', to = 'Bo', amount = 1 }}]\n{PEOPLE}", "steps[1].to", "no creature"),
    (f"steps = [{{ do = 'next' }}]\n{PEOPLE}", "steps[1].do", "no combat"),
    (f"steps = [{{ do = 'next', times = 1000000 }}]\n{PEOPLE}", "steps[1].times", "<= 200"),
    (f"steps = [{{ do = 'summon', who = 'Fang' }}]\n{PEOPLE}", "steps[1].who", "not a summon"),
    (f"steps = [{MANY_TURNS}]\n{PEOPLE}", "steps", "limit of 2,000"),
    (f"title = {'[' * 5000}{']' * 5000}", "", "nested"),
    (f"scene = 'nowhere.json'\n{PEOPLE}", "scene", "no such file"),
    (f"grid.units = 'cubits'\n{PEOPLE}", "grid", "cubits"),
    (f"rolls.death = [21]\n{PEOPLE}", "rolls.death[1]", "<= 20"),
    (f"choices.snack = [true]\n{PEOPLE}", "choices.snack", "the choices are"),
    (f"expect.creatures.Bo.hp = 1\n{PEOPLE}", "expect.creatures.Bo", "no creature"),
    (f"expect.creatures.Mira.hit_points = 1\n{PEOPLE}", "expect.creatures.Mira.hit_points", "no such key"),
]


@pytest.mark.parametrize(
    ("text", "key", "cause"), BAD_FILES, ids=[f"{key} {cause}" for _, key, cause in BAD_FILES]
)
def test_a_bad_file_is_named_by_its_key_and_cause(text, key, cause):
    with pytest.raises(BadScenario) as caught:
        Fight(text)
    assert caught.value.key == key
    assert cause in caught.value.cause


def test_a_choice_that_is_not_offered_lists_those_that_are():
    text = (FOLDER / "w6-odd.toml").read_text(encoding="utf-8").replace('["Bran"]', '["Goblin"]')
    with pytest.raises(BadScenario, match=r"choices\.target: .* the options are mira, bran"):
        Fight(text)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(PEOPLE.encode("utf-16"), "save it as UTF-8"), (b"#" * (format.MAX_BYTES + 1), "larger than the limit")],
    ids=["utf-16", "huge"],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, content, cause):
    (tmp_path / "fight.toml").write_bytes(content)
    with pytest.raises(BadScenario, match=cause):
        read_scenario(tmp_path / "fight.toml")


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_byte_order_mark_and_other_line_ends_change_nothing(tmp_path, line_end):
    (tmp_path / "fight.toml").write_bytes(PEOPLE.replace("\n", line_end).encode("utf-8-sig"))
    assert read_scenario(tmp_path / "fight.toml").setting == parse_scenario(PEOPLE).setting


def test_letter_case_stray_spaces_and_accents_change_nothing():
    clean = (FOLDER / "c2-one-command.toml").read_text(encoding="utf-8").replace("Goblin", '"Éowyn"')
    clean = clean.replace('""', '"')
    typed = clean.replace('target = "Éowyn"', f'Target = " {unicodedata.normalize("NFD", "éowyn")} "')
    typed = typed.replace('"command"', '"Command "').replace('ability = "Peck"', 'ability = "PECK"')
    assert Fight(typed).result() == Fight(clean).result()
    assert Fight(typed).unmet() == []


def test_the_manuals_example_holds_and_it_lists_every_step():
    assert Fight(re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]).unmet() == []
    assert [kind for kind in get_args(AnyStep) if f"`{kind.__struct_config__.tag}`" not in MANUAL] == []


SAMPLES = [tomllib.loads(path.read_text(encoding="utf-8")) for path in sorted(FOLDER.glob("*.toml"))]
KEYS = sorted(
    {
        name
        for kind in (*get_args(AnyStep), format.Setting, format.Creature)
        for name in kind.__struct_fields__
    }
)
WORDS = st.sampled_from([*re.findall(r"`([a-z-]+)`", MANUAL), "Mira", "Fang", "Wisp", "Rook", "Goblin"])
NUMBERS = st.integers(-2, 45) | st.integers() | st.floats()
VALUES = st.recursive(
    WORDS | NUMBERS | st.booleans() | st.text(max_size=8) | st.dates(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3),
    max_leaves=5,
)


def containers(value):
    if isinstance(value, dict | list) and value:
        yield value
        for part in value.values() if isinstance(value, dict) else value:
            yield from containers(part)


def play_or_refuse(scenario):
    """Anything but `BadScenario` fails the test, and so does a bug that the server reports."""
    try:
        result = Fight(scenario).result()
    except BadScenario as error:
        assert error.cause
    else:
        assert result["creatures"]


@settings(max_examples=300)
@given(st.sampled_from(SAMPLES), st.data())
def test_a_scenario_with_any_value_anywhere_plays_or_is_refused(sample, data):
    scenario = copy.deepcopy(sample)
    spots = list(containers(scenario))
    spot = spots[data.draw(st.integers(0, len(spots) - 1))]
    keys = st.sampled_from([*spot, *KEYS]) if isinstance(spot, dict) else st.integers(0, len(spot) - 1)
    spot[data.draw(keys)] = data.draw(VALUES)
    play_or_refuse(scenario)


@settings(max_examples=150)
@given(
    st.sampled_from(sorted(FOLDER.glob("*.toml"))),
    st.integers(0, 700),
    st.integers(0, 9),
    st.text(max_size=4),
)
def test_a_scenario_with_any_text_spliced_in_plays_or_is_refused(path, start, length, text):
    clean = path.read_text(encoding="utf-8")
    play_or_refuse(clean[:start] + text + clean[start + length :])
