"""Keeps a creature's action in step with a game that does not wait for it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from wildbond.runtime.kind import bearer_of
from wildbond.runtime.lines import Argument, gm_line
from wildbond.runtime.questions import choose, options
from wildbond.runtime.ruling import Guard, Ruling
from wildbond.runtime.situation import Situation
from wildbond.runtime.steps import Reason
from wildbond_protocol.designs import Design
from wildbond_protocol.ledger import Turn, entry_key
from wildbond_protocol.questions import Choose


class Overtaken(Exception):
    """The rest of the action does not happen. `why` is the key of the line that says so."""

    def __init__(self, why: str) -> None:
        self.why = why


def give_up(ruling: Ruling, why: str, **arguments: Argument) -> NoReturn:
    ruling.card.say(why, **arguments)
    raise Overtaken(why)


def combat_ended(now: Situation, turn: Turn | None) -> Reason | None:
    return "combat-ended" if turn and now.combat(turn.combat) is None else None


@contextmanager
def while_it_can_act(ruling: Ruling, design: Design, turn: Turn | None) -> Iterator[None]:
    """The block ends early if the creature leaves play, or its `turn` passes and the GM drops the rest."""
    had_token, name = ruling.now.body(design) is not None, ruling.now.name(bearer_of(design))

    def is_out(now: Situation) -> Reason | None:
        gone = bearer_of(design) not in now.actors or (had_token and now.body(design) is None)
        switched_off = turn and (now.design(entry_key(design)) is None or now.is_paused(design))
        return combat_ended(now, turn) or ("moot" if gone or switched_off else None)

    def decide(reason: Reason) -> Guard:
        if reason == "turn-over":
            question = Choose("late", gm_line("wild.ask-late", name=name), options("finish", "drop"))
            if choose(ruling, question, unless=is_out) == "finish":
                return Guard(is_out, decide)
        if reason == "moot" and ruling.now.is_paused(design):
            give_up(ruling, "wild.paused", name=name)
        reason = combat_ended(ruling.now, turn) or ("moot" if reason == "moot" else "turn-over")
        give_up(ruling, f"wild.{reason}", name=name)

    ruling.guard = Guard(lambda now: is_out(now) or (now.turn_passed(turn) if turn else None), decide)
    with suppress(Overtaken):
        yield
    ruling.guard = None
