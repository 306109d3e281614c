"""A tag comes from its class's name unless the class states one, so a renaming could change a format."""

import json
from pathlib import Path

import msgspec
import pytest

from wildbond.engine.record import RulingRecord
from wildbond_protocol.messages import ClientMessage, ServerMessage

HERE = Path(__file__).parent


def tags(schema):
    types = (shape.get("properties", {}).get("type", {}) for shape in schema["$defs"].values())
    return {kind["enum"][0] for kind in types if len(kind.get("enum", ())) == 1}


def test_every_tag_of_protocol_1_is_still_on_the_wire():
    released = tags(json.loads((HERE / "protocol-1.schema.json").read_bytes()))
    assert len(released) > 90
    assert released - tags(msgspec.json.schema(ClientMessage | ServerMessage)) == set()


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("journal-1.tags", RulingRecord),
        ("journal-2.tags", RulingRecord),
        ("protocol-2.tags", ClientMessage | ServerMessage),
    ],
)
def test_every_released_tag_can_still_be_read(name, shape):
    released = set((HERE / name).read_text(encoding="utf-8").split())
    assert len(released) > 90
    assert released - tags(msgspec.json.schema(shape)) == set()
