"""Fuzzes frames, in a process of its own so that its memory can be capped.

`python -m tests.server.fuzz [EXAMPLES]` disturbs that many fights.
"""

import json
import sys
import tempfile
from contextlib import closing
from functools import cache
from itertools import count
from pathlib import Path

import msgspec
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.server.arbitrary import TEXT, values_of
from tests.server.fight import BITE, FANG, FIELD, MIRA, Recorder, advance, record, wolf_table
from wildbond.engine.session import Session
from wildbond.journal.database import Journal
from wildbond.journal.store import WorldStore
from wildbond.journal.telling import card_line
from wildbond.net.frames import read_frame
from wildbond.net.limits import MIB
from wildbond_protocol import messages as m
from wildbond_protocol.answers import Answer
from wildbond_protocol.events import Event, Propose
from wildbond_protocol.facts import Actor, Token
from wildbond_protocol.scene import Scene

MEMORY_CAP = 1536 * MIB
WORLDS = count()

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=5,
)


@cache
def real_frames():
    return [frame for turn in record(wolf_table(), turns=3) for exchange in turn for frame in exchange.frames]


@cache
def at_the_table(annotation):
    recorder, table = Recorder(), wolf_table()
    recorder.connect(table)
    recorder.settle(table)
    advance(table)
    recorder.settle(table)
    held = table.documents
    names = {
        "actor": [FANG, *held.actors],
        "token": list(held.tokens),
        "ruling": list(held.cards),
        "step": ["ferocity", "calm", "target", "move", "attack", "damage"],
        "companion": [FANG, "Actor.newcomer00000000"],
        "summon": ["a" * 16],
        "attack": [BITE.activity],
        "combat": [held.combat.id],
        "row": [row.id for row in held.combat.rows],
        "item": [BITE.id, FIELD.id, "dead", *held.ledger.entries],
    }
    people = {field: [MIRA] for field in ("attacker", "caregiver", "caster", "character", "handler")}
    return values_of(annotation, names | people)


def slots_in(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots_in(value[key])


def spoilt(data, frame):
    """A real frame with one value changed, or with some bytes spliced in."""
    if data.draw(st.booleans()):
        place = data.draw(st.integers(0, len(frame)))
        return (
            frame[:place] + data.draw(st.binary(max_size=4)) + frame[place + data.draw(st.integers(0, 4)) :]
        )
    content = json.loads(frame)
    slots = list(slots_in(content))
    holder, key = slots[data.draw(st.integers(0, len(slots) - 1))]
    holder[key] = data.draw(JSON)
    return json.dumps(content).encode()


def with_strangers(data, facts):
    """The facts, with one actor and one token made over."""
    changed = {}
    for field, kind, kept in (("actors", Actor, ["uuid"]), ("tokens", Token, ["uuid", "scene", "actor"])):
        real = list(getattr(facts, field))
        place = data.draw(st.integers(0, len(real) - 1))
        same = {name: getattr(real[place], name) for name in kept}
        real[place] = msgspec.structs.replace(data.draw(at_the_table(kind)), **same)
        changed[field] = tuple(real)
    return msgspec.structs.replace(facts, **changed)


def surprising(data, frame):
    """A frame that the schema allows and no module would send."""
    real, replace = m.decode_client_message(frame), msgspec.structs.replace
    facts = getattr(real, "facts", None)
    match data.draw(st.sampled_from(["part", "facts", "any"])), real:
        case "part", m.SceneSent():
            return m.SceneSent(replace(data.draw(at_the_table(Scene)), id=FIELD.id))
        case "part", m.Reply():
            return replace(real, answer=data.draw(at_the_table(Answer)))
        case "part", _ if facts:
            return m.Happened(
                "surprise00000000", data.draw(at_the_table(Event)), m.Sender("gm", gm=True), facts
            )
        case "facts", _ if facts:
            return replace(real, facts=with_strangers(data, facts))
    return data.draw(at_the_table(m.TableMessage))


def play(journal, frames):
    """The answers of a new world with a real journal. Neither may find fault with itself."""
    key = f"world{next(WORLDS)}"
    store, answers = WorldStore(journal, key), []
    world = Session(store)
    for frame in frames:
        message = read_frame(frame, MIB)
        if not isinstance(message, m.Problem | m.Hello):
            answers += world.receive(message)
            store.commit()
    for answer in answers:
        assert not (isinstance(answer, m.Problem) and answer.code == "bug"), answer.detail
        if isinstance(answer, m.ShowCard):
            card_line(answer.card)
    WorldStore(journal, key).unfinished()
    assert not journal.trouble
    return answers


def one_odd_frame_in_a_fight(journal, data):
    frames = real_frames()
    place = data.draw(st.integers(0, len(frames) - 1))
    odd = data.draw(st.sampled_from([spoilt, surprising]))(data, frames[place])
    play(journal, [*frames[:place], odd if isinstance(odd, bytes) else m.encode(odd), *frames[place:]])


def odd_events_played_to_their_end(journal, data):
    """The table answers whatever they lead to. The journal must give what a store in memory gives."""
    recorder, table = Recorder(), wolf_table()
    recorder.connect(table)
    exchanges = recorder.settled(table)
    for event in data.draw(st.lists(at_the_table(Propose) | at_the_table(Event), min_size=1, max_size=5)):
        advance(table)
        exchanges += recorder.settled(table)
        table.report(event)
        exchanges += recorder.settled(table)
    answers = play(journal, [frame for exchange in exchanges for frame in exchange.frames])
    assert list(map(m.encode, answers)) == [answer for exchange in exchanges for answer in exchange.answers]


def fuzz(journal, examples):
    @settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.sampled_from([one_odd_frame_in_a_fight, odd_events_played_to_their_end]), st.data())
    def holds(trial, data):
        trial(journal, data)

    holds()


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    with tempfile.TemporaryDirectory() as folder, closing(Journal(Path(folder), print)) as opened:
        fuzz(opened, int(sys.argv[1]) if sys.argv[1:] else 2_000)
