"""C7 and S8: what a dnd5e item does as an ability or an effect, and what of it is left to the GM."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from wildbond.rules.common import buffs, deeds, item_text, marks, uses
from wildbond.rules.common.senses import ADJACENT
from wildbond.runtime.deeds import Amount, Deed, Mark
from wildbond.runtime.events import Source
from wildbond.runtime.lines import Term, gm_line, line
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Situation, details
from wildbond_protocol.cards import Line
from wildbond_protocol.commands import PostItem
from wildbond_protocol.designs import Area
from wildbond_protocol.items import Activity, ItemEffect, ItemFacts, Uses

RESOLVED_KINDS = ("attack", "save", "damage", "heal", "utility")
OWN_TURN = ("action", "bonus")
LONG_CASTING = ("minute", "hour", "day")
HARMLESS = frozenset({"dodging", "flying", "hiding", "hovering", "invisible"})


class Use(NamedTuple):
    """How an item is used. With no `deed`, it is posted for the GM. `targets` is 0 for its user alone.

    An area catches `only` allies or enemies, if that is given. `notes` tell the GM what the deed leaves out.
    """

    deed: Deed | None
    range: float = 0
    area: Area | None = None
    targets: int = 0
    only: Literal["ally", "enemy"] | None = None
    helpful: bool = False
    uses: Uses | None = None
    notes: tuple[Line, ...] = ()


def written_on(now: Situation, actor: str) -> Sequence[ItemFacts]:
    return details(now.actors[actor]).written if actor in now.actors else ()


def main_activity(item: ItemFacts) -> Activity | None:
    """The one that a player would press. Of equals it is an attack, as the others then follow its hit."""

    def rank(activity: Activity) -> tuple[bool, ...]:
        is_aside = activity.kind in ("check", "forward")
        return is_aside, activity.follow_up, activity.activation not in OWN_TURN, not is_first(activity)

    def is_first(activity: Activity) -> bool:
        return activity.kind == "attack" and not item.spell

    return min(item.activities, key=rank, default=None)


def fault_in(item: ItemFacts) -> Term | None:
    activity = main_activity(item)
    fault = "data" if item.unreadable else activity.fault if activity else None
    return Term(f"fault-{fault}") if fault else None


def use_of(item: ItemFacts, actor: str, *, own_attack: bool = True, scaling: int = 0) -> Use:
    """`actor` has the item. Unless it makes its `own_attack`, that is its character's spell attack."""
    activity = main_activity(item)
    count = (activity and activity.uses) or item.uses
    deed = _deed(item, activity, actor, own_attack, scaling) if activity else None
    if activity is None or deed is None:
        return Use(None, uses=count)
    helpful = activity.kind in ("heal", "utility")
    # dnd5e's editor starts at "self", and many a creature's feature was left so.
    on_itself = activity.affects == "self" or (helpful and activity.range is None)
    # One that counts its targets picks them from its area.
    if area := None if activity.count and activity.range else activity.area:
        reach, targets = activity.range or 0, int(area.shape != "emanation")
    else:
        reach, targets = (0, 0) if on_itself else (activity.range or ADJACENT, max(1, activity.count))
    only: Literal["ally", "enemy"] | None = None
    if activity.affects in ("ally", "willing") or (activity.choice and helpful):
        only = "ally"
    elif activity.affects == "enemy" or activity.choice:
        only = "enemy"
    return Use(deed, reach, area, targets, only, helpful, count, tuple(_notes(item, activity, deed)))


def _needs_the_gm(item: ItemFacts, activity: Activity) -> bool:
    """Whether doing as its data says could well be wrong. Each case is common among dnd5e's own items."""
    kind, conditions = activity.kind, {it for effect in activity.effects for it in effect.conditions}
    is_unmeasured = activity.shape and activity.area is None
    if kind not in RESOLVED_KINDS or activity.activation in LONG_CASTING or is_unmeasured:
        return True
    if kind == "utility":
        # With no save, only its words say who gets a harmful condition, or what its area is for.
        return activity.area is not None or not conditions <= HARMLESS
    if kind != "heal" and activity.affects == "self":
        return True
    # A lasting spell's dice are mostly for later, and bare damage mostly hangs on something else.
    is_own_ward = activity.rolls == "temp-hp" and activity.range is None
    lingers = item.spell and activity.rolls and (activity.rounds or 0) > 1 and not is_own_ward
    return bool((lingers or kind == "damage") and item_text.left_to_the_gm(item.text))


def _deed(item: ItemFacts, activity: Activity, actor: str, own_attack: bool, scaling: int) -> Deed | None:
    kind, rolls = activity.kind, activity.rolls
    if rolls == "other" or _needs_the_gm(item, activity):
        return None
    words = item_text.read(item.text, activity)
    amount = Amount(rolls, actor, activity.id, scaling) if rolls else None
    attack = Deed("item" if own_attack else "spell", activity.id, amount=amount)
    if kind == "attack" and not item.spell:
        # W5's reading of the item decides what follows the hit.
        return replace(attack, timed=tuple(_timed(item, words.conditions)))
    found = tuple(_mark(item, activity, each) for each in activity.effects if each.uuid)
    # Several effects are most often a choice of one.
    sure, offered = (found, ()) if len(activity.effects) == 1 else ((), found)
    covered = {condition for mark in found for condition in mark.conditions}
    for condition in (each for each in words.conditions if each not in covered):
        mark = _mark(item, activity, ItemEffect(None, conditions=(condition,)))
        sure, offered = ((*sure, mark), offered) if condition in words.sure else (sure, (*offered, mark))
    if kind == "attack":
        return replace(attack, marks=sure, offered=offered)
    if kind != "save" and not (amount or sure):
        return None
    return Deed(None, "", activity.save, activity.dc, words.on_save, amount, sure, offered)


def _mark(item: ItemFacts, activity: Activity, effect: ItemEffect) -> Mark:
    """A creature is prone until it stands up."""
    rounds = item_text.rounds_of(item.text, effect.conditions) or effect.rounds or activity.rounds
    rounds = None if effect.conditions == ("prone",) else rounds
    return Mark("imposed", effect.conditions, effect.uuid, effect.name, rounds, effect.despite_save)


def _timed(item: ItemFacts, named: Sequence[str]) -> Iterator[Mark]:
    in_data = {
        condition: effect.rounds or activity.rounds
        for activity in item.activities
        for effect in activity.effects
        for condition in effect.conditions
    }
    for condition in dict.fromkeys((*in_data, *named)):
        rounds = item_text.rounds_of(item.text, (condition,)) or in_data.get(condition)
        if rounds and condition != "prone":
            yield Mark("imposed", (condition,), rounds=rounds)


def _notes(item: ItemFacts, activity: Activity, deed: Deed) -> Iterator[Line]:
    if deed.attack and not item.spell:
        return
    if rest := item_text.left_to_the_gm(item.text, is_timed=any(mark.rounds for mark in deed.marks)):
        yield gm_line("item.says", item=item.name, text=rest)
    if any(effect.uuid is None for effect in activity.effects):
        yield gm_line("item.lost-effect", item=item.name)
    others = [each.name for each in item.activities if each is not activity and each.kind != "forward"]
    if others:
        yield gm_line("item.other-activities", item=item.name, names=", ".join(dict.fromkeys(others)))
    if activity.concentration and (deed.marks or deed.offered):
        yield gm_line("item.concentration", item=item.name)


def affected(now: Situation, source: Source, use: Use, caught: Sequence[str]) -> list[str]:
    """Those of an area's catch that it affects, in the order of their tokens."""
    design = now.design(source.design)
    figures = [figure for figure in now.figures.values() if figure.actor.uuid in caught]
    relations = now.relations(design, figures) if design else {}
    spared = {"ally": ("enemy", "neutral"), "enemy": ("ally",)}.get(use.only or "", ())
    kept = {it.actor.uuid: relations.get(it.token.uuid) not in spared for it in figures}
    return [actor for actor in dict.fromkeys((*kept, *caught)) if kept.get(actor, True)]


def carry_out(
    ruling: Ruling, source: Source, actor: str, item: str, use: Use, targets: Sequence[str]
) -> None:
    """Spend the use, and resolve it on the actors that were named or caught."""
    uses.spend(ruling, actor, use.uses)
    if use.deed is None:
        ruling.do(PostItem(actor, item), not_undoable=True)
        ruling.card.say("item.posted", item=source.name)
        return
    deeds.resolve(
        ruling, source, use.deed, affected(ruling.now, source, use, targets) if use.area else targets
    )
    ruling.card.lines += use.notes


def describe_item(item: ItemFacts, use: Use) -> Iterator[Line]:
    activity = main_activity(item)
    if activity and use.deed:
        if use.deed.attack:
            yield line("does.attack")
        if use.range:
            yield line("does.range", feet=round(use.range))
        if activity.rolls:
            yield line("does.amount", formula=activity.formula, what=Term(f"outcome-{activity.rolls}"))
    yield from describe(use)


def describe(use: Use) -> Iterator[Line]:
    """What it does beyond its dice, after a line that has named it."""
    deed = use.deed
    if deed is None:
        yield line("does.posted")
    if use.area:
        yield line("does.area", feet=round(use.area.feet), shape=Term(f"shape-{use.area.shape}"))
    for mark in deed.marks if deed else ():
        if mark.kind == "imposed":
            yield from (line("does.imposes", what=marks.words_for(mark)), buffs.lasts(mark.rounds))
    if deed and deed.save:
        key = "does.save-half" if deed.amount and deed.on_save == "half" else "does.save"
        yield line(key, ability=Term(deed.save), dc=deed.dc)
    if use.uses and use.uses.recharge:
        yield line("does.recharge", most=use.uses.most, face=use.uses.recharge)
    elif use.uses:
        yield line("does.uses", most=use.uses.most, when=Term(f"back-{use.uses.rest or 'never'}"))
