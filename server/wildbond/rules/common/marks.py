"""C7 and S8: putting on a target what stays there, with its icon and its time."""

from collections.abc import Sequence

from msgspec.structs import replace

from wildbond.rules.common import buffs, saves
from wildbond.rules.common.harm import is_bonded
from wildbond.runtime.deeds import Deed, Mark
from wildbond.runtime.events import EffectLanded, Source
from wildbond.runtime.lines import Term, line
from wildbond.runtime.ruling import Ruling
from wildbond_protocol.events import ConditionChanged
from wildbond_protocol.facts import ActiveEffect
from wildbond_protocol.ledger import Buff

MAX_OFFERS = 6


def leave(ruling: Ruling, source: Source, deed: Deed, target: str) -> None:
    """The deed's marks, unless its damage has killed the target."""
    actor = ruling.now.actors.get(target)
    if actor is None or (deed.amount and ruling.now.is_dead(actor)):
        return
    put(ruling, source, deed.marks, target)
    for mark in deed.offered[:MAX_OFFERS]:
        label = line("button.impose", name=ruling.now.name(target), what=words_for(mark))
        ruling.offer(label, EffectLanded(source, None, target, deed=Deed(marks=(mark,))))


def put(ruling: Ruling, source: Source, marks: Sequence[Mark], target: str) -> None:
    for mark in marks:
        if mark.kind == "imposed":
            _impose(ruling, source, mark, target)
            continue
        name, buff = ruling.now.name(target), _buff(ruling, source, target)
        if mark.kind == "aid":
            buffs.grant(ruling, replace(buff, actor=source.character, kind="advantage", against=target))
            ruling.card.say(
                "effect.aid", source=source.name, name=ruling.now.name(source.character), foe=name
            )
        else:
            buffs.grant(ruling, replace(buff, kind=mark.kind, amount=mark.amount, summon=mark.summon))
            ruling.card.say(f"effect.{mark.kind}", source=source.name, name=name, amount=f"{mark.amount:+}")


def words_for(mark: Mark) -> str | Term:
    return mark.name or Term(mark.conditions[0] if mark.conditions else "outcome-condition")


def _buff(ruling: Ruling, source: Source, target: str) -> Buff:
    now, character = ruling.now, source.character
    turn, time = now.latest_turn(character), now.facts.time
    return Buff(ruling.new_id("boon"), target, "imposed", source.name, character, granted=turn, clock=time)


def _impose(ruling: Ruling, source: Source, mark: Mark, target: str) -> None:
    """One with a time is an effect of its own, so that its end leaves the same condition from elsewhere."""
    card, name = ruling.card, ruling.now.name(target)
    # dnd5e keeps exhaustion's levels in one effect.
    if mark.effect is None and (mark.rounds is None or "exhaustion" in mark.conditions):
        for condition in mark.conditions:
            saves.impose(ruling, target, condition, source.name, by_summon=source.by_summon)
        if mark.rounds:
            card.tell_gm("rider.lasts")
        return
    immunities = ruling.actor(target).immunities
    for condition in filter(immunities.__contains__, mark.conditions):
        card.say("attack.immune", name=name, condition=Term(condition))
    conditions = tuple(each for each in mark.conditions if each not in immunities)
    if mark.conditions and not conditions:
        return
    buff = replace(_buff(ruling, source, target), rounds=mark.rounds, name=mark.name, conditions=conditions)
    design = ruling.now.design(source.design)
    origin = ruling.now.actor_of(design) if design else None
    icon = ActiveEffect(buff.id, "imposed", source.name, mark.effect, conditions=conditions, origin=origin)
    buffs.grant(ruling, buff, icon)
    for condition in conditions:
        card.say("effect.condition", name=name, source=source.name, condition=Term(condition))
    if not conditions:
        card.say("effect.applied", name=name, source=source.name, effect=mark.name)
    card.lines.append(buffs.lasts(mark.rounds))
    if conditions and is_bonded(ruling.now, target):
        ruling.follow(ConditionChanged(target), by_summon=source.by_summon)
