"""Builds the lines of cards and views, keeping from players what they should not know."""

from typing import Literal, NamedTuple

from wildbond_protocol.cards import Line


class Term(NamedTuple):
    """A word that the language file translates, such as a damage type."""

    id: str


class Secret(NamedTuple):
    """The name of a creature that only the GM may read."""

    name: str


Argument = str | int | Term | Secret
Audience = Literal["all", "gm", "players"]


def _build(key: str, audience: Audience, arguments: dict[str, Argument]) -> Line:
    args: dict[str, str | int] = {}
    terms: dict[str, str] = {}
    for name, value in arguments.items():
        if isinstance(value, Term):
            terms[name] = value.id
        elif not isinstance(value, Secret):
            args[name] = value
        elif audience == "gm":
            args[name] = value.name
        else:
            terms[name] = "unseen"
    return Line(f"Ruling.{key}", args, terms, audience)


def line(key: str, /, **arguments: Argument) -> Line:
    """A line that anyone may read."""
    return _build(key, "all", arguments)


def gm_line(key: str, /, **arguments: Argument) -> Line:
    return _build(key, "gm", arguments)


def lines_for_each(key: str, /, **arguments: Argument) -> list[Line]:
    """One line, or where it names a secret creature, one for the GM and one for the players."""
    if any(isinstance(value, Secret) for value in arguments.values()):
        return [_build(key, "gm", arguments), _build(key, "players", arguments)]
    return [_build(key, "all", arguments)]
