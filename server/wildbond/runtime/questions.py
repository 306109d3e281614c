"""Rolls and choices as the rules use them, each with the overrides that go with it."""

from typing import Literal, NamedTuple

from wildbond.runtime.events import AnyEvent, Verdict
from wildbond.runtime.lines import Term, gm_line, line
from wildbond.runtime.ruling import Ruling, Stopped, Until, Watch
from wildbond.runtime.steps import Interrupted, Outcome, Ruled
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


class D20Result(NamedTuple):
    """`passed` is None if the question was overtaken. `roll` is None where it was declined or ruled, too."""

    passed: bool | None
    step: str = ""
    roll: Rolled | None = None
    outcome: Outcome | None = None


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
    *,
    on_fail: AnyEvent,
    on_pass: AnyEvent | None = None,
    unless: Watch | None = None,
    until: Until | None = None,
) -> D20Result:
    """A check or a save. The GM can count it as passed or failed while it waits, and afterwards.

    `on_fail` and `on_pass` are what a correction raises, should the GM change the outcome late.
    """
    step, card = ruling.next_key(key), ruling.card
    common = key == "concentration"
    card.offer_revision("keep" if common else "pass", step, "pass", key, common=common)
    card.offer_revision("fail", step, "fail", key)
    card.offer_revision("type", step, "type", key)
    outcome = ruling.ask(key, question, unless=unless, until=until)
    if isinstance(outcome, Interrupted):
        return D20Result(None, step, None, outcome)
    rolled = outcome if isinstance(outcome, Rolled) else None
    dc = DEATH_SAVE_DC if isinstance(question, RollDeathSave) else question.dc
    passed = rolled.total >= dc if rolled else outcome == Ruled(True)
    if isinstance(outcome, Ruled):
        card.say("test.ruled-pass" if passed else "test.ruled-fail", what=Term(f"roll-{key}"), dc=dc)
    card.offer_revision("reroll", step, "reroll", key)
    card.withdraw(Revise(ruling.id, step, "pass" if passed else "fail"))
    # A check that fails starts a rampage, which moves a token: no correction does that by itself.
    ruling.stakes[step] = Verdict(key, dc, passed, on_pass, on_fail, isinstance(question, RollCheck))
    return D20Result(passed, step, rolled, outcome)


def options(*ids: str) -> tuple[Option, ...]:
    return tuple(Option(each, line(f"option.{each}")) for each in ids)


def choose(
    ruling: Ruling,
    question: Choose,
    *,
    key: str = "",
    unless: Watch | None = None,
    until: Until | None = None,
) -> str | None:
    """The option that was chosen, or None if the question was overtaken."""
    outcome = ruling.ask(key or question.purpose, question, unless=unless, until=until)
    if isinstance(outcome, Chosen) and any(option.id == outcome.option for option in question.options):
        return outcome.option
    return None


def insist(ruling: Ruling, key: str, question: Choose) -> str:
    """A choice under a guard. It is asked again if the turn moves on and the GM has it finished."""
    while (answer := choose(ruling, question, key=key)) is None:
        if question.actor and question.actor not in ruling.now.actors:
            return question.options[0].id
    return answer


def go_ahead(ruling: Ruling, mode: Mode, prompt: Line, unless: Watch | None = None) -> bool:
    """Whether an automatic ruling may happen, asking the GM where the table wants that."""
    if mode != "ask":
        return mode == "auto"
    agreed = choose(ruling, Choose("confirm", prompt, options("go", "skip")), unless=unless) == "go"
    if not agreed:
        ruling.card.lines += [prompt, gm_line("skipped")]
    return agreed
