"""From a frame's bytes to its answers, for the server and for the browser's worker alike."""

import traceback
from collections.abc import Callable

import msgspec

from wildbond.journal.store import WorldStore
from wildbond.net.limits import MIB
from wildbond_protocol.base import Id
from wildbond_protocol.messages import (
    ClientMessage,
    Problem,
    ServerMessage,
    TableMessage,
    decode_client_message,
)

# An error can quote the frame, so it is cut short in the middle: the field's path is at its end.
DETAIL_LENGTH = 300


class _Identified(msgspec.Struct):
    id: Id


def _id_in(frame: bytes) -> str | None:
    try:
        return msgspec.json.decode(frame, type=_Identified).id
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None


def _shortened(detail: str) -> str:
    half = DETAIL_LENGTH // 2
    return detail if len(detail) <= DETAIL_LENGTH else f"{detail[:half]}...{detail[-half:]}"


def read_frame(frame: bytes, most_bytes: int) -> ClientMessage | Problem:
    if len(frame) > most_bytes:
        detail = f"A message of {len(frame):,} bytes is over the limit of {most_bytes / MIB:g} MiB."
        return Problem("limit", detail, _id_in(frame))
    try:
        message: ClientMessage = decode_client_message(frame)
    except RecursionError:
        return Problem("limit", "A message is nested more deeply than any that the protocol has.")
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        detail = _shortened(str(error))
        too_many = detail.startswith(("Expected `array` of length <=", "Expected `object` of length <="))
        return Problem("limit" if too_many else "malformed", detail, _id_in(frame))
    return message


def rule_on(
    message: TableMessage,
    receive: Callable[[TableMessage], list[ServerMessage]],
    store: WorldStore,
    log: Callable[[str], None],
) -> list[ServerMessage]:
    """The rules' answers, once they are committed. A fault of the rules is logged, and told to the GM."""
    try:
        try:
            return receive(message)
        finally:
            store.commit()
    except Exception as error:
        for line in traceback.format_exc().splitlines():
            log(line)
        return [Problem("bug", f"{type(error).__name__}: {error}", getattr(message, "id", None))]
