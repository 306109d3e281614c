"""Advantage, disadvantage and AC bonuses that outlast the ruling which grants them (C7, S8)."""

from collections.abc import Sequence
from operator import attrgetter

from wildbond.runtime.events import BoonsLapsed
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Situation
from wildbond_protocol.commands import AddEffect, RemoveEffect
from wildbond_protocol.facts import ActiveEffect
from wildbond_protocol.ledger import Boon, Turn

ROUND_SECONDS = 6
# Outside combat, "until the next turn ends" is what is left of this round and the next.
LAPSE_SECONDS = 2 * ROUND_SECONDS


def grant(ruling: Ruling, boon: Boon) -> None:
    """A second one from the same source renews the first, and does not stack with it."""
    origin = attrgetter("actor", "kind", "source", "character", "summon")
    take_away(ruling, [other for other in ruling.now.entries(Boon) if origin(other) == origin(boon)])
    ruling.record(boon)
    if boon.kind == "armor":
        ruling.do(AddEffect(boon.actor, ActiveEffect(boon.id, "armor", boon.source, amount=boon.amount)))


def take_away(ruling: Ruling, boons: Sequence[Boon]) -> None:
    for boon in boons:
        if boon.kind == "armor" and boon.actor in ruling.now.actors:
            ruling.do(RemoveEffect(boon.actor, boon.id))
    if boons:
        ruling.record(drop=tuple(boons))


def d20_of(now: Situation, attacker: str) -> str:
    """The die of an attack that dnd5e does not roll, and which no standing order therefore joins."""
    kinds = {boon.kind for boon in now.entries(Boon) if boon.actor == attacker}
    return {1: "2d20kh", 0: "1d20", -1: "2d20kl"}[("advantage" in kinds) - ("disadvantage" in kinds)]


def use_up(ruling: Ruling, attacker: str) -> None:
    take_away(ruling, [b for b in ruling.now.entries(Boon) if b.actor == attacker and b.kind != "armor"])


def timed(now: Situation, character: str) -> list[Boon]:
    return [boon for boon in now.entries(Boon) if boon.character == character and boon.summon is None]


def lapse_with_turn(ruling: Ruling, character: str, ended: Turn) -> None:
    take_away(ruling, [boon for boon in timed(ruling.now, character) if boon.granted != ended])


def overdue(now: Situation, character: str) -> list[Boon]:
    """Those whose character will have no next turn: the combat is over, or the time is up outside one."""
    if now.combat_of(character):
        return []
    return [
        boon
        for boon in timed(now, character)
        if boon.granted or character not in now.actors or now.facts.time - boon.clock >= LAPSE_SECONDS
    ]


def lapsed(ruling: Ruling, event: BoonsLapsed) -> None:
    take_away(ruling, overdue(ruling.now, event.character))
