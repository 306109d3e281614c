"""What a card says first, and which of its lines are only working. Both are read off the lines themselves.

The last *deed* on a card leads it: a line in `DEEDS`, or one that the rule said with `card.lead`. With no
deed, its first line that is not working leads. The harm or healing that follows is added as the result.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from wildbond.runtime.lines import line
from wildbond_protocol.cards import Line, Tone

DEEDS: dict[str, Tone] = {
    "calm.calmed": "calm",
    "calm.always": "calm",
    "calm.by-gm": "calm",
    "rampage.skipped": "calm",
    "rampage.at": "rampage",
    "rampage.dashes": "rampage",
    "rampage.stuck": "rampage",
    "rampage.senseless": "rampage",
    "rampage.bolts": "rampage",
    "rampage.nobody": "rampage",
    "dying.drops": "harm",
    "dying.count": "harm",
    "dying.dies": "harm",
    "dying.twenty": "good",
    "dying.stable": "good",
    "dying.wakes": "good",
    "dying.revived": "good",
    "summon.cast": "good",
    "summon.shares": "harm",
    "concentration.holds": "good",
    "commanded.arrives": "good",
    "commanded.uses": "plain",
    "item.used": "plain",
    "commanded.drops": "harm",
    "commanded.short-rest": "good",
    "correction.number": "plain",
    "correction.ruled": "plain",
    "correction.same": "plain",
    "correction.already": "plain",
    "skipped": "plain",
}
# These lead only a card that has no deed.
LESSER_DEEDS: dict[str, Tone] = {"summon.ends": "plain"}
# These lines have fewer words under `headline.`.
SHORTENED = (
    "wild.gain",
    "wild.gain-bonus",
    "calm.calmed",
    "calm.by-gm",
    "rampage.dashes",
    "summon.cast",
    "commanded.arrives",
    "commanded.dismissed",
    "commanded.short-rest",
    "uses.recharges",
    "uses.stays-spent",
    "undo.done",
    "undo.redone",
)
# The starts of the keys that fold away. Any other line stays in view, as it may ask something of the GM.
WORKING = (
    "wild.gain",
    "calm.rolled",
    "calm.declined",
    "rampage.tie-",
    "rampage.passed-over",
    "move.stands",
    "move.moves",
    "move.flies",
    "move.swims",
    "attack.hit",
    "attack.critical",
    "attack.miss",
    "attack.ac",
    "attack.extra",
    "attack.advantage",
    "attack.disadvantage",
    "attack.cancel",
    "attack.mode-joined",
    "attack.helpless",
    "harm.over",
    "dying.rolled",
    "concentration.damage",
    "concentration.rolled",
    "commanded.commands",
    "effect.rolled",
    "effect.save",
    "effect.half",
    "rider.damage",
    "rider.half",
)
MISSES = ("attack.miss", "attack.ruled-miss", "react.now-misses")
HITS = ("attack.hit", "attack.critical", "attack.ruled-hit")
WOUNDS = ("harm.takes", "harm.takes-of")


class Headline(NamedTuple):
    """`said` is the deed and then any result. `told` has the keys of the lines that this makes needless."""

    said: tuple[Line, ...] = ()
    tone: Tone = "plain"
    told: tuple[str, ...] = ()


def key_of(said: Line) -> str:
    return said.key.removeprefix("Ruling.")


def is_working(said: Line) -> bool:
    return key_of(said).startswith(WORKING)


def headline(lines: Sequence[Line], own_deeds: Mapping[str, Tone]) -> Headline:
    """`lines` are those that one reader gets."""
    for deeds in ({**DEEDS, **own_deeds}, LESSER_DEEDS):
        if done := [at for at, each in enumerate(lines) if key_of(each) in deeds]:
            deed = lines[done[-1]]
            return _with_result(_led_by(deed, lines, deeds[key_of(deed)]), lines[done[-1] + 1 :])
    news = [each for each in lines if not is_working(each) and not key_of(each).startswith("override.")]
    leaders = news or [each for each in lines if each.audience != "gm"][-1:]
    return _led_by(leaders[0], lines, "plain") if leaders else Headline()


def undo_headline(lines: Sequence[Line]) -> Headline:
    """An undo's card begins by saying so, and then retells the title and a line of what it took back."""
    if len(lines) < 2 or not key_of(lines[1]).startswith("title."):
        return Headline()
    retold = [each.key for each in lines[:3] if not key_of(each).startswith(("shift.", "undo."))]
    return Headline((*_led_by(lines[0], lines, "plain").said, lines[1]), told=(lines[0].key, *retold))


def _reworded(said: Line, key: str) -> Line:
    return replace(said, key=f"Ruling.{key}")


def _led_by(deed: Line, lines: Sequence[Line], tone: Tone) -> Headline:
    short = _reworded(deed, f"headline.{key_of(deed)}") if key_of(deed) in SHORTENED else deed
    is_alone = sum(each.key == deed.key for each in lines) <= 1
    return Headline((short,), tone, (deed.key,) if is_alone else ())


def _named(said: Line, role: str) -> tuple[object, object]:
    return said.args.get(role), said.terms.get(role)


def _with_result(head: Headline, since: Sequence[Line]) -> Headline:
    """Adds how the deed came out, where a few words can say it."""
    wounds = [each for each in since if key_of(each) in WOUNDS]
    swings = [key_of(each) for each in since if key_of(each) in MISSES + HITS]
    others = [each for each in since if key_of(each) in ("harm.regains", "summon.lasts")]
    victims, deed = {_named(each, "name") for each in wounds}, head.said[0]
    amount, told = sum(int(each.args["amount"]) for each in wounds), wounds
    if victims == {_named(deed, "target")}:
        is_critical = "attack.critical" in swings
        result = line("result.critical" if is_critical else "result.damage", amount=amount)
    elif len(wounds) == 1:
        result = _reworded(wounds[0], "result.wound")
    elif wounds:
        result, told = line("result.damage-in-all", amount=amount), []
    elif len(others) == 1:
        result, told = _reworded(others[0], f"result.{key_of(others[0])}"), others
    elif swings and swings[-1] in MISSES:
        result = line("result.miss")
    else:
        return head
    return Headline((deed, result), head.tone, (*head.told, *(each.key for each in told)))
