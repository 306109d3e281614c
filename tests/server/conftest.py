from contextlib import AsyncExitStack

import pytest

from tests.server.client import Client, hello
from wildbond.net.limits import Limits
from wildbond.net.server import running
from wildbond_protocol.messages import Role


class Stage:
    """A server with its terminal's lines, and the tabs that a test opens to it."""

    def __init__(self, folder):
        self.folder = folder
        self.lines = []
        self.server = None
        self._running = AsyncExitStack()

    async def start(self, **limits):
        """Start it, or restart it. Wrong codes wait for next to nothing unless a test says otherwise."""
        await self.stop()
        chosen = Limits(**({"first_penalty_seconds": 0.001, "hello_seconds": 60} | limits))
        starting = running(self.folder, limits=chosen, reporter=self.lines.append)
        self.server = await self._running.enter_async_context(starting)

    async def stop(self):
        await self._running.aclose()

    async def stranger(self):
        client = await Client.open(self.server.url)
        self._running.callback(client.socket.transport.abort)
        return client

    async def knock(self, **fields):
        client = await self.stranger()
        await client.send(hello(**({"code": self.server.code} | fields)))
        return client

    async def join(self, lead=True, **fields):
        client = await self.knock(**fields)
        role = await client.next()
        assert isinstance(role, Role) and role.lead == lead, role
        return client

    def said(self, words):
        return [line for line in self.lines if words in line]


@pytest.fixture
async def stage(tmp_path):
    stage = Stage(tmp_path / "data")
    await stage.start()
    yield stage
    await stage.stop()
