"""G3: an override that comes after play has moved on.

No old rule runs again. A new number changes, by the difference, only what its step fed. Where the outcome
would have been another, the card says so and offers it. Pressing that button takes back what came of the old
outcome, and raises the event that the rule named for the new one.
"""

import re
from fractions import Fraction

from msgspec.structs import replace

from wildbond.rules.common import wounds
from wildbond.runtime.events import Correction, PastRoll, Verdict
from wildbond.runtime.kind import KINDS
from wildbond.runtime.lines import Term, line
from wildbond.runtime.ruling import Refused, Ruling
from wildbond_protocol.answers import HpChanged, Rolled
from wildbond_protocol.cards import Button
from wildbond_protocol.commands import Damage, Heal
from wildbond_protocol.events import Revise, Undo
from wildbond_protocol.facts import Vitals
from wildbond_protocol.questions import Question, RollDamage, RollDeathSave, RollDice

D20_TOTALS = range(-20, 201)
AMOUNTS = range(100_001)
# Immunity, resistance, neither, and vulnerability.
DAMAGE_FACTORS = (Fraction(1), Fraction(1, 2), Fraction(2), Fraction(0))


def possible_totals(question: Question | None) -> range:
    if isinstance(question, RollDice) and question.purpose not in ("attack", "effect"):
        die = re.fullmatch(r"1d(\d+)", question.formula)
        return range(1, int(die[1]) + 1) if die else AMOUNTS
    is_amount = isinstance(question, RollDice | RollDamage) and question.purpose != "attack"
    return AMOUNTS if is_amount else D20_TOTALS


def correct(ruling: Ruling, event: Correction) -> None:
    card, order, roll = ruling.card, event.order, event.rolls.get(event.order.step)
    card.private = event.private
    card.begin("correction")
    card.lines.append(event.title)
    if roll is None:
        raise Refused(line("correction.taken-back"))
    if order.action in ("type", "reroll"):
        _change_number(ruling, event, roll)
    elif isinstance(roll.stake, Verdict) and order.action != "retarget":
        _change_outcome(ruling, order, roll.stake, passed=order.action != "fail")
    else:
        _leave(ruling, order)


def _leave(ruling: Ruling, order: Revise) -> None:
    """A target, a route or a direction cannot be changed by a difference."""
    ruling.card.tell_gm("correction.moved-on")
    ruling.card.buttons.append(Button(line("button.undo-that"), Undo(order.ruling)))


def _change_number(ruling: Ruling, event: Correction, roll: PastRoll) -> None:
    card, order, stake = ruling.card, event.order, roll.stake
    what, total = Term(f"roll-{order.step.partition('#')[0]}"), order.value
    if order.action == "reroll":
        again = ruling.ask("again", roll.question) if roll.question else None
        if not isinstance(again, Rolled):
            card.tell_gm("undo.cancelled")
            return
        total = again.total
    elif total not in (possible := possible_totals(roll.question)) and total != roll.total:
        raise Refused(
            line("correction.impossible", what=what, value=total, low=possible[0], high=possible[-1])
        )
    if total == roll.total:
        card.say("correction.same", what=what, value=total)
        return
    card.undoable = True
    ruling.recall("total", int, lambda: total)
    card.say(
        "correction.number",
        what=what,
        before=Term("no-roll") if roll.total is None else roll.total,
        after=total,
    )
    own = [kind.corrections[type(stake)] for kind in KINDS.values() if type(stake) in kind.corrections]
    if isinstance(stake, Verdict):
        _judge_again(ruling, order, roll, stake, total)
    elif own and roll.total is not None:
        own[0](ruling, event, stake, roll.total, total)
    elif roll.hits and roll.rolled and roll.total is not None:
        _change_hit_points(ruling, roll, roll.total - roll.rolled.total, total - roll.rolled.total)
    else:
        _leave(ruling, order)


def _judge_again(ruling: Ruling, order: Revise, roll: PastRoll, verdict: Verdict, total: int) -> None:
    passed = verdict.dc is not None and total >= verdict.dc
    if isinstance(roll.question, RollDeathSave) and {roll.total, total} & {1, 20}:
        ruling.card.tell_gm("correction.natural")
    if passed == verdict.passed:
        ruling.card.tell_gm("correction.same-outcome")
        return
    outcome = f"{verdict.what}-{'passed' if passed else 'failed'}"
    ruling.card.tell_gm("correction.other-outcome", outcome=Term(f"now-{outcome}"))
    if verdict.only_offered and verdict.on_fail and not passed:
        ruling.offer(line(f"button.now-{outcome}"), verdict.on_fail)
    else:
        press = replace(order, action="pass" if passed else "fail", value=0)
        ruling.card.buttons.append(Button(line(f"button.now-{outcome}"), press))


def _change_outcome(ruling: Ruling, order: Revise, verdict: Verdict, passed: bool) -> None:
    outcome = f"{verdict.what}-{'passed' if passed else 'failed'}"
    if passed == verdict.passed:
        ruling.card.tell_gm("correction.already")
        return
    ruling.card.say("correction.ruled", outcome=Term(f"now-{outcome}"))
    then = verdict.on_pass if passed else verdict.on_fail
    if then and verdict.only_offered:
        ruling.card.tell_gm("correction.moves-nothing")
        ruling.offer(line(f"button.now-{outcome}"), then)
    elif plan := ruling.plan(order.ruling, order.step):
        ruling.take_back(plan)
        if then:
            ruling.follow(then)


def _would_leave(command: Damage | Heal, was: HpChanged, more: int, max_hp: int) -> Vitals:
    """The vitals right after that damage or healing, had the dice shown so much more."""
    start = was.before
    if isinstance(command, Heal):
        amount = max(0, command.amount + more)
        if command.temporary:
            return replace(start, temp=max(start.temp, amount))
        return replace(start, hp=min(start.hp + amount, max(max_hp, was.after.hp)))
    dealt = sum(part.amount for part in command.parts)
    fitting = (factor for factor in DAMAGE_FACTORS if int(dealt * factor) == was.amount)
    # With mixed types or a flat reduction, the difference is taken as it is.
    factor = next(fitting, None)
    return wounds.after_damage(
        start, max(0, was.amount + more if factor is None else int((dealt + more) * factor))
    )


def _change_hit_points(ruling: Ruling, roll: PastRoll, more_so_far: int, more: int) -> None:
    for command, was in roll.hits:
        if actor := ruling.now.actors.get(command.actor):
            new, old = (_would_leave(command, was, each, actor.max_hp) for each in (more, more_so_far))
            if new == old:
                ruling.card.tell_gm("correction.no-difference", name=ruling.now.name(actor.uuid))
            wounds.shift_vitals(ruling, actor.uuid, wounds.difference((new, old)))
            if isinstance(command, Damage) and "concentrating" in actor.statuses:
                ruling.card.tell_gm("correction.save-stays", name=ruling.now.name(actor.uuid))
            wounds.follow_up(ruling, actor.uuid)
