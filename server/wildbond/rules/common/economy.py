"""G1: a character's one action and one bonus action."""

from typing import Literal

from wildbond.runtime.lines import Term, gm_line, line
from wildbond.runtime.questions import choose, options
from wildbond.runtime.ruling import Cancelled, Ruling
from wildbond.runtime.situation import Situation, turn_of
from wildbond_protocol.cards import Line
from wildbond_protocol.ledger import Spent
from wildbond_protocol.questions import Choose

Price = Literal["action", "bonus"]


def _spent_this_turn(now: Situation, character: str) -> Spent | None:
    """None outside combat, where nothing is counted."""
    combat = now.combat_of(character)
    if combat is None:
        return None
    spent = now.entry(Spent, character)
    # T6: stepping the tracker back a round gives nothing back.
    if (
        spent
        and spent.turn.combat == combat.id
        and (spent.turn == turn_of(combat) or spent.turn.round > combat.round)
    ):
        return spent
    return Spent(character, turn_of(combat))


def _is_their_turn(now: Situation, character: str) -> bool:
    combat = now.combat_of(character)
    return combat is not None and any(row.id == combat.row and row.actor == character for row in combat.rows)


def obstacle(now: Situation, character: str, price: Price) -> Line | None:
    """Why the character cannot pay this now."""
    name, spent = now.name(character), _spent_this_turn(now, character)
    if now.is_incapacitated(now.actors[character]):
        return line("refused.incapacitated", name=name)
    if spent is None:
        return None
    if not _is_their_turn(now, character):
        return line("refused.not-their-turn", name=name)
    return line(f"refused.no-{price}", name=name) if getattr(spent, price) else None


def require(ruling: Ruling, character: str, price: Price) -> None:
    """Where the GM allows a refusal from an earlier turn, they are told first that this turn pays for it."""
    ruling.forbid(obstacle(ruling.now, ruling.actor(character).uuid, price))
    if ruling.options.late and _is_their_turn(ruling.now, character):
        prompt = gm_line("allowed.ask-price", name=ruling.now.name(character), price=Term(price))
        ruling.card.lines.append(prompt)
        if choose(ruling, Choose("confirm", gm_line("allowed.ask"), options("go", "cancel"))) != "go":
            raise Cancelled


def spend(ruling: Ruling, character: str, price: Price) -> None:
    spent = _spent_this_turn(ruling.now, character)
    if spent and _is_their_turn(ruling.now, character):
        action, bonus = spent.action or price == "action", spent.bonus or price == "bonus"
        ruling.record(Spent(character, spent.turn, action, bonus))


def given_back(now: Situation, before: Spent | None, after: Spent | None) -> Spent | None:
    """G3: what the character has spent in this turn, without what went from `before` to `after`."""
    changed = after or before
    spent = _spent_this_turn(now, changed.actor) if changed else None
    if spent is None:
        return None
    was, became = (
        (e.action, e.bonus) if e and e.turn == spent.turn else (False, False) for e in (before, after)
    )
    flags = zip((spent.action, spent.bonus), was, became, strict=True)
    left = [found if old == new else old for found, old, new in flags]
    return Spent(spent.actor, spent.turn, *left) if any(left) else None
