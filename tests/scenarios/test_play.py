"""`wildbond play` and `wildbond demo`, through the real server and a real websocket."""

import json
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from tests.headless.fight import Fight
from wildbond.cli import app
from wildbond.cli.demo import DEMO

FOLDER = Path(__file__).parent
RAMPAGE = (FOLDER / "w5-rampage.toml").read_text(encoding="utf-8")


@pytest.fixture
def play(tmp_path):
    def run(text, *options):
        (tmp_path / "fight.toml").write_text(text, encoding="utf-8")
        return CliRunner().invoke(
            app, ["play", str(tmp_path / "fight.toml"), *options], catch_exceptions=False
        )

    return run


@pytest.mark.parametrize(
    "path", [*sorted(FOLDER.glob("[cgs][237]-*.toml")), DEMO], ids=lambda path: path.stem
)
def test_json_is_one_object_and_the_same_as_with_no_socket(play, path):
    text = path.read_text(encoding="utf-8")
    ran = play(text, "--json")
    assert (ran.exit_code, ran.stderr) == (0, "")
    assert json.loads(ran.stdout) == Fight(text).result()


def test_it_prints_the_cards_and_how_everyone_ends(play):
    ran = play(RAMPAGE)
    assert ran.exit_code == 0
    assert all(line in ran.stdout for line in Fight(RAMPAGE).said)
    assert "Goblin: at [12, 2], 18/30 hit points" in ran.stdout


def test_an_unmet_expectation_exits_1_and_is_named(play):
    ran = play(RAMPAGE.replace("hp = 18", "hp = 19"), "--json")
    assert ran.exit_code == 1
    assert ran.stderr.endswith("fight.toml: expect.creatures.Goblin.hp: expected 19, got 18\n")
    assert json.loads(ran.stdout)["creatures"]["Goblin"]["hp"] == 18


@pytest.mark.parametrize(
    "expectation",
    ['asked = ["ferocity"]', "refused = [1]", 'open = ["calm"]', 'cards = [{ state = "undone" }]'],
)
def test_each_kind_of_expectation_can_fail(expectation):
    text = RAMPAGE[: RAMPAGE.index("[expect]")]
    assert len(Fight(f"{text}[expect]\n{expectation}").unmet()) == 1


def test_a_bad_file_exits_2_with_one_line(play):
    ran = play(RAMPAGE.replace('caregiver = "Mira"', 'caregiver = "Myra\\n\\u001b[2J"'), "--json")
    assert (ran.exit_code, ran.stdout) == (2, "")
    assert ran.stderr.count("\n") == 1 and "\x1b" not in ran.stderr
    assert "fight.toml: creatures.Fang.wild.caregiver: there is no creature" in ran.stderr


def test_the_seed_decides_the_dice_that_the_file_does_not_give(play):
    text = RAMPAGE[: RAMPAGE.index("[rolls]")]
    logs = [play(text, "--seed", seed).stdout for seed in "1123"]
    assert logs[0] == logs[1]
    assert len(set(logs)) > 1


def test_names_stay_text_in_the_terminal_and_on_the_map(play, tmp_path):
    text = RAMPAGE.replace("Goblin", '"<b>[red]Gob\\u001b[2J"')
    ran = play(text, "--map", str(tmp_path / "map.svg"))
    assert ran.exit_code == 0
    assert "<b>[red]Gob" in ran.stdout and "\x1b" not in ran.stdout
    assert "<b>[red]Gob" in "".join(ElementTree.parse(tmp_path / "map.svg").getroot().itertext())


def test_a_scene_is_read_from_beside_the_file_with_its_padding(play, tmp_path):
    wall = {"c": [1000, 0, 1000, 3000], "sight": 0, "sound": 0}
    scene = {"width": 2000, "height": 2000, "padding": 0.25, "grid": {"size": 100}, "walls": [wall]}
    (tmp_path / "Old Mill.json").write_text(json.dumps(scene), encoding="utf-8")
    creatures = json.loads(play(f'scene = "Old Mill.json"\n{RAMPAGE}', "--json").stdout)["creatures"]
    assert (creatures["Goblin"]["hp"], creatures["Mira"]["hp"]) == (30, 18)


def test_an_outage_over_the_real_socket_is_made_up(play):
    steps = '{ do = "disconnect" }, { do = "start" }, { do = "reconnect", reload = true },'
    assert play(RAMPAGE.replace('{ do = "start" },', steps)).exit_code == 0


def test_the_demo_shows_all_three_creatures_and_a_map_in_a_windows_code_page():
    environment = os.environ | {"PYTHONIOENCODING": "cp437"}
    command = [sys.executable, "-m", "wildbond", "demo"]
    ran = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment, check=True)
    assert all(word in ran.stdout for word in ("rampage", "Wisp", "Peck", "* route"))
    assert max(map(len, ran.stdout.splitlines())) <= 78


def test_a_rampage_plays_and_is_drawn_on_every_exported_scene(play, scenes_dir, tmp_path):
    scenes = sorted(scenes_dir.glob("*.json"))
    assert scenes
    for scene in scenes:
        text = f"scene = {json.dumps(str(scene.resolve()))}\n{RAMPAGE[: RAMPAGE.index('[expect]')]}"
        ran = play(text, "--json", "--map", str(tmp_path / "map.svg"))
        assert (ran.exit_code, ran.stderr) == (0, ""), scene.name
        assert json.loads(ran.stdout)["creatures"]["Fang"]["ferocity"] == 0
        assert "Fang" in (tmp_path / "map.svg").read_text(encoding="utf-8")


def test_a_map_that_cannot_be_written_is_named_and_the_result_still_printed(play, tmp_path):
    ran = play(RAMPAGE, "--json", "--map", str(tmp_path / "nowhere" / "map.svg"))
    assert (ran.exit_code, "map.svg" in ran.stderr) == (2, True)
    assert json.loads(ran.stdout)["creatures"]["Fang"]["ferocity"] == 0
