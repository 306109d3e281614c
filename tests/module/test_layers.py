"""The module's folders are layers, and every import goes downwards."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

SCRIPTS = (Path(__file__).parents[2] / "foundry-module" / "scripts").resolve()
EVERY_TAB = {"generated", "core", "foundry", "dnd5e", "client"}
#: What each folder may import besides itself. "" is the files beside the folders.
MAY_IMPORT = {
    "generated": set(),
    "core": {"generated"},
    "foundry": {"generated", "core"},
    "dnd5e": {"generated", "core", "foundry"},
    "client": {"generated", "core", "foundry", "dnd5e"},
    "leader": EVERY_TAB,
    "ui": EVERY_TAB,
    "selftest": EVERY_TAB | {"leader", "ui"},
    "worker": {"core"},
    "": EVERY_TAB | {"ui"},
}
WORKERS = {"worker/clock.mjs", "worker/rules.mjs"}
COMMENT = re.compile(r"/\*.*?\*/|^\s*//[^\n]*", re.DOTALL | re.MULTILINE)
STATIC = re.compile(r"""^\s*(?:import|(?:import|export)\b[^;"']*\bfrom)\s*["']([^"']+)["']""", re.MULTILINE)
# The worker's import of Pyodide loads no script of ours.
DYNAMIC = re.compile(r"""\bimport\((?!`\$\{RUNTIME\})\s*["']?([^"')]*)""")


def code_of(script):
    return COMMENT.sub("", (SCRIPTS / script).read_text("utf-8"))


def imports(pattern):
    """Each script, with the scripts that it imports in this way. Types in comments load nothing."""
    return {
        path.relative_to(SCRIPTS).as_posix(): {
            (path.parent / target).resolve().relative_to(SCRIPTS).as_posix()
            for target in pattern.findall(code_of(path))
        }
        for path in SCRIPTS.rglob("*.mjs")
    }


def pairs(graph):
    return sorted((script, target) for script, targets in graph.items() for target in targets)


def layer_of(script):
    return script.split("/")[0] if "/" in script else ""


@pytest.fixture(scope="module")
def static():
    return imports(STATIC)


def test_every_script_is_in_a_layer(static):
    assert {layer_of(script) for script in static} == set(MAY_IMPORT)
    assert {script for script in static if not layer_of(script)} == {"main.mjs", "api.mjs"}


def test_a_script_imports_only_from_its_own_layer_and_those_below(static):
    crossing = [(script, to) for script, to in pairs(static) if layer_of(script) != layer_of(to)]
    assert ("leader/link/outbox.mjs", "core/shapes.mjs") in crossing
    assert [(script, to) for script, to in crossing if layer_of(to) not in MAY_IMPORT[layer_of(script)]] == []


def test_code_that_is_loaded_later_keeps_to_the_layers_but_for_the_leader_and_the_self_test():
    crossing = [
        (script, to)
        for script, to in pairs(imports(DYNAMIC))
        if layer_of(to) not in {layer_of(script), *MAY_IMPORT[layer_of(script)]}
    ]
    assert crossing == [("main.mjs", "leader/index.mjs"), ("main.mjs", "selftest/window.mjs")]


def test_imports_form_no_cycle_and_name_only_scripts_that_exist(static):
    assert set(TopologicalSorter(static).static_order()) == set(static)


def test_every_script_but_the_entry_points_is_imported(static):
    imported = {target for _, target in pairs(static) + pairs(imports(DYNAMIC))}
    assert set(static) - imported == {"main.mjs", *WORKERS}


def test_the_core_uses_nothing_of_foundry(static):
    foundry = re.compile(r"\b(game|foundry|canvas|ui|Hooks|CONFIG|dnd5e)\.")
    assert [
        script for script in static if layer_of(script) == "core" and foundry.search(code_of(script))
    ] == []


def test_one_script_alone_opens_a_websocket(static):
    assert [script for script in static if "new WebSocket" in code_of(script)] == [
        "leader/link/websocket.mjs"
    ]
