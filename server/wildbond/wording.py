"""Cards in English for the terminal, from the module's own language file, so that both say the same."""

import functools
import re
from pathlib import Path
from typing import Any

import msgspec

from wildbond_protocol.cards import Card, Line

_PACKAGE = Path(__file__).parent
_IN_CHECKOUT = _PACKAGE.parent.parent / "foundry-module"
MODULE_DIR = _IN_CHECKOUT if _PACKAGE.parent.name == "server" else _PACKAGE / "foundry-module"

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
# Escapes, line breaks and direction marks in a name must not reach the terminal.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


@functools.cache
def _language() -> Any:
    return msgspec.json.decode((MODULE_DIR / "lang" / "en" / "rulings.json").read_bytes())["WILDBOND"]


def _text(key: str) -> str | None:
    found = _language()
    for part in key.split("."):
        found = found.get(part) if isinstance(found, dict) else None
    return found if isinstance(found, str) else None


def plain(text: str) -> str:
    return _CONTROL.sub(" ", text)


def say(line: Line) -> str:
    values = {**line.args, **{name: _text(f"Term.{term}") or term for name, term in line.terms.items()}}
    text = _PLACEHOLDER.sub(lambda match: str(values.get(match[1], match[0])), _text(line.key) or line.key)
    return plain(text)


def tell(card: Card) -> list[str]:
    """The title, and then the lines that the GM reads."""
    return [say(card.title), *(say(line) for line in card.lines if line.audience != "players")]
