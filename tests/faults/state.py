"""A table's state in a form that two runs can be compared by."""

import json
import re

import msgspec

from wildbond_protocol.ledger import LastSeen, TurnMark

_MADE_UP_ID = re.compile(r"(?<![A-Za-z0-9])(?![A-Za-z]+0+\d{1,4}\b)[A-Za-z0-9]{16}(?![A-Za-z0-9])")


def _text(value):
    """Ids that the server made up depend on which frame a ruling came of, so they are left out."""
    text = json.dumps(msgspec.to_builtins(value), sort_keys=True)
    return _MADE_UP_ID.sub("#", re.sub(r"\.0\b", "", text))


def world_state(documents, leaving_out=()):
    """A sorted line for each thing that the documents hold, without the ledger entries `leaving_out`."""
    lines = [
        f"ledger {_text(e)}" for e in documents.ledger.entries.values() if not isinstance(e, leaving_out)
    ]
    lines += [f"token {_text(token)}" for token in documents.tokens.values()]
    for actor in documents.actors.values():
        sheet = msgspec.structs.asdict(actor) | {"conditions": sorted(actor.conditions)}
        # Only the order of concentrations matters: the oldest ends first.
        sheet["effects"] = sorted(actor.effects, key=lambda effect: effect.kind)
        del sheet["applied"], sheet["reports"]
        lines += [f"{actor.name} {key} {_text(value)}" for key, value in sheet.items()]
    return sorted(lines)


def fight_state(fight):
    """The world, and all that was shown but the GM's card of what an outage hid, which the GM applies."""
    shown = [card for card in fight.cards if not card.title.key.endswith(".missed")]
    cards = [f"card {card.state} {_text([card.title, card.lines])}" for card in shown]
    return sorted(
        [
            *world_state(fight.documents),
            *cards,
            *(f"rolled {roll}" for roll in fight.asked),
            *(f"open {purpose}" for purpose in fight.open),
        ]
    )


def differences(expected, found):
    missing, extra = list(expected), []
    for line in found:
        if line in missing:
            missing.remove(line)
        else:
            extra.append(line)
    return [*(f"- {line}" for line in missing), *(f"+ {line}" for line in extra)]


def rules_state(documents):
    """Without the bookkeeping, which follows the event and so is never undone.

    That is the turns handled, what was noticed, the point up to which time is counted (the time left is
    compared), and what was spent or granted for a turn of a combat that is over.
    """
    lines = world_state(documents, (TurnMark, LastSeen))
    if documents.combat is None:
        lines = [line for line in lines if not re.search(r'"(turn|granted)": \{', line)]
    # A summon's token has no hit points of its own.
    summons = tuple(f"{it.name} vitals" for it in documents.actors.values() if it.uuid.startswith("Scene."))
    lines = [line for line in lines if not line.startswith(summons)]
    return [re.sub(r'"(clock|counted)": (\{.*?\}|[^,]*)', "", line) for line in lines]
