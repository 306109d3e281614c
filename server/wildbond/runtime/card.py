"""A ruling's card, gathered as it runs: the title, the working and the GM's buttons."""

from collections.abc import Iterable
from typing import Literal

from wildbond.runtime.lines import Argument, Secret, Term, gm_line, line, lines_for_each
from wildbond_protocol.cards import Button, Line, Tone
from wildbond_protocol.events import Intent, Revise


class CardDraft:
    """A card has an Undo button if its ruling wrote something or it is `undoable`, unless it is `final`."""

    def __init__(self, ruling_id: str) -> None:
        self._ruling = ruling_id
        self.title: Line | None = None
        self.actor: str | None = None
        self.private = False
        self.final = self.undoable = False
        self.lines: list[Line] = []
        self.deeds: dict[str, Tone] = {}
        self.buttons: list[Button] = []
        self.more: list[Button] = []
        self.rewrites: dict[str, tuple[tuple[Line, ...], tuple[Button, ...]]] = {}

    def begin(self, key: str, name: str | Secret = "", actor: str | None = None) -> None:
        """Give the card its title, unless it has one. A secret creature's card is for the GM alone."""
        if self.title is None:
            self.private = self.private or isinstance(name, Secret)
            named = name.name if isinstance(name, Secret) else name
            self.title = line(f"title.{key}", name=named or Term("a-creature"))
            self.actor = actor

    def say(self, key: str, /, **arguments: Argument) -> None:
        self.lines += lines_for_each(key, **arguments)

    def lead(self, key: str, tone: Tone = "plain", /, **arguments: Argument) -> None:
        """Say what came of the ruling. The last such line is the headline, with any harm that follows it."""
        self.deeds[key] = tone
        self.say(key, **arguments)

    def tell_gm(self, key: str, /, **arguments: Argument) -> None:
        self.lines.append(gm_line(key, **arguments))

    def offer_revision(
        self,
        label: str,
        step: str,
        action: Literal["reroll", "type", "pass", "fail", "retarget", "skip"],
        what: str = "",
        *,
        common: bool = False,
    ) -> None:
        words = line(f"button.{label}", what=Term(f"roll-{what}")) if what else line(f"button.{label}")
        revision = Button(words, Revise(self._ruling, step, action), "number" if action == "type" else None)
        (self.buttons if common else self.more).append(revision)

    def rewrite(self, ruling_id: str, lines: Iterable[Line], buttons: Iterable[Button] = ()) -> None:
        """When this ruling closes, an earlier one's card gets these in place of its own."""
        self.rewrites[ruling_id] = tuple(lines), tuple(buttons)

    def withdraw(self, intent: Intent) -> None:
        """Take away a button that no longer applies."""
        self.buttons = [button for button in self.buttons if button.intent != intent]
        self.more = [button for button in self.more if button.intent != intent]
