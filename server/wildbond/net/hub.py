"""Every connection, from its hello to its end, and the tables that they sit at."""

import asyncio
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from wildbond.install import version
from wildbond.journal.database import Journal
from wildbond.journal.format import world_key
from wildbond.net import pairing
from wildbond.net.frames import read_frame
from wildbond.net.limits import Limits, Pace, Penalty
from wildbond.net.tab import Tab, post
from wildbond.net.world import HostedWorld
from wildbond_protocol.base import PROTOCOL_VERSION
from wildbond_protocol.messages import BEAT_SECONDS, Beat, Hello, Problem, ServerMessage, encode

Reporter = Callable[[str], None]


class Refused(Exception):
    """The connection is told this problem, and closed."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem


class Hub:
    def __init__(self, data_dir: Path, limits: Limits, report: Reporter | None) -> None:
        self.tables: dict[str, HostedWorld] = {}
        self._data_dir = data_dir
        self._limits = limits
        self._report = report
        self._strangers: list[ServerConnection] = []
        self._penalty = Penalty(limits)
        self._last_refusal = ""
        self.journal = Journal(data_dir, self._say)
        try:
            self.code = pairing.kept_code(data_dir)
        except BaseException:
            self.journal.close()
            raise

    def close(self) -> None:
        for table in self.tables.values():
            table.store.commit(at_once=True)
        self.journal.close()

    async def attend(self, connection: ServerConnection) -> None:
        try:
            try:
                tab = Tab(connection, await self._pair(connection))
                table = self._table_for(tab.hello)
                await self._converse(tab, table)
            except Refused as refusal:
                await connection.send(encode(refusal.problem), text=True)
                await connection.close(CloseCode.POLICY_VIOLATION, refusal.problem.code)
        except ConnectionClosed as closed:
            if closed.sent and closed.sent.code == CloseCode.MESSAGE_TOO_BIG:
                self._say_once("A connection was closed for a message that was far over the size limit.")
        except Exception:
            for line in traceback.format_exc().splitlines():
                self._say(line)
            raise

    async def keep_house(self) -> None:
        """For as long as the server runs: the heartbeat, and the chores that share its pace."""
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            self._follow_code()
            post(self._tabs(), Beat())
            for key, table in list(self.tables.items()):
                table.retry_journal()
                if (table.idle_seconds or 0) > self._limits.idle_world_seconds and table.store.is_written:
                    del self.tables[key]

    def _tabs(self) -> list[Tab]:
        return [tab for table in self.tables.values() for tab in table.tabs]

    def _say(self, text: str) -> None:
        if self._report:
            self._report(text)

    def _say_once(self, refusal: str) -> None:
        """A refused module tries again and again, which should not bury the rulings."""
        if refusal != self._last_refusal:
            self._last_refusal = refusal
            self._say(refusal)

    def _follow_code(self) -> None:
        code = pairing.current_code(self._data_dir, self.code)
        if code == self.code:
            return
        self.code = code
        self._say("The pairing code was replaced. Every table has to pair again.")
        tabs = self._tabs()
        post(tabs, Problem("unpaired", "The pairing code was replaced."))
        for tab in tabs:
            tab.dismiss("unpaired")
        for table in self.tables.values():
            table.tabs.clear()

    async def _pair(self, connection: ServerConnection) -> Hello:
        # The oldest stranger makes way, so that a crowd of them cannot keep the GM out.
        if len(self._strangers) >= self._limits.unpaired_connections:
            self._strangers.pop(0).transport.abort()
        self._strangers.append(connection)
        try:
            hello = await self._hear_hello(connection)
            await self._check_code(connection, hello)
        finally:
            with suppress(ValueError):
                self._strangers.remove(connection)
        self._check_protocol(hello)
        # Twice the limit is let through, so that a frame a little over it is refused in words.
        connection.protocol.max_message_size = 2 * self._limits.frame_bytes
        return hello

    async def _hear_hello(self, connection: ServerConnection) -> Hello:
        try:
            async with asyncio.timeout(self._limits.hello_seconds):
                frame = await connection.recv(decode=False)
        except TimeoutError:
            detail = f"No hello came within {self._limits.hello_seconds:g} seconds."
            raise Refused(Problem("unpaired", detail)) from None
        hello = read_frame(frame, self._limits.unpaired_frame_bytes)
        if not isinstance(hello, Hello):
            raise Refused(Problem("unpaired", "The first message must be a hello with the pairing code."))
        return hello

    async def _check_code(self, connection: ServerConnection, hello: Hello) -> None:
        self._follow_code()
        if pairing.matches(hello.code, self.code):
            return
        if not self._penalty.is_running:
            self._say("A wrong pairing code was turned away. `wildbond pair` prints the right one.")
        with suppress(TimeoutError):
            await asyncio.wait_for(connection.wait_closed(), self._penalty.next_delay())
        raise Refused(Problem("unpaired", "That is not this server's pairing code."))

    def _check_protocol(self, hello: Hello) -> None:
        if hello.protocol == PROTOCOL_VERSION:
            return
        versions = f"The module is version {hello.version} and the server is version {version()}."
        if hello.protocol < PROTOCOL_VERSION:
            problem = Problem("update-module", f"{versions} Update the module: wildbond install-module")
        else:
            problem = Problem("update-server", f"{versions} Update the server.")
        self._say_once(problem.detail)
        raise Refused(problem)

    def _busy(self, limit: str) -> Refused:
        detail = f"The server is at its limit of {limit}."
        self._say_once(detail)
        return Refused(Problem("busy", detail))

    def _table_for(self, hello: Hello) -> HostedWorld:
        key = world_key(hello.world, hello.lineage)
        table = self.tables.get(key)
        if table and any(tab.hello.tab == hello.tab for tab in table.tabs):
            return table
        if len(self._tabs()) >= self._limits.paired_connections:
            raise self._busy(f"{self._limits.paired_connections} connections")
        if table and len(table.tabs) >= self._limits.tabs_per_world:
            raise self._busy(f"{self._limits.tabs_per_world} tabs for one world")
        if table is None:
            self._make_room()
            table = self.tables[key] = HostedWorld(
                self.journal, key, hello.title or hello.world, self._report
            )
        return table

    def _make_room(self) -> None:
        if len(self.tables) < self._limits.worlds:
            return
        idle = [(table.idle_seconds, key) for key, table in self.tables.items()]
        longest = max(((seconds, key) for seconds, key in idle if seconds is not None), default=None)
        if longest is None:
            raise self._busy(f"{self._limits.worlds} worlds at once")
        self.tables.pop(longest[1]).store.commit(at_once=True)

    async def _converse(self, tab: Tab, table: HostedWorld) -> None:
        pace = Pace(self._limits.frames_per_second)
        table.seat(tab)
        if tab.hello.version != version():
            table.say(f"The module is version {tab.hello.version}, the server {version()}. Update the older.")
        try:
            while True:
                frame = await tab.connection.recv(decode=False)
                answers = await self._answer(tab, table, frame)
                try:
                    for answer in answers:
                        await tab.connection.send(encode(answer), text=True)
                finally:
                    table.report(answers)
                # Even with no delay, this lets the other tables in between two frames of a burst.
                await asyncio.sleep(pace.delay())
        finally:
            table.unseat(tab)

    async def _answer(self, tab: Tab, table: HostedWorld, frame: bytes) -> list[ServerMessage]:
        message = read_frame(frame, self._limits.frame_bytes)
        if isinstance(message, Problem):
            return [message]
        if isinstance(message, Hello):
            return [Problem("malformed", "This connection has already said hello - at `$.type`")]
        return await table.receive(tab, message, len(frame))
