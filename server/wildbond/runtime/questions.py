"""Rolls and choices as the rules use them, each with the overrides that go with it."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from wildbond.runtime.lines import Term, gm_line, line
from wildbond.runtime.ruling import GivesWay, Ruling, Stopped, Watch
from wildbond.runtime.steps import Outcome, Ruled
from wildbond_protocol.answers import Chosen, Failed, Rolled
from wildbond_protocol.cards import Line
from wildbond_protocol.designs import Mode
from wildbond_protocol.events import Revise
from wildbond_protocol.questions import (
    Choose,
    Option,
    RollCheck,
    RollDamage,
    RollDeathSave,
    RollDice,
    RollSave,
)

DEATH_SAVE_DC = 10


class Verdict(NamedTuple):
    """`passed` is None if it was declined or overtaken. `roll` is None where the GM ruled, too."""

    passed: bool | None
    roll: Rolled | None
    outcome: Outcome | None


def offer_other_dice(ruling: Ruling, step: str, what: str) -> None:
    ruling.card.offer_revision("reroll", step, "reroll", what)
    ruling.card.offer_revision("type", step, "type", what)


def roll(ruling: Ruling, key: str, question: RollDice | RollDamage) -> Rolled:
    step = ruling.next_key(key)
    outcome = ruling.ask(key, question)
    if not isinstance(outcome, Rolled):
        raise Stopped(Failed("gone" if question.actor not in ruling.now.actors else "refused"))
    offer_other_dice(ruling, step, question.purpose)
    return outcome


def d20_test(
    ruling: Ruling,
    key: Literal["calm", "concentration", "save", "death"],
    question: RollCheck | RollSave | RollDeathSave,
    unless: Watch | None = None,
    gives_way: GivesWay = (),
) -> Verdict:
    """A check or a save. The GM can count it as passed or failed while it waits, and afterwards."""
    step, report = ruling.next_key(key), ruling.card
    common = key == "concentration"
    report.offer_revision("keep" if common else "pass", step, "pass", key, common=common)
    report.offer_revision("fail", step, "fail", key)
    report.offer_revision("type", step, "type", key)
    outcome = ruling.ask(key, question, unless=unless, gives_way=gives_way)
    rolled = outcome if isinstance(outcome, Rolled) else None
    passed = outcome.passed if isinstance(outcome, Ruled) else None
    dc = DEATH_SAVE_DC if isinstance(question, RollDeathSave) else question.dc
    if rolled:
        passed = rolled.total >= dc
    elif passed is not None:
        report.say("test.ruled-pass" if passed else "test.ruled-fail", what=Term(f"roll-{key}"), dc=dc)
    report.offer_revision("reroll", step, "reroll", key)
    if passed is not None:
        report.withdraw(Revise(ruling.id, step, "pass" if passed else "fail"))
    return Verdict(passed, rolled, outcome)


def options(*ids: str) -> tuple[Option, ...]:
    return tuple(Option(each, line(f"option.{each}")) for each in ids)


def choose(
    ruling: Ruling, question: Choose, *, key: str = "", unless: Watch | None = None, gives_way: GivesWay = ()
) -> str | None:
    """The option that was chosen, or None if the question was overtaken."""
    outcome = ruling.ask(key or question.purpose, question, unless=unless, gives_way=gives_way)
    if isinstance(outcome, Chosen) and any(option.id == outcome.option for option in question.options):
        return outcome.option
    return None


def go_ahead(
    ruling: Ruling, mode: Mode, prompt: Line, unless: Watch | None = None, gives_way: GivesWay = ()
) -> bool:
    """Whether an automatic ruling may happen, asking the GM where the table wants that."""
    if mode != "ask":
        return mode == "auto"
    question = Choose("confirm", prompt, options("go", "skip"))
    agreed = choose(ruling, question, unless=unless, gives_way=gives_way) == "go"
    if not agreed:
        ruling.card.lines += [prompt, gm_line("skipped")]
    return agreed


def either(*watches: Watch | None) -> Watch:
    present: Iterable[Watch] = [watch for watch in watches if watch]
    return lambda now: next(filter(None, (watch(now) for watch in present)), None)
