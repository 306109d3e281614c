"""W5: which parts of an attack's item are sure to follow a hit, and which are for the GM to judge.

dnd5e's data says what can follow, but only the description says when: "if it moved 20 feet", "unless undead".
So a part is sure when there is no description, or its opening sentence states that part outright. All that is
not understood, other languages included, is offered.
"""

import re
from typing import NamedTuple

from wildbond.runtime.events import Consequence
from wildbond_protocol.designs import Score
from wildbond_protocol.riders import Rider, RiderSave

SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
ABILITIES: dict[str, Score] = {
    "strength": "str",
    "dexterity": "dex",
    "constitution": "con",
    "intelligence": "int",
    "wisdom": "wis",
    "charisma": "cha",
}
CONDITIONS = (
    "blinded|charmed|deafened|frightened|grappled|incapacitated|paralyzed|petrified|poisoned|prone|restrained"
    "|stunned|unconscious"
)

SENTENCE_END = re.compile(r"(?<=\.) ")
_SIZE_LIMIT = re.compile(rf"if the target is (?:an? )?(?:({'|'.join(SIZES)}) or smaller ?)?(?:creature)?, ")
_STATEMENT = re.compile(r"(?:the target|the creature|it) (?:has|is|must|becomes) ")
DOUBT = re.compile(r"\b(?:if|unless|when|whenever|instead|can(?= )|(?:start|end) of each)\b")
_SAVE_FOLLOWS = re.compile(r"(?:is subjected to the following effect|must make the following saving throw)\.")
_FAILURE = re.compile(r"(?:first )?failure ?:")
_WHILE_HELD = re.compile(r"while grappled|until (?:this|the) grapple ends")
ON_FAILURE = re.compile(rf"\b(?:or|and) (?:be |become |fall )?(?:knocked )?({CONDITIONS})\b")
_STATED_SAVE = re.compile(r"dc (\d{1,2}) (\w+) saving throw|\b(\w+) saving throw ?: dc (\d{1,2})")
_LASTS = re.compile(r"\b(?:until|for \d|escape|push|pull)")


class Reading(NamedTuple):
    """`sure` follows a hit on a target up to the size `largest`. It is `whole` if the text says no more."""

    sure: tuple[Consequence, ...]
    offered: tuple[Consequence, ...]
    largest: int
    whole: bool


class _Opening(NamedTuple):
    """The words for what a hit does and what a failed save does, and whether they are all of the text."""

    on_hit: str = ""
    on_failure: str = ""
    largest: int = len(SIZES)
    is_all: bool = False


def read(rider: Rider) -> Reading:
    text = rider.text.lower()
    opening = _opening(text)
    on_hit = tuple(each for each in rider.conditions if not text or each in opening.on_hit)
    sure = [Consequence(on_hit)] if on_hit else []
    saves = list(rider.saves)
    if saves and (opening.on_failure or not text):
        sure.append(_with_save(saves.pop(0), opening.on_failure))
    offered = [_with_save(save, "") for save in saves or ([] if rider.saves else _stated_saves(text))]
    offered += [Consequence(damage=activity) for activity in rider.damages]
    covered = {condition for each in (*sure, *offered) for condition in each.conditions}
    in_data = (*rider.conditions, *(condition for save in rider.saves for condition in save.conditions))
    named = dict.fromkeys((*in_data, *re.findall(rf"\b(?:{CONDITIONS})\b", text)))
    offered += [Consequence((condition,)) for condition in named if condition not in covered]
    does_something = any(each.conditions or each.damage for each in sure)
    whole = not text or (opening.is_all and does_something and not offered and not _LASTS.search(text))
    return Reading(tuple(sure), tuple(dict.fromkeys(offered)), opening.largest, whole)


def _opening(text: str) -> _Opening:
    first, *rest = SENTENCE_END.split(text)
    limit = _SIZE_LIMIT.match(first)
    largest = SIZES.index(limit[1]) if limit and limit[1] else len(SIZES)
    first = first[limit.end() :] if limit else first
    if not _STATEMENT.match(first) or DOUBT.search(first):
        return _Opening()
    if _SAVE_FOLLOWS.search(first):
        failure = next(filter(_FAILURE.match, rest), "")
        half = " half" if "success: half" in text else ""
        return _Opening("", "" if DOUBT.search(failure) else failure + half, largest)
    on_hit, _, on_failure = first.partition("must ")
    if rest and _WHILE_HELD.match(rest[0]):
        on_hit += rest[0].partition(" and ")[0]
    return _Opening(on_hit, on_failure if "saving throw" in on_failure else "", largest, not rest)


def _with_save(save: RiderSave, words: str) -> Consequence:
    """With no `words`, as the data has it. That says "half" by default, so the words count for more."""
    if not words:
        return Consequence(save.conditions, save.damage, save.ability, save.dc, save.on_save)
    conditions = (*(each for each in save.conditions if each in words), *ON_FAILURE.findall(words))
    damage = save.damage if re.search("damage(?! taken)", words) else None
    on_save = save.on_save if "half" in words or save.on_save == "full" else "none"
    return Consequence(tuple(dict.fromkeys(conditions)), damage, save.ability, save.dc, on_save)


def _stated_saves(text: str) -> list[RiderSave]:
    """The save of an item that has none in its data."""
    found = _STATED_SAVE.search(text)
    ability = found and ABILITIES.get(found[2] or found[3])
    if not (found and ability):
        return []
    failure = text[found.end() :].partition(".")[0]
    return [RiderSave(ability, int(found[1] or found[4]), conditions=tuple(ON_FAILURE.findall(failure)))]
