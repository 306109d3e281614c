"""G3: which answers an override supplies, and which of the old ruling's still apply."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from wildbond.runtime.steps import Interrupted, Outcome, Ruled, Step
from wildbond_protocol.answers import Failed, Rolled
from wildbond_protocol.cards import Line
from wildbond_protocol.designs import RollMode
from wildbond_protocol.events import Revise
from wildbond_protocol.questions import (
    Choose,
    Question,
    RollAttack,
    RollCheck,
    RollDeathSave,
    RollDice,
    RollSave,
)

D20S: dict[RollMode, str] = {"advantage": "2d20kh", "normal": "1d20", "disadvantage": "2d20kl"}


def with_die(dice: RollDice, mode: RollMode) -> RollDice:
    return replace(dice, formula=re.sub("^[^-+]+", D20S[mode], dice.formula))


def in_mode(attack: RollAttack | RollDice, mode: RollMode) -> RollAttack | RollDice:
    """T9: the attack roll as the GM says that it is rolled."""
    return replace(with_die(attack, mode) if isinstance(attack, RollDice) else attack, mode=mode)


def mode_named(order: Revise) -> RollMode | None:
    return next((mode for mode in D20S if mode == order.action), None)


def mode_for(order: Revise | None, dice: Sequence[Step], key: str) -> RollMode | None:
    """The mode that the GM gives this attack now, or gave it before. It goes with a change of target."""
    if order is None or order.action == "retarget":
        return None
    earlier = (s.request.mode for s in dice if s.key == key and isinstance(s.request, RollAttack | RollDice))
    return (mode_named(order) if order.step == key else None) or next(earlier, None)


def answer_for(order: Revise | None, dice: Sequence[Step], key: str, question: Question) -> Outcome | None:
    """The answer that stands without asking, if there is one."""
    same = (
        s
        for s in dice
        if s.key == key and isinstance(s.request, Question) and _dice(s.request) == _dice(question)
    )
    old = next((step.outcome for step in same), None)
    if order and key == order.step:
        return _given(order, old)
    if order and order.action == "retarget" and isinstance(question, Choose):
        return None
    overtaken = isinstance(old, Interrupted) and old.reason != "gave-way"
    return None if overtaken or isinstance(old, Failed) else old


def _given(order: Revise, old: Outcome | None) -> Outcome | None:
    if order.action in ("pass", "fail"):
        return Ruled(order.action == "pass")
    if order.action != "type":
        return None
    if not isinstance(old, Rolled):
        return Rolled(order.value)
    parts = tuple(replace(part, amount=max(0, order.value)) for part in old.parts[:1])
    return Rolled(order.value, ability=old.ability, parts=parts)


def _dice(question: Question) -> Question:
    """The question without what does not bear on the dice: a new DC or target keeps the roll."""
    match question:
        case RollCheck() | RollSave():
            return replace(question, dc=0, prompt=Line(""))
        case RollDeathSave():
            return replace(question, prompt=Line(""))
        case RollAttack():
            return replace(question, target="")
        case Choose():
            return replace(question, prompt=Line(""), sketch=None, attack=None)
    return question
