"""A GM's tab, for talking to a server frame by frame."""

import asyncio
from itertools import count

from websockets.asyncio.client import connect

from wildbond.install import version
from wildbond_protocol import messages as m
from wildbond_protocol.base import PROTOCOL_VERSION
from wildbond_protocol.facts import Facts

PATIENCE = 60
BEAT = m.encode(m.Beat())

_numbers = count()


def hello(code, **fields):
    usual = {
        "protocol": PROTOCOL_VERSION,
        "version": version(),
        "world": "vale",
        "tab": f"tab{next(_numbers)}",
    }
    return m.Hello(code=code, **(usual | fields))


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.01)


class Client:
    def __init__(self, socket):
        self.socket = socket

    @classmethod
    async def open(cls, url, **options):
        quiet = {"compression": None, "ping_interval": None, "proxy": None, "max_queue": None}
        return cls(await connect(url, **quiet, open_timeout=PATIENCE, close_timeout=1, **options))

    async def send(self, *frames):
        for frame in frames:
            await self.socket.send(frame if isinstance(frame, bytes | str) else m.encode(frame), text=True)

    async def next_bytes(self):
        async with asyncio.timeout(PATIENCE):
            while (frame := await self.socket.recv(decode=False)) == BEAT:
                pass
        return frame

    async def next(self):
        return m.decode_server_message(await self.next_bytes())

    async def exchange(self, *frames):
        """The answers to frames that end in a `changed`."""
        await self.send(*frames)
        answers = [await self.next()]
        while answers[-1] != m.Received(frames[-1].id):
            answers.append(await self.next())
        return answers

    async def sync(self):
        return await self.exchange(m.Sync(Facts()), m.Changed(f"barrier{next(_numbers)}", Facts()))

    async def settle(self, table):
        """Carry a headless table's frames until neither side has more to say."""
        if table.connection is None:
            table.connect()
        table.touch()
        while table.has_news:
            for answer in await self.exchange(*table.frames()):
                table.receive(answer)

    async def last_words(self):
        """The problem that the server names before it closes the connection."""
        problem = await self.next()
        await self.closed()
        return problem

    async def closed(self):
        await asyncio.wait_for(self.socket.wait_closed(), PATIENCE)
