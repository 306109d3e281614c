"""What outlasts the ruling that grants or imposes it, and when that ends (C7, S8)."""

from collections.abc import Sequence
from operator import attrgetter

from msgspec.structs import replace

from wildbond.rules.common.harm import is_bonded
from wildbond.runtime.events import BuffsLapsed, TurnEnded
from wildbond.runtime.lines import Term, line
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Situation, is_ahead
from wildbond_protocol.cards import Line
from wildbond_protocol.commands import AddEffect, RemoveEffect
from wildbond_protocol.events import ConditionChanged, Rested
from wildbond_protocol.facts import ActiveEffect
from wildbond_protocol.ledger import Buff, Turn, entry_key, subject_in

ROUND_SECONDS = 6
# Outside combat, "until the next turn ends" is what is left of this round and the next.
LAPSE_SECONDS = 2 * ROUND_SECONDS
MINUTE, HOUR = 10, 600
ROUNDS_OF_REST = {"short": HOUR, "long": 8 * HOUR}
EDGES = ("advantage", "disadvantage")
# An older tab can show only an AC bonus.
FIRST_PROTOCOL = 2


def grant(ruling: Ruling, buff: Buff, icon: ActiveEffect | None = None) -> None:
    """A second one from the same source renews the first, and does not stack with it."""
    origin = attrgetter("actor", "kind", "source", "character", "summon", "against", "name", "conditions")
    take_away(ruling, [other for other in ruling.now.entries(Buff) if origin(other) == origin(buff)])
    icon = icon or ActiveEffect(buff.id, buff.kind, buff.source, amount=buff.amount)
    if buff.kind != "armor" and ruling.now.facts.protocol >= FIRST_PROTOCOL:
        # First, as an entry without its icon is taken for one that somebody has removed.
        ruling.do(AddEffect(buff.actor, icon))
        buff = replace(buff, shown=True)
    ruling.record(buff)
    if buff.kind == "armor":
        ruling.do(AddEffect(buff.actor, icon))


def take_away(ruling: Ruling, buffs: Sequence[Buff]) -> None:
    for buff in buffs:
        if (buff.shown or buff.kind == "armor") and buff.actor in ruling.now.actors:
            ruling.do(RemoveEffect(buff.actor, buff.id))
    if buffs:
        ruling.record(drop=tuple(buffs))


def lasts(rounds: int | None) -> Line:
    if rounds is None:
        return line("lasts.until-removed")
    size, unit = next(it for it in ((HOUR, "hour"), (MINUTE, "minute"), (1, "round")) if rounds % it[0] == 0)
    count = rounds // size
    return line("lasts.for", count=count, unit=Term(unit if count == 1 else f"{unit}s"))


def d20_of(now: Situation, attacker: str) -> str:
    """The die of an attack that dnd5e does not roll, and which no standing order therefore joins."""
    kinds = {buff.kind for buff in now.entries(Buff) if buff.actor == attacker}
    return {1: "2d20kh", 0: "1d20", -1: "2d20kl"}[("advantage" in kinds) - ("disadvantage" in kinds)]


def use_up(ruling: Ruling, attacker: str, target: str | None) -> None:
    its = (buff for buff in ruling.now.entries(Buff) if buff.actor == attacker and buff.kind in EDGES)
    take_away(ruling, [buff for buff in its if buff.against in (None, target)])


def timed(now: Situation, character: str) -> list[Buff]:
    """Those that lapse as a turn of this character ends."""
    own = (buff for buff in now.entries(Buff) if buff.character == character)
    return [buff for buff in own if buff.summon is None and buff.kind != "imposed"]


def lapse_with_turn(ruling: Ruling, ended: TurnEnded) -> None:
    if ended.own:
        take_away(ruling, [buff for buff in timed(ruling.now, ended.character) if buff.granted != ended.turn])


def _has_run_out(now: Situation, buff: Buff, rounds: int) -> bool:
    """Few tables move the clock after a fight, so what lasts a minute or less ends with its combat."""
    granted, turn = buff.granted, now.latest_turn(buff.character)
    combat = now.combat(turn.combat) if turn else None
    if granted and rounds <= MINUTE and now.combat(granted.combat) is None:
        return True
    by_the_clock = int((now.facts.time - buff.clock) // ROUND_SECONDS)
    if turn is None or combat is None:
        return by_the_clock >= rounds
    is_its_combat = granted is not None and granted.combat == combat.id
    passed = turn.round - granted.round if granted and is_its_combat else max(by_the_clock, turn.round - 1)
    row = next(row.id for row in combat.rows if row.actor == buff.character)
    is_still_to_come = is_ahead(combat, Turn(combat.id, turn.round, row), of=turn)
    return passed - is_still_to_come >= rounds


def _is_removed(now: Situation, buff: Buff) -> bool:
    actor = now.actors.get(buff.actor)
    return actor is None or (buff.shown and all(effect.id != buff.id for effect in actor.effects))


def overdue(now: Situation, character: str) -> list[Buff]:
    """Those whose time is up, whose actor, icon or summon is gone, or whose character has no next turn."""
    here = {subject_in(entry_key(design)) for design in now.designs() if now.presence(design)}
    resting = now.combat_of(character) is None

    def is_over(buff: Buff) -> bool:
        if _is_removed(now, buff):
            return True
        if buff.summon:
            return buff.summon not in here
        if buff.kind == "imposed":
            return buff.rounds is not None and _has_run_out(now, buff, buff.rounds)
        timed_out = character not in now.actors or now.facts.time - buff.clock >= LAPSE_SECONDS
        return resting and (buff.granted is not None or timed_out)

    return [buff for buff in now.entries(Buff) if buff.character == character and is_over(buff)]


def lapsed(ruling: Ruling, event: BuffsLapsed) -> None:
    now, over = ruling.now, overdue(ruling.now, event.character)
    ending = [buff for buff in over if buff.kind == "imposed" and not _is_removed(now, buff)]
    # Neither is undone, or it would end again at once. So an undo gives one more round.
    turn, time = now.latest_turn(event.character), now.facts.time
    renewed = (replace(buff, granted=turn, clock=time, rounds=1) for buff in ending)
    ruling.record(*renewed, not_undoable=True)
    take_away(ruling, [buff for buff in over if buff not in ending])
    _end(ruling, ending)


def end_with_rest(ruling: Ruling, event: Rested) -> None:
    """A rest takes its time, whether or not the table moves the clock for it."""
    theirs = (buff for buff in ruling.now.entries(Buff) if event.actor in (buff.character, buff.actor))
    over = [it for it in theirs if it.rounds and it.rounds <= ROUNDS_OF_REST[event.kind]]
    _end(ruling, over)
    take_away(ruling, timed(ruling.now, event.actor))


def _end(ruling: Ruling, ending: Sequence[Buff]) -> None:
    take_away(ruling, ending)
    for buff in ending:
        name = ruling.now.name(buff.actor)
        ruling.card.begin("effect", buff.source, buff.character)
        what = Term(buff.conditions[0]) if len(buff.conditions) == 1 else buff.name
        ruling.card.say("lasts.over", source=buff.source, name=name, what=what)
        if buff.conditions and is_bonded(ruling.now, buff.actor):
            ruling.follow(ConditionChanged(buff.actor))
