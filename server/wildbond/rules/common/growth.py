"""W15 and C11: a companion that keeps up with its character.

Its numbers are laid over its sheet as one active effect, so the stat block beneath stays as it was.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from wildbond.rules.common.arithmetic import work_out
from wildbond.rules.common.designs import at
from wildbond.runtime.events import Outgrown
from wildbond.runtime.kind import bearer_of, character_of, kind_of
from wildbond.runtime.lines import Term, line
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Situation, details
from wildbond_protocol.cards import Line
from wildbond_protocol.commands import Grow, SetVitals
from wildbond_protocol.designs import Design, Growth
from wildbond_protocol.facts import Grown

LEVELS = range(1, 21)
HIGHEST = {"hp": 10_000, "ac": 100}


def proficiency_at(level: int) -> int:
    return (level + 7) // 4


def level_of(now: Situation, design: Design) -> int:
    """An NPC with no class counts as the lowest level that has its proficiency bonus."""
    character = details(now.actors[character_of(design)])
    return character.level or max(1, 4 * character.proficiency - 7)


def _numbers(now: Situation, design: Design, growth: Growth) -> Grown:
    proficiency = details(now.actors[character_of(design)]).proficiency
    values = {"level": level_of(now, design), "prof": proficiency}

    def number(formula: str, highest: int) -> int | None:
        result = work_out(formula, values)
        return None if result is None else min(max(result, 1), highest)

    return Grown(proficiency, number(growth.hp, HIGHEST["hp"]), number(growth.ac, HIGHEST["ac"]))


def reconcile(now: Situation, design: Design) -> Iterator[Outgrown]:
    companion = now.actors.get(kind_of(design).actor(design) or "")
    if companion is None or character_of(design) not in now.actors or now.facts.protocol == 1:
        return
    if details(companion).disguised:
        return
    # dnd5e copies effects to another form, which has numbers of its own.
    growth = None if companion.transformed else kind_of(design).growth(design)
    wanted = _numbers(now, design, growth) if growth else None
    if wanted != details(companion).grown:
        yield Outgrown(companion.uuid, wanted)


def keep_up(ruling: Ruling, event: Outgrown) -> None:
    design = ruling.now.bound.get(event.companion)
    due = next(reconcile(ruling.now, design), None) if design else None
    if design is None or due is None:
        return
    _grow(ruling, due.companion, due.numbers)
    now, actor = ruling.now, ruling.actor(due.companion)
    if actor.transformed:
        return
    ruling.card.final = True
    ruling.card.begin("growth", actor.name, actor.uuid)
    ruling.card.say(
        "growth.keeps-up" if due.numbers else "growth.stops",
        name=actor.name,
        character=now.name(character_of(design)),
        hp=actor.max_hp,
        ac=actor.ac or 0,
        bonus=f"{details(actor).proficiency:+}",
    )


def shed(ruling: Ruling, design: Design) -> None:
    actor = ruling.now.actors.get(bearer_of(design))
    if actor and kind_of(design).growth(design) and details(actor).grown:
        _grow(ruling, actor.uuid, None)


def _grow(ruling: Ruling, companion: str, numbers: Grown | None) -> None:
    """Wounds are kept, and a new maximum neither fells it nor raises it. Undo has nothing to reverse."""
    before = ruling.actor(companion)
    ruling.do(Grow(companion, numbers), not_undoable=True)
    after, seen = ruling.actor(companion), ruling.now.last_seen(companion)
    sets_hp = [bool(each and each.max_hp) for each in (details(before).grown, numbers)]
    if after.transformed or not any(sets_hp):
        return
    # An effect that somebody deleted comes back with the maximum that it had, which must not heal.
    was = before.max_hp if sets_hp[0] else seen.max_hp or before.max_hp
    ruling.record(replace(seen, max_hp=after.max_hp if sets_hp[1] else None), not_undoable=True)
    if after.max_hp != was and before.vitals.hp > 0:
        hp = max(1, min(after.max_hp, before.vitals.hp + after.max_hp - was))
        ruling.do(SetVitals(companion, replace(after.vitals, hp=hp)), not_undoable=True)


def describe(now: Situation, design: Design) -> Iterator[Line]:
    if growth := kind_of(design).growth(design):
        numbers, level = _numbers(now, design, growth), level_of(now, design)
        yield line("growth.proficiency", character=now.name(character_of(design)))
        if numbers.max_hp:
            yield line("growth.hp", hp=numbers.max_hp, level=level)
        if numbers.ac:
            yield line("growth.ac", ac=numbers.ac, level=level)


def problems(growth: Growth) -> Iterator[Line]:
    for field, formula in (("hp", growth.hp), ("ac", growth.ac)):
        for level in LEVELS if formula.strip() else ():
            result = work_out(formula, {"level": level, "prof": proficiency_at(level)})
            if result is None or not 1 <= result <= HIGHEST[field]:
                key = "growth.bad-formula" if result is None else "growth.out-of-range"
                what = Term(f"growth-{field}")
                yield at(f"growth.{field}", line(key, what=what, level=level, highest=HIGHEST[field]))
                break
