"""A paired connection: one GM's browser tab, which is sent only what its protocol can decode."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.frames import CloseCode

from wildbond_protocol import protocol_1
from wildbond_protocol.messages import Hello, Problem, ServerMessage, encode

UPDATE_THE_MODULE = (
    "This needs a newer Wildbond module. Run `wildbond install-module`, and then restart Foundry."
)


@dataclass(eq=False)
class Tab:
    connection: ServerConnection
    hello: Hello
    closing: asyncio.Task[None] | None = None

    def __str__(self) -> str:
        return self.hello.user or "A GM"

    def can_decode(self, message: ServerMessage) -> bool:
        return self.hello.protocol > 1 or protocol_1.project(message) is not None

    def frame(self, message: ServerMessage) -> bytes:
        """The message in this tab's protocol. If that cannot say it, the GM is told to update."""
        if self.hello.protocol > 1:
            return encode(message)
        return encode(protocol_1.project(message) or protocol_1.project(Problem("limit", UPDATE_THE_MODULE)))

    def close(self, reason: str) -> None:
        """Close without waiting, as the other end may be long gone."""
        self.closing = asyncio.create_task(self.connection.close(CloseCode.POLICY_VIOLATION, reason))


def post(tabs: Iterable[Tab], message: ServerMessage) -> None:
    """Send at once, without waiting on any tab."""
    for tab in tabs:
        broadcast([tab.connection], tab.frame(message).decode())
