"""Keeps a companion's ruling in step with a game that does not wait for it."""

from typing import NoReturn

from wildbond.runtime.events import FightOver, WildTurnStarted
from wildbond.runtime.lines import gm_line
from wildbond.runtime.questions import choose, options
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Situation
from wildbond.runtime.steps import Reason
from wildbond_protocol.designs import WildDesign
from wildbond_protocol.events import Unbind
from wildbond_protocol.ledger import Turn
from wildbond_protocol.questions import Choose

# A question that the GM leaves unanswered must not hold these up.
WHAT_COMES_NEXT = (WildTurnStarted, FightOver, Unbind)


class Abandoned(Exception):
    """The rest of the turn does not happen."""

    def __init__(self, fight_ended: bool = False) -> None:
        self.fight_ended = fight_ended


class Pace:
    def __init__(self, ruling: Ruling, design: WildDesign, turn: Turn | None) -> None:
        """With no `turn`, as when the GM forces a rampage, the tracker does not matter."""
        self._ruling = ruling
        self._design = design
        self._turn = turn
        self._late = False
        self._had_token = ruling.now.body(design) is not None
        self.name = ruling.now.name(design.companion)

    def fight_ended(self, now: Situation) -> Reason | None:
        ended = self._turn is not None and now.combat(self._turn.combat) is None
        return "combat-ended" if ended and not self._ruling.overriding else None

    def watch(self, now: Situation) -> Reason | None:
        """Why it cannot simply go on. An override is the GM's word that it should."""
        design = self._design
        gone = design.companion not in now.actors or (self._had_token and now.body(design) is None)
        if reason := self.fight_ended(now):
            return reason
        if gone or now.entry(WildDesign, design.companion) is None or now.is_paused(design):
            return None if self._turn is None and not gone else "moot"
        if self._turn is None or self._late or self._ruling.overriding:
            return None
        return now.turn_passed(self._turn)

    def check(self) -> None:
        """Go on only while it is still the turn, or the GM says so."""
        ruling = self._ruling
        reason = ruling.recall("pace", str, lambda: self.watch(ruling.now) or "")
        if reason == "turn-over":
            self._late = True
            question = Choose("late", gm_line("wild.ask-late", name=self.name), options("finish", "drop"))
            if choose(ruling, question, unless=self.watch, gives_way=WHAT_COMES_NEXT) == "finish":
                return
            reason = self.fight_ended(ruling.now) or reason
        if reason:
            self.abandon(reason)

    def choose(self, key: str, question: Choose) -> str:
        """A choice that is asked again if the turn moves on and the GM has it finished."""
        while (answer := choose(self._ruling, question, key=key, unless=self.watch)) is None:
            self.check()
            if question.actor and question.actor not in self._ruling.now.actors:
                return question.options[0].id
        return answer

    def abandon(self, reason: str) -> NoReturn:
        paused = reason == "moot" and self._ruling.now.is_paused(self._design)
        self._ruling.card.say("wild.paused" if paused else f"wild.{reason}", name=self.name)
        raise Abandoned(fight_ended=reason == "combat-ended")
