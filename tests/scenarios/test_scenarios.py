"""Every scenario in this folder comes out as its `[expect]` says."""

from pathlib import Path

import pytest

from tests.headless.fight import Fight

FOLDER = Path(__file__).parent


@pytest.mark.parametrize("path", sorted(FOLDER.rglob("*.toml")), ids=lambda path: path.stem)
def test_the_scenario_comes_out_as_expected(path):
    text = path.read_text(encoding="utf-8")
    assert "[expect" in text
    fight = Fight(text, folder=path.parent)
    assert fight.unmet() == [], "\n".join(fight.said)
