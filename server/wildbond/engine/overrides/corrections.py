"""G3: an override that comes after play has moved on.

No old rule runs again. A new number changes, by the difference, only what its step fed. Where the outcome
would have been another, the card says so and offers it. Pressing that button takes back what came of the old
outcome, and raises the event that the rule named for the new one.
"""

import re
from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from wildbond.rules.common import wounds
from wildbond.rules.common.attacks import hits
from wildbond.runtime.events import Correction, Halved, PastRoll, Verdict
from wildbond.runtime.kept_dice import in_mode, mode_named
from wildbond.runtime.kind import KINDS
from wildbond.runtime.lines import Term, line
from wildbond.runtime.ruling import Refused, Ruling
from wildbond_protocol.answers import HpChanged, Rolled
from wildbond_protocol.cards import Button
from wildbond_protocol.commands import Damage, Heal
from wildbond_protocol.events import Revise, Undo
from wildbond_protocol.facts import Vitals
from wildbond_protocol.questions import Question, RollAttack, RollDamage, RollDeathSave, RollDice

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


def changes_a_number(order: Revise) -> bool:
    return order.action in ("type", "reroll") or mode_named(order) is not None


def correct(ruling: Ruling, event: Correction) -> None:
    card, order, roll = ruling.card, event.order, event.rolls.get(event.order.step)
    card.private = event.private
    card.begin("correction")
    if roll is None:
        raise Refused(line("correction.taken-back"))
    possible, what = possible_totals(roll.question), Term(f"roll-{order.step.partition('#')[0]}")
    if order.action == "type" and order.value not in possible and order.value != roll.total:
        raise Refused(
            line("correction.impossible", what=what, value=order.value, low=possible[0], high=possible[-1])
        )
    card.lines.append(event.title)
    if changes_a_number(order):
        _change_number(ruling, event, roll, what)
    elif isinstance(roll.stake, Verdict) and order.action != "retarget":
        _change_outcome(ruling, order, roll.stake, passed=order.action != "fail")
    else:
        _leave(ruling, order)


def _leave(ruling: Ruling, order: Revise) -> None:
    """A target, a route or a direction cannot be changed by a difference."""
    ruling.card.tell_gm("correction.moved-on")
    ruling.card.buttons.append(Button(line("button.undo-that"), Undo(order.ruling)))


def _change_number(ruling: Ruling, event: Correction, roll: PastRoll, what: Term) -> None:
    card, order, stake = ruling.card, event.order, roll.stake
    question = roll.question
    if (mode := mode_named(order)) and isinstance(question, RollAttack | RollDice):
        question = in_mode(question, mode)
        card.say("attack.mode-ruled", mode=Term(f"mode-{mode}"))
    new = Rolled(order.value) if order.action == "type" else question and ruling.ask("again", question)
    if not isinstance(new, Rolled):
        card.tell_gm("undo.cancelled")
        return
    if new.total == roll.total:
        card.say("correction.same", what=what, value=new.total)
        return
    card.undoable, owed = True, {}
    ruling.recall("total", int, lambda: new.total)
    before = Term("no-roll") if roll.total is None else roll.total
    card.say("correction.number", what=what, before=before, after=new.total)
    own = [kind.corrections[type(stake)] for kind in KINDS.values() if type(stake) in kind.corrections]
    if isinstance(stake, Verdict):
        _judge_again(ruling, order, roll, stake, new)
    elif own and roll.total is not None:
        owed = {"": own[0](ruling, event, stake, roll.total, new.total, roll.owed.get("", 0))}
    elif roll.hits and roll.rolled and roll.total is not None:
        owed = dict(_change_hit_points(ruling, roll, roll.rolled.total, roll.total, new.total))
    else:
        _leave(ruling, order)
    ruling.recall("owed", dict[str, int], lambda: owed)


def _judge_again(ruling: Ruling, order: Revise, roll: PastRoll, verdict: Verdict, new: Rolled) -> None:
    passed = verdict.dc is not None and new.total >= verdict.dc
    if isinstance(roll.question, RollAttack | RollDice):
        passed = hits(new, verdict.dc)
        if passed and verdict.passed and roll.rolled and roll.rolled.critical != new.critical:
            ruling.card.tell_gm("correction.critical")
    elif isinstance(roll.question, RollDeathSave) and {roll.total, new.total} & {1, 20}:
        ruling.card.tell_gm("correction.natural")
    if passed == verdict.passed:
        ruling.card.tell_gm("correction.same-outcome")
    else:
        ruling.card.tell_gm("correction.other-outcome", outcome=Term(f"now-{_outcome(verdict, passed)}"))
        _offer_outcome(ruling, order, verdict, passed)


def _outcome(verdict: Verdict, passed: bool) -> str:
    return f"{verdict.what}-{'passed' if passed else 'failed'}"


def _offer_outcome(ruling: Ruling, order: Revise, verdict: Verdict, passed: bool) -> None:
    label = line(f"button.now-{_outcome(verdict, passed)}")
    if verdict.only_offered and verdict.on_fail and not passed:
        ruling.offer(label, verdict.on_fail)
    else:
        ruling.card.buttons.append(
            Button(label, replace(order, action="pass" if passed else "fail", value=0))
        )


def _change_outcome(ruling: Ruling, order: Revise, verdict: Verdict, passed: bool) -> None:
    if passed == verdict.passed:
        ruling.card.tell_gm("correction.already")
        return
    ruling.card.say("correction.ruled", outcome=Term(f"now-{_outcome(verdict, passed)}"))
    if verdict.only_offered and not passed:
        ruling.card.tell_gm("correction.moves-nothing")
        _offer_outcome(ruling, order, verdict, passed)
    elif plan := ruling.plan(order.ruling, order.step):
        ruling.take_back(plan)
        if then := verdict.on_pass if passed else verdict.on_fail:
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


def _change_hit_points(
    ruling: Ruling, roll: PastRoll, rolled: int, so_far: int, total: int
) -> Iterator[tuple[str, int]]:
    """Yields each target, with the hit points that did not fit."""
    halved = roll.stake if isinstance(roll.stake, Halved) else None
    for command, was in roll.hits:
        if actor := ruling.now.actors.get(command.actor):
            share = 2 if halved and (actor.uuid in halved.actors or not halved.actors) else 1
            more = (each // share - rolled // share for each in (total, so_far))
            new, old = (_would_leave(command, was, each, actor.max_hp) for each in more)
            by, name = wounds.difference((new, old)), ruling.now.name(actor.uuid)
            by = replace(by, hp=by.hp + roll.owed.get(actor.uuid, 0))
            if by == Vitals(0):
                ruling.card.tell_gm("correction.no-difference", name=name)
            yield actor.uuid, wounds.shift_vitals(ruling, actor.uuid, by)
            if old.hp == 0 < new.hp:
                ruling.card.tell_gm("correction.fall-stays", name=name)
            elif isinstance(command, Damage) and "concentrating" in actor.statuses:
                ruling.card.tell_gm("correction.save-stays", name=name)
            wounds.follow_up(ruling, actor.uuid)
