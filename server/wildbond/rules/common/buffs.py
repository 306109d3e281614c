"""Advantage, disadvantage and AC bonuses that outlast the ruling which grants them (C7, S8)."""

from collections.abc import Sequence
from operator import attrgetter

from wildbond.runtime.events import BuffsLapsed, TurnEnded
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Situation
from wildbond_protocol.commands import AddEffect, RemoveEffect
from wildbond_protocol.facts import ActiveEffect
from wildbond_protocol.ledger import Buff, entry_key, subject_in

ROUND_SECONDS = 6
# Outside combat, "until the next turn ends" is what is left of this round and the next.
LAPSE_SECONDS = 2 * ROUND_SECONDS


def grant(ruling: Ruling, buff: Buff) -> None:
    """A second one from the same source renews the first, and does not stack with it."""
    origin = attrgetter("actor", "kind", "source", "character", "summon")
    take_away(ruling, [other for other in ruling.now.entries(Buff) if origin(other) == origin(buff)])
    ruling.record(buff)
    if buff.kind == "armor":
        ruling.do(AddEffect(buff.actor, ActiveEffect(buff.id, "armor", buff.source, amount=buff.amount)))


def take_away(ruling: Ruling, buffs: Sequence[Buff]) -> None:
    for buff in buffs:
        if buff.kind == "armor" and buff.actor in ruling.now.actors:
            ruling.do(RemoveEffect(buff.actor, buff.id))
    if buffs:
        ruling.record(drop=tuple(buffs))


def d20_of(now: Situation, attacker: str) -> str:
    """The die of an attack that dnd5e does not roll, and which no standing order therefore joins."""
    kinds = {buff.kind for buff in now.entries(Buff) if buff.actor == attacker}
    return {1: "2d20kh", 0: "1d20", -1: "2d20kl"}[("advantage" in kinds) - ("disadvantage" in kinds)]


def use_up(ruling: Ruling, attacker: str) -> None:
    take_away(ruling, [b for b in ruling.now.entries(Buff) if b.actor == attacker and b.kind != "armor"])


def timed(now: Situation, character: str) -> list[Buff]:
    return [buff for buff in now.entries(Buff) if buff.character == character and buff.summon is None]


def lapse_with_turn(ruling: Ruling, ended: TurnEnded) -> None:
    if ended.own:
        take_away(ruling, [buff for buff in timed(ruling.now, ended.character) if buff.granted != ended.turn])


def overdue(now: Situation, character: str) -> list[Buff]:
    """Those whose actor or summon is gone, or whose character will have no next turn to end them."""
    here = {subject_in(entry_key(design)) for design in now.designs() if now.presence(design)}
    resting = now.combat_of(character) is None

    def is_over(buff: Buff) -> bool:
        if buff.summon or buff.actor not in now.actors:
            return buff.summon not in here or buff.actor not in now.actors
        timed_out = character not in now.actors or now.facts.time - buff.clock >= LAPSE_SECONDS
        return resting and (buff.granted is not None or timed_out)

    return [buff for buff in now.entries(Buff) if buff.character == character and is_over(buff)]


def lapsed(ruling: Ruling, event: BuffsLapsed) -> None:
    take_away(ruling, overdue(ruling.now, event.character))
