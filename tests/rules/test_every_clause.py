"""Each clause of the manual has a test or a scenario that names it."""

import re
from pathlib import Path

TESTS = Path(__file__).parents[1]


def clauses():
    manual = (TESTS.parent / "docs" / "rules.md").read_text(encoding="utf-8")
    return {clause.lower() for clause in re.findall(r"\*\*([A-Z]\d+)\*\*", manual)}


def named():
    sources = (path.read_text(encoding="utf-8") for path in (TESTS / "rules").glob("test_*.py"))
    tests = {clause for text in sources for clause in re.findall(r"^def test_([a-z]\d+)_", text, re.M)}
    return tests | {path.stem.partition("-")[0] for path in (TESTS / "scenarios").glob("*.toml")}


def test_each_clause_has_a_test_and_each_test_names_a_clause_that_exists():
    assert clauses() == named()
