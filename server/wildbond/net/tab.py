"""A paired connection: one GM's browser tab."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.frames import CloseCode

from wildbond_protocol.messages import Hello, ServerMessage, encode


@dataclass(eq=False)
class Tab:
    connection: ServerConnection
    hello: Hello
    closing: asyncio.Task[None] | None = None

    def __str__(self) -> str:
        return self.hello.user or "A GM"

    def dismiss(self, reason: str) -> None:
        """Close without waiting, as the other end may be long gone."""
        self.closing = asyncio.create_task(self.connection.close(CloseCode.POLICY_VIOLATION, reason))


def post(tabs: Iterable[Tab], message: ServerMessage) -> None:
    """Send at once, without waiting on any tab."""
    broadcast((tab.connection for tab in tabs), encode(message).decode())
