"""Keeps two books on hit points, slots and Ferocity: what Wildbond changed, and what its cards state."""

from collections import Counter

from tests.faults.doubles import STANDING
from wildbond.runtime.steps import Restate
from wildbond_protocol.commands import Build
from wildbond_protocol.messages import Request

FEROCITY_LINES = ("wild.gain", "wild.gain-bonus", "wild.ferocity", "wild.spent", "rampage.over")
HP_SIGNS = {"harm.takes": -1, "harm.takes-of": -1, "harm.over": 1, "harm.regains": 1, "summon.given-back": 1}


def numbers(documents):
    """A summon's token has no hit points of its own."""
    found = Counter()
    for actor in documents.actors.values():
        if actor.uuid.startswith("Actor."):
            found[actor.name, "hp"] += actor.vitals.hp + actor.vitals.temp
            found[actor.name, "ferocity"] += actor.ferocity
            found[actor.name, "slots"] += actor.slots or 0
    return found


def stated(card):
    """What a GM who reads the card takes it to have changed.

    An undo or a second run states only what it could not take back: the rest is the cards that it struck out.
    """
    found, whose = Counter(), card.title.args.get("name")
    is_undo = card.title.key.endswith(".undo")
    is_second_run = any(line.key.startswith("Ruling.override.") for line in card.lines)
    # An undo and a correction quote the card that they are about.
    for line in card.lines[quoted(card) :]:
        key, args = line.key.removeprefix("Ruling."), line.args
        if line.audience == "players":
            continue
        if key in ("missed.turn", "missed.end"):
            whose = args["name"]
        elif key in FEROCITY_LINES:
            found[whose, "ferocity"] += args["after"] - args["before"]
        elif key in HP_SIGNS:
            found[args.get("name"), "hp"] += HP_SIGNS[key] * args["amount"]
        elif key in ("harm.temp", "commanded.long-rest"):
            found[args.get("name"), "hp"] += args.get("amount", args.get("hp")) - args["before"]
        elif key == "dying.twenty":
            found[args["name"], "hp"] += 1
        elif key == "summon.cast":
            found[args.get("caster"), "slots"] -= 1
        elif key.startswith("shift.") and key not in ("shift.time", "shift.still-dead"):
            made = args.get("after", 0) - args.get("before", 0)
            what = "hp" if key.startswith(("shift.hp", "shift.temp")) else "ferocity"
            found[args.get("name"), what] += made - int(args["by"]) if is_undo or is_second_run else made
    return found


def quoted(card):
    keys = [line.key.removeprefix("Ruling.") for line in card.lines]
    return card.title.key.endswith(".undo") and 2 + (len(keys) > 2 and not keys[2].startswith("shift."))


class Accounts:
    def __init__(self, fight):
        self._fight = fight
        self._changed = Counter()
        self._states = {}
        self._struck_out = {}
        receive = fight.table.receive

        def watching(message):
            # A commanded companion's hit points follow its handler's maximum, which is no ruling.
            if not isinstance(message, Request) or isinstance(message.body, Build):
                return receive(message)
            before = numbers(fight.documents)
            receive(message)
            self._changed.update(numbers(fight.documents))
            self._changed.subtract(before)
            return None

        fight.table.receive = watching

    def _worth(self, card):
        worth = stated(card)
        worth.update(self._struck_out.get(card.id, ()))
        return worth

    def discrepancies(self):
        cards, names = self._fight.cards, {actor.name for actor in self._fight.documents.actors.values()}
        gone = [
            card for card in cards if self._states.get(card.id) in STANDING and card.state not in STANDING
        ]
        fresh = [card for card in cards if self._states.get(card.id, "open") == "open"]
        # A correction that takes an outcome back states all of it, with the cards that it struck out.
        for card in (it for it in fresh if it.title.key.endswith((".correction", ".override"))):
            steps = self._fight.link.store.load(card.id).steps
            its = {it for step in steps if isinstance(step.request, Restate) for it in step.request.states}
            for other in (it for it in gone if it.id in its):
                self._struck_out.setdefault(card.id, Counter()).update(self._worth(other))
        self._states = {card.id: card.state for card in cards}
        books = Counter(self._changed)
        for card in cards:
            books.subtract(self._worth(card) if card.state in STANDING else ())
        for (name, what), off in books.items():
            if off and name in names:
                yield f"{name}'s {what} is {off:+} from what the standing cards state"
