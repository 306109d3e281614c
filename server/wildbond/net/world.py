"""One world on the server: its tabs, of which the first leads, and its rules with their journal."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from functools import partial

from wildbond.engine.session import Session
from wildbond.install import version
from wildbond.journal.database import Journal
from wildbond.journal.format import SceneMessage
from wildbond.journal.store import WorldStore
from wildbond.journal.telling import card_line
from wildbond.net.frames import rule_on
from wildbond.net.tab import UPDATE_THE_MODULE, Tab, post
from wildbond_protocol.answers import Failed
from wildbond_protocol.cards import Card
from wildbond_protocol.messages import (
    Problem,
    Reply,
    Request,
    Role,
    SceneChanged,
    SceneDropped,
    SceneSent,
    ServerMessage,
    ShowCard,
    TableMessage,
)
from wildbond_protocol.scene import Scene

# Past any of these, a frame can take long enough to keep other worlds waiting, so it runs in a thread, as
# the loading of every map does. Below them it runs inline, which spares it two thread switches.
INLINE_FRAME_BYTES = 256 * 1024
INLINE_SPACES = 10_000
INLINE_WALLS = 2_000

REMEMBERED_CARDS = 100


def _is_large(scene: Scene) -> bool:
    """A gridless scene is searched more finely than its size says, so it always counts."""
    spaces = scene.width * scene.height / scene.grid.size**2
    return spaces > INLINE_SPACES or len(scene.walls) > INLINE_WALLS or scene.grid.type == 0


class HostedWorld:
    def __init__(self, journal: Journal, key: str, name: str, report: Callable[[str], None] | None) -> None:
        self.tabs: list[Tab] = []
        self.store = WorldStore(journal, key, name)
        self._journal = journal
        self._name = name
        self._report = report
        self._session = Session(self.store)
        self._lock = asyncio.Lock()
        self._last_heard: Tab | None = None
        self._left_at = time.monotonic()
        self._large_scenes: set[str] = set()
        self._reported: dict[str, int] = {}

    @property
    def idle_seconds(self) -> float | None:
        """How long it has had no tab and no work, or None if it has."""
        return None if self.tabs or self._lock.locked() else time.monotonic() - self._left_at

    def add_tab(self, tab: Tab) -> None:
        """A tab that returns before its old connection has timed out takes that one's place."""
        for place, old in enumerate(self.tabs):
            if old.hello.tab == tab.hello.tab:
                self.tabs[place] = tab
                old.close("This tab has connected again.")
                break
        else:
            self.tabs.append(tab)
        leads = tab is self.tabs[0]
        post([tab], Role(leads, version()))
        self.say(f"{tab} connected{'' if leads else ', and stands by'}.")

    def remove_tab(self, tab: Tab) -> None:
        if tab not in self.tabs:
            return
        led = tab is self.tabs[0]
        self.tabs.remove(tab)
        self._left_at = time.monotonic()
        self.say(f"{tab} disconnected.")
        if led and self.tabs:
            post(self.tabs[:1], Role(True, version()))
            self.say(f"{self.tabs[0]} leads now.")

    async def receive(self, tab: Tab, message: TableMessage, frame_bytes: int) -> list[ServerMessage]:
        """The answers to a frame, which are in the journal by now. Only the leading tab is heard."""
        async with self._lock:
            if tab not in self.tabs[:1]:
                return []
            new_lead = self._last_heard not in (None, tab)
            self._last_heard = tab
            if new_lead:
                self._large_scenes.clear()
            self._track_large_scenes(message, frame_bytes)
            if self._large_scenes or frame_bytes > INLINE_FRAME_BYTES or isinstance(message, SceneMessage):
                answers = await asyncio.to_thread(self._process, tab, message, new_lead)
            else:
                answers = self._process(tab, message, new_lead)
        if trouble := self._journal.news_for(self.store.key):
            answers.insert(0, Problem("journal", trouble))
        return answers

    def is_drawing_for(self, tab: Tab) -> bool:
        return tab is self._last_heard and tab in self.tabs[:1] and self._session.is_drawing

    async def draw(self, tab: Tab) -> list[ServerMessage]:
        """A little more of the panel, for when no frame is waiting."""
        async with self._lock:
            if not self.is_drawing_for(tab):
                return []
            return await asyncio.to_thread(self._session.draw) if self._large_scenes else self._session.draw()

    def retry_journal(self) -> None:
        if not self._lock.locked() and not self.store.is_written:
            self.store.commit()

    def say(self, text: str) -> None:
        if self._report:
            self._report(f"[{self._name}] {text}")

    def report(self, answers: list[ServerMessage]) -> None:
        """Put each finished ruling on the terminal, once, although its card is sent until it is shown."""
        if not self._report:
            return
        for answer in answers:
            if isinstance(answer, Problem) and answer.code != "journal":
                self.say(f"Problem ({answer.code}): {answer.detail}")
            elif isinstance(answer, ShowCard) and answer.card.state != "open":
                self._report_card(answer.card)

    def _report_card(self, card: Card) -> None:
        line = card_line(card)
        if self._reported.get(card.id) != hash(line):
            self._reported[card.id] = hash(line)
            self.say(line)
        if len(self._reported) > REMEMBERED_CARDS:
            del self._reported[next(iter(self._reported))]

    def _track_large_scenes(self, message: TableMessage, frame_bytes: int) -> None:
        match message:
            case SceneSent(scene) if _is_large(scene) or frame_bytes > INLINE_FRAME_BYTES:
                self._large_scenes.add(scene.id)
            case SceneChanged(change) if frame_bytes > INLINE_FRAME_BYTES:
                self._large_scenes.add(change.scene)
            case SceneDropped(scene_id):
                self._large_scenes.discard(scene_id)

    def _process(self, tab: Tab, message: TableMessage, new_lead: bool) -> list[ServerMessage]:
        if new_lead:
            self._session.lose_lead()
        return rule_on(message, partial(self._answers, tab), self.store, self.say)

    def _answers(self, tab: Tab, message: TableMessage) -> list[ServerMessage]:
        """A request that an older tab cannot decode is answered for it, or its ruling would wait for ever."""
        answers: list[ServerMessage] = []
        waiting = deque(self._session.answer(message))
        # Only a frame that brings facts makes a ruling run.
        facts = getattr(message, "facts", None)
        while waiting:
            answer = waiting.popleft()
            if facts and isinstance(answer, Request) and not tab.can_decode(answer):
                waiting += self._session.answer(Reply(answer.id, Failed("error", UPDATE_THE_MODULE), facts))
            else:
                answers.append(answer)
        return answers
