"""G3: whether a ruling still lies in the present, where an override may run it again."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from wildbond.engine.record import RulingRecord
from wildbond.runtime.events import Correction
from wildbond.runtime.situation import details
from wildbond_protocol.commands import Command
from wildbond_protocol.facts import Facts
from wildbond_protocol.ledger import LastSeen, Sensing

# The GM's word on who senses whom is often given in order to change a rampage's target.
_NOT_PLAY = (LastSeen, Sensing)


def _differing(one: Facts, other: Facts) -> set[str]:
    """The tokens, actors and ledger entries that differ. Which actors are sent depends on the message."""
    shared = {actor.uuid for actor in one.actors} & {actor.uuid for actor in other.actors}
    first, second = (
        {
            **{token.uuid: token for token in facts.tokens},
            **{
                a.uuid: (replace(a, details=None), details(a).ferocity)
                for a in facts.actors
                if a.uuid in shared
            },
            **{key: entry for key, entry in facts.ledger.entries.items() if not isinstance(entry, _NOT_PLAY)},
        }
        for facts in (one, other)
    )
    return {key for key in first.keys() | second.keys() if first.get(key) != second.get(key)}


def _last_facts(records: Sequence[RulingRecord]) -> Facts | None:
    read = [(step.tick, step.facts) for record in records for step in record.steps if step.facts]
    return max(read, key=lambda pair: pair[0])[1] if read else records[0].facts


def nothing_happened_since(record: RulingRecord, story: Sequence[RulingRecord], now: Facts) -> bool:
    """All the rulings on one event are one moment. Only they may have changed the table since this ended."""
    moment = [record, *(member for member in story if member.root == record.root)]
    ended, last = _last_facts([record]), _last_facts(moment)
    corrected = any(isinstance(m.event, Correction) and m.state == "done" and m.steps for m in story)
    if ended is None or last is None or corrected or _differing(last, now):
        return False
    trackers = ([replace(combat, age=0) for combat in facts.combats] for facts in (ended, now))
    commands = [
        step.request for member in moment for step in member.steps if isinstance(step.request, Command)
    ]
    written = msgspec.json.encode(commands).decode()
    return next(trackers) == next(trackers) and all(key in written for key in _differing(ended, now))
