"""C4, C8, C9 and C10: a commanded companion's numbers, all derived from its handler."""

from typing import get_args

from msgspec.structs import replace

from wildbond.runtime.events import NumbersChanged
from wildbond.runtime.lines import Term, line
from wildbond.runtime.ruling import Ruling, Stopped
from wildbond.runtime.situation import Situation, details, own_max_hp
from wildbond_protocol.answers import Failed
from wildbond_protocol.cards import Line
from wildbond_protocol.commands import Build
from wildbond_protocol.designs import AbilityKind, CommandedDesign, Score
from wildbond_protocol.facts import Actor, Sheet, Speeds
from wildbond_protocol.ledger import Fielded

SCORES: tuple[Score, ...] = get_args(Score)
STARTING_SLOTS = 3
BASE_AC = 10
BASE_SPEED = 30
RIDDEN_SPEED = 40


def slots(design: CommandedDesign) -> int:
    return STARTING_SLOTS + design.upgrades


def has(design: CommandedDesign, kind: AbilityKind) -> bool:
    return any(ability.kind == kind for ability in design.abilities)


def spell_ability(design: CommandedDesign, handler: Actor) -> Score | None:
    return details(handler).spell_ability or design.spell_ability


def _modifier(design: CommandedDesign, handler: Actor) -> int:
    ability = spell_ability(design, handler)
    return (details(handler).scores[SCORES.index(ability)] - 10) // 2 if ability else 0


def _ridden_speed(design: CommandedDesign, handler: Actor) -> float:
    return max(RIDDEN_SPEED, 2 * handler.speeds.walk) if has(design, "ride") else RIDDEN_SPEED


def _speed(design: CommandedDesign, kind: AbilityKind, walking: float) -> float:
    stated = (ability.speed for ability in design.abilities if ability.kind == kind)
    return max((walking if speed is None else speed for speed in stated), default=0)


def sheet(now: Situation, design: CommandedDesign) -> Sheet:
    handler, fielded = now.actors[design.handler], now.entry(Fielded, design.companion)
    speed = _ridden_speed(design, handler) if fielded and fielded.ridden_at else BASE_SPEED
    return Sheet(
        scores=design.own_scores
        or tuple(details(handler).scores[SCORES.index(s)] for s in design.arrangement),
        max_hp=max(1, own_max_hp(handler) + _modifier(design, handler)),
        ac=max((ability.ac for ability in design.abilities if ability.kind == "armor"), default=BASE_AC),
        speeds=Speeds(
            walk=speed,
            fly=_speed(design, "fly", speed),
            swim=_speed(design, "swim", speed),
            climb=_speed(design, "climb", speed),
        ),
    )


def working(now: Situation, design: CommandedDesign) -> list[Line]:
    handler, derived = now.actors[design.handler], sheet(now, design)
    armor = next((a.name for a in design.abilities if a.kind == "armor" and a.ac == derived.ac), None)
    return [
        line(
            "numbers.hp",
            hp=derived.max_hp,
            handler=handler.name,
            base=own_max_hp(handler),
            modifier=f"{_modifier(design, handler):+}",
            ability=Term(spell_ability(design, handler) or "no-ability"),
        ),
        line("numbers.ac-armor", ac=derived.ac, ability=armor)
        if armor
        else line("numbers.ac", ac=derived.ac),
        line(
            "numbers.speed-ride" if has(design, "ride") else "numbers.speed",
            speed=BASE_SPEED,
            ridden=round(_ridden_speed(design, handler)),
        ),
        line("numbers.scores", **dict(zip(SCORES, derived.scores, strict=True))),
    ]


def _wounds_kept(now: Situation, companion: str, max_hp: int) -> int:
    """A change of maximum neither fells a companion nor raises one."""
    actor = now.actors.get(companion)
    stored = details(actor).sheet if actor else None
    if actor is None or stored is None:
        return max_hp
    growth = max_hp - (now.last_seen(companion).max_hp or stored.max_hp)
    with_effects = max_hp + actor.max_hp - stored.max_hp
    return max(1, min(with_effects, actor.vitals.hp + growth)) if actor.vitals.hp > 0 else 0


def build(ruling: Ruling, design: CommandedDesign) -> None:
    """Write its numbers. Undo need not reverse this, as they follow whatever it restores."""
    now = ruling.now
    derived = sheet(now, design)
    hp = _wounds_kept(now, design.companion, derived.max_hp)
    ruling.do(Build(design, derived, hp, now.side(design)), not_undoable=True)
    ruling.record(replace(ruling.now.last_seen(design.companion), max_hp=derived.max_hp), not_undoable=True)


def is_outdated(now: Situation, design: CommandedDesign) -> bool:
    """Its wounds cannot be read while it has another form, so its numbers wait."""
    actor = now.actors.get(design.companion)
    if actor is None or actor.transformed or design.handler not in now.actors:
        return False
    return details(actor).sheet != sheet(now, design)


def refresh(ruling: Ruling, design: CommandedDesign) -> None:
    """Bring the numbers up to date, and read them back: Foundry can drop a write without a word."""
    if not is_outdated(ruling.now, design):
        return
    before, derived = details(ruling.actor(design.companion)).sheet, sheet(ruling.now, design)
    ruling.card.begin("commanded", design.name, design.companion)
    build(ruling, design)
    if details(ruling.actor(design.companion)).sheet != derived:
        ruling.card.tell_gm("numbers.not-written", name=design.name, hp=derived.max_hp, ac=derived.ac)
        raise Stopped(Failed("refused"))
    if before and before.max_hp != derived.max_hp:
        ruling.card.say("numbers.follows", name=design.name, before=before.max_hp, after=derived.max_hp)


def numbers_changed(ruling: Ruling, event: NumbersChanged) -> None:
    if design := ruling.now.entry(CommandedDesign, event.companion):
        refresh(ruling, design)
