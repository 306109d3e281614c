"""Cards in English for the terminal, from the module's own language files, so that both say the same."""

import functools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from wildbond_protocol.cards import Card, Line

_PACKAGE = Path(__file__).parent
_IN_CHECKOUT = _PACKAGE.parent.parent / "foundry-module"
MODULE_DIR = _IN_CHECKOUT if _PACKAGE.parent.name == "server" else _PACKAGE / "foundry-module"

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
# `{amount|point|points}` is the first word where `amount` is 1, and otherwise the second.
_PLURAL = re.compile(r"\{(\w+)\|([^|}]*)\|([^|}]*)\}")
_SENTENCE_START = re.compile(r"(^|[.?!] )$")
# Escapes, line breaks and direction marks in a name must not reach the terminal.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def _flattened(tree: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in tree.items():
        yield from (
            _flattened(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]
        )


@functools.cache
def texts() -> dict[str, str]:
    """All that a ruling can say, by key."""
    files = sorted((MODULE_DIR / "lang" / "en").glob("rulings*.json"))
    return dict(
        pair for file in files for pair in _flattened(msgspec.json.decode(file.read_bytes())["WILDBOND"])
    )


def plain(text: str) -> str:
    return _CONTROL.sub(" ", text)


def say(line: Line) -> str:
    template = _PLURAL.sub(
        lambda match: match[2] if line.args.get(match[1]) == 1 else match[3], texts().get(line.key, line.key)
    )

    def fill(match: re.Match[str]) -> str:
        if (term := line.terms.get(match[1])) is None:
            return str(line.args.get(match[1], match[0]))
        words = texts().get(f"Term.{term}")
        starts_sentence = " " in template and _SENTENCE_START.search(template[: match.start()])
        return words[0].upper() + words[1:] if words and starts_sentence else words or term

    return plain(_PLACEHOLDER.sub(fill, template))


def tell(card: Card) -> list[str]:
    """The title, and then the lines that the GM reads."""
    return [say(card.title), *(say(line) for line in card.lines if line.audience != "players")]
