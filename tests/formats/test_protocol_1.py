"""A tab that speaks protocol 1 is still served, and is sent only what it can decode."""

import json
from pathlib import Path

import msgspec
import pytest

from tests.formats.old_tab import OldTab, on_the_table, read_steps
from tests.formats.strict_schema import SCHEMA, check_frame, is_valid
from tests.server.client import Client, hello
from wildbond.engine.session import Session
from wildbond.net.server import running
from wildbond.net.tab import UPDATE_THE_MODULE
from wildbond_protocol import messages as m
from wildbond_protocol.base import Tagged
from wildbond_protocol.cards import Button, Card, Line
from wildbond_protocol.commands import Record, SetFerocity
from wildbond_protocol.events import Undo
from wildbond_protocol.facts import Facts
from wildbond_protocol.ledger import Rampaging
from wildbond_protocol.protocol_1 import project

HERE = Path(__file__).parent
FIGHTS = ("wild", "summon", "commanded")
LINE = Line("Some.key")


class Juggle(Tagged, frozen=True):
    """Stands for any intent, command, ledger entry or frame that is yet to be invented."""


class LoudLine(Line, frozen=True):
    loudness: int = 11


def recording(name):
    return read_steps(HERE / f"protocol-1-{name}.jsonl.gz")


def as_json(value):
    return json.loads(m.encode(value))


@pytest.fixture
async def server(tmp_path):
    async with running(tmp_path) as started:
        yield started


@pytest.fixture
def rewrite(monkeypatch):
    """Passes all that the engine says through a function, to stand for a later release."""
    frames = Session._frames
    return lambda change: monkeypatch.setattr(Session, "_frames", lambda it: list(map(change, frames(it))))


@pytest.mark.parametrize("name", FIGHTS)
async def test_a_recorded_conversation_has_the_same_effects_on_the_table(server, name):
    tab = OldTab(server)
    for lines in recording(name):
        if recorded := await tab.play(lines):
            assert on_the_table(tab.facts) == on_the_table(recorded), lines[0]
    cards = {frame["card"]["id"]: frame["card"]["state"] for frame in tab.heard if "card" in frame}
    assert cards and not {"open", "failed"} & set(cards.values())


@pytest.mark.parametrize("name", FIGHTS)
def test_all_that_the_released_server_said_passes_through_unchanged(name):
    said = [line["server"] for lines in recording(name) for line in lines if "server" in line]
    for frame in said:
        check_frame(frame)
        assert as_json(project(msgspec.convert(frame, m.ServerMessage))) == frame


def test_the_protocol_has_lost_no_field_and_requires_no_new_one():
    def by_tag(schema):
        shapes = schema["$defs"].items()
        return {str(shape["properties"].get("type", name)): shape for name, shape in shapes}

    today = by_tag(msgspec.json.schema(m.ClientMessage | m.ServerMessage))
    sent_by_tabs = by_tag(msgspec.json.schema(m.ClientMessage))
    for tag, released in by_tag(SCHEMA).items():
        # A struct with no tag may have been renamed. The recordings show that its fields are still there.
        if tag in today:
            assert released["properties"].keys() <= today[tag]["properties"].keys(), tag
        if tag in sent_by_tabs:
            assert set(today[tag]["required"]) <= set(released["required"]), tag


def test_new_fields_buttons_and_ledger_entries_are_left_out():
    undo = Button(LINE, Undo("ruling"))
    buttons = (Button(LINE, Juggle()), undo, Button(LINE, Undo("ruling"), needs="a password"))
    card = m.ShowCard(Card("id", "root", LoudLine(LINE.key), "done", buttons=buttons))
    assert not is_valid(as_json(card), SCHEMA)
    check_frame(as_json(project(card)))
    assert project(card) == project(m.ShowCard(Card("id", "root", LINE, "done", buttons=(undo,))))
    assert len(project(card)["card"]["buttons"]) == 1

    entries = {"juggle:": Juggle(), "rampaging:Actor.a": Rampaging("Actor.a"), "spent:Actor.a": None}
    record = project(m.Request("id", "ruling", Record(entries)))
    check_frame(as_json(record))
    assert list(record["body"]["entries"]) == ["rampaging:Actor.a", "spent:Actor.a"]


async def test_a_new_command_fails_its_ruling_with_the_cure(server, rewrite):
    set_up, start, *_ = recording("wild")
    tab = OldTab(server)
    await tab.play(set_up)

    def with_new_command(frame):
        is_gain = isinstance(frame, m.Request) and isinstance(frame.body, SetFerocity)
        return msgspec.structs.replace(frame, body=Juggle()) if is_gain else frame

    rewrite(with_new_command)
    await tab.play(start)
    (failed,) = [frame["card"] for frame in tab.heard if frame.get("card", {}).get("state") == "failed"]
    assert UPDATE_THE_MODULE in json.dumps(failed["lines"])


@pytest.mark.parametrize(
    ("protocol", "told"),
    [(1, {"type": "problem", "code": "limit", "detail": UPDATE_THE_MODULE}), (2, {"type": "juggle"})],
)
async def test_a_new_frame_reaches_a_new_tab_and_tells_an_old_one_to_update(server, rewrite, protocol, told):
    rewrite(lambda frame: Juggle())
    client = await Client.open(server.url)
    await client.send(hello(server.code, protocol=protocol), m.Sync(Facts()))
    assert (await client.next()).lead
    assert json.loads(await client.next_bytes()).items() >= told.items()
    await client.socket.close()
