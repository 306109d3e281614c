"""Every connection, from its hello to its end, and the worlds that they belong to."""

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
from wildbond.net.limits import Limits, Penalty, RateLimit
from wildbond.net.tab import Tab, post
from wildbond.net.world import HostedWorld
from wildbond_protocol.base import OLDEST_PROTOCOL, PROTOCOL_VERSION
from wildbond_protocol.messages import BEAT_SECONDS, Beat, Hello, Problem, ServerMessage, encode

Reporter = Callable[[str], None]


class Refused(Exception):
    """The connection is told this problem, and closed."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem


class Hub:
    def __init__(self, data_dir: Path, limits: Limits, report: Reporter | None) -> None:
        self.worlds: dict[str, HostedWorld] = {}
        self._data_dir = data_dir
        self._limits = limits
        self._report = report
        self._unpaired: list[ServerConnection] = []
        self._penalty = Penalty(limits)
        self._last_refusal = ""
        self.journal = Journal(data_dir, self._say)
        try:
            self.code = pairing.kept_code(data_dir)
        except BaseException:
            self.journal.close()
            raise

    def close(self) -> None:
        for world in self.worlds.values():
            world.store.commit(at_once=True)
        self.journal.close()

    async def serve_connection(self, connection: ServerConnection) -> None:
        try:
            try:
                tab = Tab(connection, await self._pair(connection))
                world = self._world_for(tab.hello)
                await self._serve_tab(tab, world)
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

    async def run_heartbeat(self) -> None:
        """Send the heartbeat. On each beat, also retry failed journal writes and unload idle worlds."""
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            self._reload_code()
            post(self._tabs(), Beat())
            for key, world in list(self.worlds.items()):
                world.retry_journal()
                if (world.idle_seconds or 0) > self._limits.idle_world_seconds and world.store.is_written:
                    del self.worlds[key]

    def _tabs(self) -> list[Tab]:
        return [tab for world in self.worlds.values() for tab in world.tabs]

    def _say(self, text: str) -> None:
        if self._report:
            self._report(text)

    def _say_once(self, refusal: str) -> None:
        """A refused module keeps trying, and a line for each try would flood the terminal."""
        if refusal != self._last_refusal:
            self._last_refusal = refusal
            self._say(refusal)

    def _reload_code(self) -> None:
        code = pairing.current_code(self._data_dir, self.code)
        if code == self.code:
            return
        self.code = code
        self._say("The pairing code was replaced. Every table has to pair again.")
        tabs = self._tabs()
        post(tabs, Problem("unpaired", "The pairing code was replaced."))
        for tab in tabs:
            tab.close("unpaired")
        for world in self.worlds.values():
            world.tabs.clear()

    async def _pair(self, connection: ServerConnection) -> Hello:
        # The oldest unpaired connection is dropped, so that many of them cannot keep the GM out.
        if len(self._unpaired) >= self._limits.unpaired_connections:
            self._unpaired.pop(0).transport.abort()
        self._unpaired.append(connection)
        try:
            hello = await self._read_hello(connection)
            await self._check_code(connection, hello)
        finally:
            with suppress(ValueError):
                self._unpaired.remove(connection)
        self._check_protocol(hello)
        # Twice the limit is let through, so that a frame a little over it is refused in words.
        connection.protocol.max_message_size = 2 * self._limits.frame_bytes
        return hello

    async def _read_hello(self, connection: ServerConnection) -> Hello:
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
        self._reload_code()
        if pairing.matches(hello.code, self.code):
            return
        if not self._penalty.is_running:
            self._say("A wrong pairing code was turned away. `wildbond pair` prints the right one.")
        with suppress(TimeoutError):
            await asyncio.wait_for(connection.wait_closed(), self._penalty.next_delay())
        raise Refused(Problem("unpaired", "That is not this server's pairing code."))

    def _check_protocol(self, hello: Hello) -> None:
        if OLDEST_PROTOCOL <= hello.protocol <= PROTOCOL_VERSION:
            return
        versions = f"The module is version {hello.version} and the server is version {version()}."
        if hello.protocol < OLDEST_PROTOCOL:
            problem = Problem("update-module", f"{versions} Update the module: wildbond install-module")
        else:
            problem = Problem("update-server", f"{versions} Update the server.")
        self._say_once(problem.detail)
        raise Refused(problem)

    def _busy(self, limit: str) -> Refused:
        detail = f"The server is at its limit of {limit}."
        self._say_once(detail)
        return Refused(Problem("busy", detail))

    def _world_for(self, hello: Hello) -> HostedWorld:
        key = world_key(hello.world, hello.lineage)
        world = self.worlds.get(key)
        if world and any(tab.hello.tab == hello.tab for tab in world.tabs):
            return world
        if len(self._tabs()) >= self._limits.paired_connections:
            raise self._busy(f"{self._limits.paired_connections} connections")
        if world and len(world.tabs) >= self._limits.tabs_per_world:
            raise self._busy(f"{self._limits.tabs_per_world} tabs for one world")
        if world is None:
            self._make_room()
            world = self.worlds[key] = HostedWorld(
                self.journal, key, hello.title or hello.world, self._report
            )
        return world

    def _make_room(self) -> None:
        if len(self.worlds) < self._limits.worlds:
            return
        idle = [(world.idle_seconds, key) for key, world in self.worlds.items()]
        longest = max(((seconds, key) for seconds, key in idle if seconds is not None), default=None)
        if longest is None:
            raise self._busy(f"{self._limits.worlds} worlds at once")
        self.worlds.pop(longest[1]).store.commit(at_once=True)

    async def _serve_tab(self, tab: Tab, world: HostedWorld) -> None:
        rate_limit = RateLimit(self._limits.frames_per_second)
        world.add_tab(tab)
        if tab.hello.version != version():
            world.say(f"The module is version {tab.hello.version}, the server {version()}. Update the older.")
        try:
            while True:
                frame = await self._next_frame(tab, world)
                await self._send(tab, world, await self._answer(tab, world, frame))
                # Even with no delay, this lets the other worlds in between two frames of a burst.
                await asyncio.sleep(rate_limit.delay())
        finally:
            world.remove_tab(tab)

    async def _next_frame(self, tab: Tab, world: HostedWorld) -> bytes:
        """The panel is drawn while no frame is waiting."""
        while world.is_drawing_for(tab):
            with suppress(TimeoutError):
                async with asyncio.timeout(0):
                    return await tab.connection.recv(decode=False)
            await self._send(tab, world, await world.draw(tab))
        return await tab.connection.recv(decode=False)

    async def _send(self, tab: Tab, world: HostedWorld, answers: list[ServerMessage]) -> None:
        try:
            for answer in answers:
                await tab.connection.send(tab.frame(answer), text=True)
        finally:
            world.report(answers)

    async def _answer(self, tab: Tab, world: HostedWorld, frame: bytes) -> list[ServerMessage]:
        message = read_frame(frame, self._limits.frame_bytes)
        if isinstance(message, Problem):
            return [message]
        if isinstance(message, Hello):
            return [Problem("malformed", "This connection has already said hello - at `$.type`")]
        return await world.receive(tab, message, len(frame))
