"""How a card looks: who speaks it, what leads and what folds, and what its dice are called.

It is all read off the finished card and the ruling's steps, so a rule needs no code for it.
"""

from collections.abc import Iterable, Iterator, Mapping

from wildbond.engine.headlines import Headline, headline, is_working, key_of, undo_headline
from wildbond.engine.record import RulingRecord
from wildbond.runtime.kind import character_of
from wildbond.runtime.lines import Term, line
from wildbond.runtime.ruling import Ruling, Waiting
from wildbond.runtime.situation import Situation, details
from wildbond.runtime.steps import Step
from wildbond_protocol.answers import Rolled
from wildbond_protocol.cards import Card, Line, Look, Meter, Speaker, Throw, Tone
from wildbond_protocol.events import Undo
from wildbond_protocol.facts import Facts
from wildbond_protocol.ledger import Turn
from wildbond_protocol.questions import (
    Choose,
    RollAttack,
    RollCheck,
    RollDamage,
    RollDeathSave,
    RollDice,
    RollSave,
)

# Within this much of the threshold, the next turn's d4 alone could reach it.
NEAR_THE_EDGE = 4
OVERRIDES_IN_VIEW = 2
# The overrides that may go under the menu, the most fitting first. Any other button stays in view.
OVERRIDES = (
    "button.calm",
    "button.retarget",
    "button.keep",
    "button.force-rampage",
    "button.mode-advantage",
    "button.mode-disadvantage",
    "button.mode-normal",
    "button.set-ferocity",
)
# A card with one of these titles is a list or a notice. Its title leads, and nothing folds.
NOTICES = (
    "title.undo",
    "title.missed",
    "title.draft",
    "title.bound",
    "title.approved",
    "title.rejected",
    "title.unbound",
    "title.hindered",
    "title.identify",
    "title.senses",
    "title.growth",
    "title.bring-along",
)
# A card that says one of these and nothing else is one slim line.
QUIET = ("wild.gain", "wild.gain-bonus", "summon.time-left", "uses.recharges", "uses.stays-spent")


def look_of(card: Card, record: RulingRecord, ruling: Ruling, waiting: Waiting | None) -> Look:
    then, now = Situation(record.facts or Facts()), ruling.now
    asked = waiting.step.request if waiting else None
    prompt: Line | None = getattr(asked, "prompt", None)
    for_gm, for_players = (_headline(card, ruling.card.deeds, prompt, unread) for unread in ("players", "gm"))
    working = {each.key for each in card.lines if is_working(each) and key_of(card.title) not in NOTICES}
    meter = _meter(card, record, then, now)
    slim = prompt is None and _is_quiet(card)
    labels = {key_of(button.label) for button in card.buttons}
    overrides = [f"Ruling.{key}" for key in OVERRIDES if key in labels]
    return Look(
        _speaker(card, (now, then)),
        for_gm.said,
        None if for_players.said == for_gm.said else for_players.said,
        _temper(meter) if meter and for_players.tone == "plain" else for_players.tone,
        slim,
        tuple(sorted(working.union(set(for_gm.told) & set(for_players.told)))),
        tuple(overrides[0 if slim or isinstance(asked, Choose) else OVERRIDES_IN_VIEW :]),
        meter,
        tuple(_dice(record.steps, now, card.actor)),
    )


def _headline(card: Card, deeds: Mapping[str, Tone], prompt: Line | None, unread: str) -> Headline:
    lines = [each for each in card.lines if each.audience != unread]
    if card.state == "refused":
        reason = [each for each in lines if not key_of(each).startswith("override.")][:1]
        return Headline(tuple(reason), "plain", tuple(each.key for each in reason))
    if card.state == "done" and key_of(card.title) == "title.undo":
        return undo_headline(lines)
    if card.state == "failed" or key_of(card.title) in NOTICES:
        return Headline()
    found = headline(lines, deeds)
    if prompt and key_of(prompt).startswith(("calm.ask", "rampage.ask")) and found.tone != "rampage":
        return Headline((line("headline.about-to-rampage", name=prompt.args.get("name", "")),), "edge")
    return found


def _is_quiet(card: Card) -> bool:
    """A turn that has only begun counts, so that its card does not shrink when the die has landed."""
    said = [key_of(each) for each in card.lines]
    asks = any(key_of(b.label) not in OVERRIDES and not isinstance(b.intent, Undo) for b in card.buttons)
    is_quiet = said[0] in QUIET if len(said) == 1 else not said and key_of(card.title) == "title.wild-turn"
    return is_quiet and not asks and card.state in ("open", "done")


def _meter(card: Card, record: RulingRecord, then: Situation, now: Situation) -> Meter | None:
    """For a companion's turn that gains Ferocity, and for any other ruling that changes it."""
    actors = [time.actors.get(card.actor or "") for time in (then, now)]
    before, value = (details(actor).ferocity if actor else 0 for actor in actors)
    # A rampage's card shows the Ferocity that drove it.
    value = next((int(each.args["before"]) for each in card.lines if key_of(each) == "rampage.over"), value)
    turn: Turn | None = getattr(record.event, "during", None)
    if turn and any(key_of(each).startswith("wild.gain") for each in card.lines):
        return Meter(before, value, now.rules.threshold, turn.combat, turn.round)
    is_news = before != value or any(key_of(each) == "rampage.over" for each in card.lines)
    return Meter(before, value, now.rules.threshold) if is_news and all(actors) else None


def _temper(meter: Meter) -> Tone:
    return "edge" if meter.value + NEAR_THE_EDGE >= meter.threshold else "calm"


def _speaker(card: Card, times: Iterable[Situation]) -> Speaker | None:
    """The creature that the title names, if it has or had a token, or else the card's actor."""
    if card.actor is None:
        return None
    named, fallback = card.title.args.get("name"), None
    for now in times:
        for design in now.designs():
            is_named = character_of(design) == card.actor and now.creature_name(design) == named
            if is_named and (body := now.body(design)):
                return Speaker(str(named), body.actor.uuid)
        if name := now.name(card.actor):
            fallback = fallback or Speaker(name if isinstance(name, str) else name.name, card.actor)
    return fallback


def _dice(steps: Iterable[Step], now: Situation, own: str | None) -> Iterator[Throw]:
    for step in steps:
        if isinstance(step.outcome, Rolled) and (label := _label(step.request, now, own)):
            yield Throw(step.id, label, step.outcome.total)


def _label(question: object, now: Situation, own: str | None) -> Line | None:
    match question:
        case RollDice(purpose=purpose) | RollDamage(purpose=purpose):
            return line(f"dice.{purpose}")
        case RollAttack():
            return line("dice.attack")
        case RollCheck(skill=skill):
            return line("dice.check", skill=Term(skill))
        case RollDeathSave():
            return line("dice.death")
        case RollSave(actor=actor) if actor == own:
            return line("dice.own-save")
        case RollSave(actor=actor):
            return line("dice.save", name=now.name(actor) or Term("a-creature"))
    return None
