"""Joins a table to a server, in lock step: all that the table has to say, then all of the answer."""

from abc import ABC, abstractmethod
from contextlib import ExitStack

from websockets.sync.client import ClientConnection, connect

from wildbond.install import version
from wildbond.sim.headless.table import Table
from wildbond_protocol import messages as m
from wildbond_protocol.base import PROTOCOL_VERSION

MAX_EXCHANGES = 20_000
ANSWER_SECONDS = 120


class LinkError(Exception):
    """The server refused the table, or never came to rest."""


class Link(ABC):
    def connect(self, table: Table) -> None:
        table.connect()

    def disconnect(self, table: Table) -> None:
        table.disconnect()

    def settle(self, table: Table) -> None:
        """Tell the server that documents may have changed, and go on until neither side has more to say."""
        table.touch()
        for _ in range(MAX_EXCHANGES):
            if not table.has_news:
                return
            for message in self.exchange(list(table.frames())):
                table.receive(message)
        raise LinkError(f"the server had not come to rest after {MAX_EXCHANGES} exchanges")

    @abstractmethod
    def exchange(self, frames: list[m.TableMessage]) -> list[m.ServerMessage]:
        """Send frames that end in a `changed`, and return the server's, up to its `received`."""


class SocketLink(Link):
    """A real websocket, as the module opens it."""

    def __init__(self, url: str, code: str) -> None:
        self._url, self._code = url, code
        self._socket: ClientConnection | None = None
        self._open = ExitStack()

    def connect(self, table: Table) -> None:
        opening = connect(self._url, compression=None, max_size=None, max_queue=None, proxy=None)
        socket = self._socket = self._open.enter_context(opening)
        hello = m.Hello(PROTOCOL_VERSION, version(), self._code, world="headless", tab=table.new_id())
        socket.send(m.encode(hello), text=True)
        while not (isinstance(role := self._next(socket), m.Role) and role.lead):
            pass
        super().connect(table)

    def disconnect(self, table: Table) -> None:
        self.close()
        super().disconnect(table)

    def close(self) -> None:
        self._open.close()
        self._socket = None

    def exchange(self, frames: list[m.TableMessage]) -> list[m.ServerMessage]:
        socket, barrier = self._socket, frames[-1]
        assert socket is not None and isinstance(barrier, m.Changed)
        for frame in frames:
            socket.send(m.encode(frame), text=True)
        answer = [self._next(socket)]
        while answer[-1] != m.Received(barrier.id):
            answer.append(self._next(socket))
        return answer

    def _next(self, socket: ClientConnection) -> m.ServerMessage:
        message = m.decode_server_message(socket.recv(ANSWER_SECONDS))
        if isinstance(message, m.Problem) and message.code not in ("journal", "bug"):
            raise LinkError(message.detail or message.code)
        return message
