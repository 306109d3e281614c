"""C5 and C7: spending an item's uses, and getting them back. dnd5e holds the count, on the item."""

from collections.abc import Iterable, Iterator
from typing import Literal

from wildbond.runtime.lines import Term, line
from wildbond.runtime.questions import roll
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Situation, details
from wildbond_protocol.cards import Line
from wildbond_protocol.commands import SetUses
from wildbond_protocol.items import ItemFacts, Uses
from wildbond_protocol.questions import RollDice


def left(uses: Uses) -> int:
    return max(0, uses.most - uses.spent)


def counted_in(items: Iterable[ItemFacts]) -> Iterator[tuple[str, Uses]]:
    """Each count, with its item's name."""
    for item in items:
        yield from ((item.name, it) for it in (item.uses, *(each.uses for each in item.activities)) if it)


def spent_of(now: Situation, actor: str, summon: str | None = None) -> list[tuple[str, Uses]]:
    """What is not at its most on a companion's sheet, or on a caster's for this summon."""
    items = details(now.actors[actor]).written if actor in now.actors else ()
    return [(name, it) for name, it in counted_in(i for i in items if i.summon == summon) if it.spent]


def run_out(name: str, uses: Uses | None) -> Line | None:
    if uses is None or left(uses):
        return None
    if uses.recharge:
        return line("refused.not-recharged", ability=name, face=uses.recharge)
    return line("refused.no-uses", ability=name, when=Term(f"back-{uses.rest or 'never'}"))


def spend(ruling: Ruling, actor: str, uses: Uses | None) -> None:
    if uses and left(uses):
        ruling.do(SetUses(actor, uses.id, uses.spent + 1))
        ruling.card.say("uses.left", left=left(uses) - 1, most=uses.most)


def recharge(ruling: Ruling, actor: str, summon: str | None = None) -> None:
    for name, uses in spent_of(ruling.now, actor, summon):
        if uses.recharge and uses.recharge > 1:
            face = roll(ruling, "recharge", RollDice("recharge", actor, "1d6")).total
            key = "uses.recharges" if face >= uses.recharge else "uses.stays-spent"
            ruling.card.say(key, ability=name, face=face, needed=uses.recharge)
            if face >= uses.recharge:
                ruling.do(SetUses(actor, uses.id, 0))
        elif uses.recharge:
            _restore(ruling, actor, name, uses)


def start_charged(ruling: Ruling, caster: str, summon: str) -> None:
    """A summon rolls to recharge only while it is here."""
    for name, uses in spent_of(ruling.now, caster, summon):
        if uses.recharge:
            _restore(ruling, caster, name, uses)


def restored_by(now: Situation, actor: str, rest: Literal["short", "long"]) -> list[tuple[str, Uses]]:
    """As in 5e, any rest also restores what recharges."""
    return [(name, it) for name, it in spent_of(now, actor) if it.recharge or it.rest in ("short", rest)]


def rest(ruling: Ruling, actor: str, kind: Literal["short", "long"]) -> None:
    for name, uses in restored_by(ruling.now, actor, kind):
        _restore(ruling, actor, name, uses)


def _restore(ruling: Ruling, actor: str, name: str, uses: Uses) -> None:
    ruling.do(SetUses(actor, uses.id, 0))
    ruling.card.say("uses.restored", ability=name, most=uses.most)
