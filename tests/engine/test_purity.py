"""The rules and the board can reach no socket, clock, file or random number."""

import ast
from pathlib import Path

import pytest

import wildbond

PACKAGE = Path(wildbond.__file__).parent
HARMLESS = {
    *("abc", "array", "bisect", "collections", "contextlib", "dataclasses", "enum", "fractions", "functools"),
    *("hashlib", "heapq", "itertools", "math", "operator", "re", "string", "typing", "unicodedata"),
    *("weakref", "__future__", "ast", "difflib", "msgspec", "wildbond_protocol"),
}


def imports(folder):
    for path in (PACKAGE / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module


@pytest.mark.parametrize(
    ("folder", "may_also_use"),
    [
        ("board", {"wildbond.board"}),
        ("runtime", {"wildbond.board", "wildbond.runtime"}),
        ("rules", {"wildbond.board", "wildbond.runtime", "wildbond.rules"}),
        ("engine", {"wildbond.board", "wildbond.runtime", "wildbond.rules", "wildbond.engine", "traceback"}),
    ],
)
def test_a_pure_package_imports_nothing_that_does_io(folder, may_also_use):
    names = {
        ".".join(name.split(".")[: 2 if name.startswith("wildbond.") else 1]) for name in imports(folder)
    }
    assert "wildbond_protocol" in names
    assert names - HARMLESS - may_also_use == set()
