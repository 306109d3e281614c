"""One world's side of the conversation: frames in, frames out, with no I/O."""

import traceback
from collections import deque
from collections.abc import Iterator

from wildbond.engine import reconcile
from wildbond.engine.boards import Boards
from wildbond.engine.record import IN_PROGRESS, RulingRecord, Store
from wildbond.engine.scheduler import Scheduler
from wildbond.engine.views import drawing_panel, preview
from wildbond.rules.common.orders import standing_orders
from wildbond.rules.common.turns import LATE_SECONDS
from wildbond.rules.kinds import rehearse
from wildbond.runtime.events import AnyEvent
from wildbond.runtime.ruling import RunOptions
from wildbond.runtime.situation import Situation
from wildbond.runtime.steps import derived_id
from wildbond_protocol.facts import MAX_SCENES, Facts
from wildbond_protocol.messages import (
    Changed,
    Happened,
    Inquiry,
    Orders,
    Outlook,
    Problem,
    Received,
    Rehearse,
    Reply,
    SceneChanged,
    SceneDropped,
    SceneSent,
    ServerMessage,
    Shown,
    Sync,
    TableMessage,
)

MAX_RULINGS_IN_PROGRESS = 500


class Session:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.lose_lead()

    def lose_lead(self) -> None:
        """Forget all but the journal. The next leader sends its scenes and a `sync`."""
        self._boards = Boards()
        self._scheduler = Scheduler(self._store, self._boards)
        self._synced = False
        self._last_write: str | None = None
        self._after_outage = True
        self._changes: deque[str] = deque(maxlen=64)
        self._reconcile_due = self._panel_due = False
        self._drawing: Iterator[Outlook | None] | None = None
        self._unanswered: list[str] = []
        self._found = 0
        self._views: dict[type, Orders | Outlook] = {}

    def receive(self, message: TableMessage) -> list[ServerMessage]:
        """`answer`, and then all of the panel, for a caller who has no other frame waiting."""
        frames = self.answer(message)
        while self.is_drawing:
            frames += self.draw()
        return frames

    def answer(self, message: TableMessage) -> list[ServerMessage]:
        """The frames to send, in order, once the store has committed. The panel is left to `draw`."""
        if isinstance(message, Sync):
            self._sync(message.facts)
        elif isinstance(message, SceneSent | SceneChanged | SceneDropped):
            self._map(message)
        elif self._synced:
            self._handle(message)
        return self._frames()

    @property
    def is_drawing(self) -> bool:
        return self._drawing is not None

    def draw(self) -> list[ServerMessage]:
        """One creature's share of the panel. A forecast can be slow, so any frame that waits goes first."""
        try:
            if self._drawing and (panel := next(self._drawing)):
                self._drawing = None
                self._show(panel)
        except Exception:
            self._drawing = None
            self._send_bug()
        return self._frames()

    def _frames(self) -> list[ServerMessage]:
        # A `changed` is acknowledged after its panel, so that a client can tell that the answer is whole.
        if not self.is_drawing:
            self._scheduler.outbox += map(Received, self._unanswered)
            self._unanswered.clear()
        frames, self._scheduler.outbox = self._scheduler.outbox, []
        return frames

    def _send(self, frame: ServerMessage) -> None:
        self._scheduler.outbox.append(frame)

    def _map(self, message: SceneSent | SceneChanged | SceneDropped) -> None:
        if isinstance(message, SceneChanged):
            self._boards.change(message.change, self._store.log_scene(message))
            return
        self._boards.drop(message.scene if isinstance(message, SceneDropped) else message.scene.id)
        if isinstance(message, SceneSent) and len(self._boards) >= MAX_SCENES:
            self._send(Problem("limit", f"At most {MAX_SCENES} scenes can be in play at once."))
        elif isinstance(message, SceneSent):
            self._boards.load(message.scene, self._store.log_scene(message))

    def _sync(self, facts: Facts) -> None:
        """Where journal and world disagree on the last write, Foundry wins and a new history begins."""
        unfinished, self._last_write = self._store.unfinished(), self._store.last_write()
        expected = {self._last_write, *(record.waiting for record in unfinished)}
        if self._last_write is not None and facts.ledger.last_write not in expected:
            self._store.begin_history()
            unfinished = []
        self._scheduler = Scheduler(self._store, self._boards)
        self._synced, self._after_outage, self._reconcile_due, self._views = True, True, False, {}
        self._observe(facts)
        self._show_views()
        self._scheduler.resume(unfinished)
        self._scheduler.settle()

    def _observe(self, facts: Facts) -> None:
        self._scheduler.now = Situation(facts)
        if self.is_drawing:
            self._drawing, self._panel_due = None, True
        if facts.ledger.last_write != self._last_write:
            self._last_write = facts.ledger.last_write
            self._store.set_last_write(self._last_write)

    def _handle(self, message: Changed | Happened | Reply | Shown | Inquiry | Rehearse) -> None:
        match message:
            case Happened():
                self._happened(message)
            case Reply():
                if record := self._scheduler.awaiting(message.id):
                    self._observe(message.facts)
                    self._scheduler.answer(record, message.answer)
                    self._run()
            case Changed():
                if message.id not in self._changes:
                    self._changes.append(message.id)
                    self._observe(message.facts)
                    self._reconcile_due = self._panel_due = True
                    self._run()
                self._unanswered.append(message.id)
            case Shown():
                if (record := self._store.load(message.id)) and record.state not in IN_PROGRESS:
                    record.shown = True
                    self._store.save(record)
            case Inquiry():
                self._send(preview(message))
            case Rehearse():
                self._send(rehearse(message, self._boards.versioned))

    def _happened(self, message: Happened) -> None:
        if self._store.has(message.id) or self._scheduler.is_doubled(message.event):
            self._send(Received(message.id))
        elif len(self._scheduler) >= MAX_RULINGS_IN_PROGRESS:
            detail = f"At most {MAX_RULINGS_IN_PROGRESS} rulings can be in progress at once."
            self._send(Problem("limit", detail, message.id))
        else:
            self._observe(message.facts)
            terms = RunOptions(message.sender, late=message.age > LATE_SECONDS)
            self._scheduler.admit(RulingRecord(message.id, message.id, message.event, terms))
            self._send(Received(message.id))
            self._run()

    def _run(self) -> None:
        self._scheduler.settle()
        if self._reconcile_due and not self._scheduler.is_writing:
            self._reconcile()
        # After a reconnection, all that was missed has arrived by the first `changed`.
        if not (self._scheduler.is_writing or self._after_outage):
            self._scheduler.gather_late_events()
        if not self._scheduler.is_writing:
            self._show_views()

    def _reconcile(self) -> None:
        """Raise what nobody reported. What concerns a busy creature is looked at again later."""
        scheduler, now = self._scheduler, self._scheduler.now
        found: list[tuple[AnyEvent, bool]] = [
            (e, self._after_outage) for e in reconcile.unreported_turns(now)
        ]
        found += [(event, False) for event in reconcile.unreported_changes(now, self._boards.board)]
        # One that failed would fail again, and write a card each time. A new connection tries afresh.
        failed = [record.event for record in scheduler.failures if record.options.sender is None]
        scheduler.failures = [
            record for record in scheduler.failures if any(record.event == event for event, _ in found)
        ]
        self._reconcile_due = False
        for event, late in found:
            if event in failed:
                continue
            if scheduler.would_queue(event):
                self._reconcile_due = True
                continue
            self._found += 1
            ruling_id = derived_id(self._changes[-1], self._found)
            if not self._store.has(ruling_id):
                scheduler.admit(RulingRecord(ruling_id, ruling_id, event, RunOptions(late=late)))
        self._after_outage = False
        scheduler.settle()

    def _show_views(self) -> None:
        """The panel's forecasts search for routes, so it is drawn only after a `changed`."""
        now, boards = self._scheduler.now, self._boards.board
        if self._panel_due:
            self._drawing, self._panel_due = drawing_panel(now, boards, self._boards.notices()), False
        try:
            self._show(standing_orders(now, boards))
        except Exception:
            # The rulings' own frames are already waiting to go, and must not be lost with this.
            self._send_bug()

    def _show(self, view: Orders | Outlook) -> None:
        if self._views.get(type(view)) != view:
            self._views[type(view)] = view
            self._send(view)

    def _send_bug(self) -> None:
        self._send(Problem("bug", traceback.format_exc(limit=-3)))
