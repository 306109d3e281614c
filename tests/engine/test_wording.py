"""The lines that the rules write and the language file agree."""

import ast
import re
from pathlib import Path

import wildbond
from wildbond.runtime.lines import Secret, Term, line, lines_for_each
from wildbond.wording import say, texts

PACKAGE = Path(wildbond.__file__).parent
PREFIXES = {"begin": "title.", "offer_revision": "button."}
WRITERS = {"line", "gm_line", "say", "lead", "tell_gm", *PREFIXES}
NODES = [
    node
    for folder in ("runtime", "rules", "engine")
    for path in (PACKAGE / folder).rglob("*.py")
    for node in ast.walk(ast.parse(path.read_bytes()))
]


TEXTS = {key.removeprefix("Ruling."): text for key, text in texts().items() if key.startswith("Ruling.")}


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def written_lines():
    for call in NODES:
        name = isinstance(call, ast.Call) and getattr(call.func, "attr", getattr(call.func, "id", ""))
        if name in WRITERS and call.args:
            given = None if name in PREFIXES else {keyword.arg for keyword in call.keywords}
            yield from ((PREFIXES.get(name, "") + key, given) for key in literals(call.args[0]))


def test_every_line_that_a_rule_writes_has_its_text_and_all_its_arguments():
    found = list(written_lines())
    assert len(found) > 100
    assert {key for key, _ in found} - set(TEXTS) == set()
    for key, given in found:
        if given is not None and None not in given:
            assert set(re.findall(r"\{(\w+)\}", TEXTS[key])) <= given, key


def test_every_text_is_one_that_a_rule_can_write():
    words = {word for node in NODES for word in literals(node)}
    stems = [word for word in words if word.endswith((".", "-")) and word not in ("title.", "button.")]

    def is_written(key):
        group, _, last = key.partition(".")
        by_stem = any(key.startswith(stem) for stem in stems)
        return key in words or by_stem or (group in ("title", "button") and last in words)

    assert [key for key in TEXTS if not is_written(key)] == []


def test_a_name_stays_text_in_the_terminal():
    said = say(line("move.stands", name="\x1b[2J{name}\nFang"))
    assert said == " [2J{name} Fang stands up."


def test_a_secret_name_is_in_the_gms_line_alone():
    for_gm, for_players = lines_for_each("rampage.at", name="Fang", target=Secret("Assassin"))
    assert (for_gm.audience, say(for_gm)) == ("gm", "Fang rampages at Assassin.")
    assert (for_players.audience, say(for_players)) == ("players", "Fang rampages at someone unseen.")


def test_a_term_that_the_file_lacks_is_shown_as_it_is():
    assert say(line("move.stopped", why=Term("homebrew"))) == "It stops there: homebrew."
