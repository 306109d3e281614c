"""What every message is made of: frozen structs, and bounded fields so that decoding validates."""

from typing import Annotated

import msgspec
from msgspec import Meta

PROTOCOL_VERSION = 2
OLDEST_PROTOCOL = 1

MAX_TOKENS = 1_000
MAX_EFFECTS = 32
MAX_COUNT = 1_000_000

Id = Annotated[str, Meta(min_length=1, max_length=256)]
Name = Annotated[str, Meta(max_length=256)]
Text = Annotated[str, Meta(max_length=4_000)]
Word = Annotated[str, Meta(max_length=64)]
Formula = Annotated[str, Meta(max_length=200)]
Count = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
Number = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Feet = Annotated[float, Meta(ge=0, le=100_000)]
Seconds = Annotated[float, Meta(ge=-1e13, le=1e13)]
Pixel = Annotated[float, Meta(ge=-1_000_000, le=1_000_000)]


class Struct(msgspec.Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """A part of a message. Every field is always written, and one with a default may be left out.

    Being frozen, it is in no cycle. Looking for one among 40,000 walls would hold up every table.
    """


def _tag(class_name: str) -> str:
    return "".join(f"-{c.lower()}" if c.isupper() else c for c in class_name).lstrip("-")


class Tagged(Struct, frozen=True, tag_field="type", tag=_tag):
    """One of several shapes, told apart by `type`: `SetFerocity` is `set-ferocity`."""
