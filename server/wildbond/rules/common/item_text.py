"""C7 and S8: what an item's description adds to its data.

The data says what happens, and Wildbond does that. The words say when it does not, and what else does. So
each sentence that shows a sign of either is quoted for the GM, and so is all of a text in another language.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wildbond.rules.common.rider_text import CONDITIONS, DOUBT, ON_FAILURE, SENTENCE_END
from wildbond_protocol.items import Activity
from wildbond_protocol.riders import OnSave

_SCALING = re.compile(
    r"(?:At Higher Levels|Higher Levels|Using a Higher-Level Spell Slot|Cantrip Upgrade)\b.*"
)
_RULES = re.compile(r"saving throw|damage|hit points|attack|\bsave\b", re.IGNORECASE)
_MORE = re.compile(
    r"\b(?:if|unless|when|whenever|while|instead|until|each time|first time|can(?! see| hear)|cannot|must use"
    r"|(?:start|end)s? (?:of )?(?:each|its|their|your)|repeats?|again|push\w*|pull\w*|moves?|speed|terrain"
    r"|obscured|\w*advantage|maximum|extra|each creature of your choice|type you choose|choose \w+,"
    r"|no effect|no benefit|immune|humanoid|beast"
    r"|undead|that has|is grappling|or smaller|darts?|rays|beams?|ignite\w*|burning|light|reactions?|escape"
    r"|half the|regains? \d|objects? (?:that|in|hit)|spreads|concentration)\b",
    re.IGNORECASE,
)
_TIME = r"(?:for (\d{1,2}) (round|minute|hour)|until the (?:start|end) of [^.]{1,40}? next turn)"
_ROUNDS = {"round": 1, "minute": 10, "hour": 600}
_HAS = re.compile(rf"(?:failure ?:|failed save,|\bor) [^.]*?\b(?:has|have) the ({CONDITIONS}) condition")


class Words(NamedTuple):
    """`conditions` are all that it names, and `sure` those that a failed save brings outright."""

    conditions: tuple[str, ...]
    sure: tuple[str, ...]
    on_save: OnSave


def read(text: str, activity: Activity) -> Words:
    text = _SCALING.sub("", text).lower()
    sure = [
        condition
        for sentence in (SENTENCE_END.split(text) if activity.save and not activity.effects else ())
        if re.search("saving throw|fail", sentence) and not DOUBT.search(sentence.replace("can see", ""))
        for condition in (*ON_FAILURE.findall(sentence), *_HAS.findall(sentence))
    ]
    named = re.findall(rf"\b(?:{CONDITIONS})\b", text) if activity.kind in ("attack", "save") else ()
    # dnd5e's editor starts at "half", so English that never says so counts for more.
    is_unsaid = activity.on_save == "half" and "saving throw" in text and not re.search("hal[fv]", text)
    on_save = "none" if is_unsaid else activity.on_save
    return Words(tuple(dict.fromkeys(named)), tuple(sure), on_save)


def rounds_of(text: str, conditions: Sequence[str]) -> int | None:
    """The time that it gives right after naming one of these. Any "next turn" counts as 1 round."""
    for condition in conditions:
        if found := re.search(rf"\b{re.escape(condition)}\b[^.]{{0,40}}?{_TIME}", text, re.IGNORECASE):
            return int(found[1]) * _ROUNDS[found[2].lower()] if found[1] else 1
    return None


def left_to_the_gm(text: str, is_timed: bool = False) -> str:
    """A time is no news where Wildbond counts it."""
    if not _RULES.search(text):
        return text
    sentences = SENTENCE_END.split(_SCALING.sub("", text).strip())
    return " ".join(it for it in sentences if _MORE.search(re.sub(_TIME, "", it) if is_timed else it))
