"""A link that carries one message at a time, and can break between any two."""

from collections import Counter, deque

from msgspec.structs import replace

from tests.headless.fight import DirectLink
from wildbond.engine.session import Session
from wildbond.journal.database import Journal
from wildbond.journal.store import WorldStore
from wildbond.sim.headless.table import Tab
from wildbond_protocol.events import CombatEnded, TurnChanged
from wildbond_protocol.messages import Happened, Reply

FAULTS = ("drop", "repeat", "delay", "restart", "reload", "hand-over")
MAX_MESSAGES = 50_000


class FaultyLink(DirectLink):
    """The real journal is in `folder`. `plan(boundary)` names the fault that comes at each boundary, if any.

    `patience()` is how many messages the table waits for before it plays on; with none, it waits for all.
    `before_receiving(table, message)` lets a test look on, or sabotage the table.
    """

    def __init__(self, folder, random, plan=lambda boundary: None):
        self._folder, self._random, self.plan = folder, random, plan
        self._journal = None
        super().__init__(self._open_journal())
        self.patience = None
        self.before_receiving = None
        self.boundaries = 0
        self.faults = Counter()
        self._up, self._down = deque(), deque()
        self._sent, self._lost = [], []
        self._stalled, self._stalled_for, self._down_for = None, 0, 0

    def close(self):
        self._journal.close()

    def deliver(self, frame):
        answer = super().deliver(frame)
        self.store.commit()
        return answer

    def settle(self, table):
        table.touch()
        for _ in range(self.patience() if self.patience else MAX_MESSAGES):
            if not self._pass_one(table):
                return
            self.boundaries += 1
            if table.connection and (fault := self.plan(self.boundaries)):
                self.faults[fault] += 1
                getattr(self, f"_{fault.replace('-', '_')}")(table)
        assert self.patience, "the table and the server never came to rest"

    def _pass_one(self, table):
        if table.connection is None:
            self._down_for -= 1
            if self._down_for <= 0:
                table.connect()
        elif queue := self._next_queue():
            self._hand_on(table, queue)
        elif table.has_news:
            self._up.extend(table.frames())
        elif self._stalled_for:
            self._stalled_for = 0
        elif self._lost:
            self._press_again(table)
        else:
            return False
        return True

    def _next_queue(self):
        self._stalled_for = max(self._stalled_for - 1, 0)
        flowing = (q for q in (self._up, self._down) if q and not (self._stalled_for and q is self._stalled))
        return next(flowing, None)

    def _hand_on(self, table, queue):
        message = queue.popleft()
        if queue is self._up:
            self._down.extend(self.deliver(message))
            if isinstance(message, Happened | Reply):
                self._sent.append(message)
        else:
            if self.before_receiving:
                self.before_receiving(table, message)
            table.receive(message)

    def _press_again(self, table):
        """A user who sees nothing come of a press presses again. The server finds turns by itself."""
        report = self._lost.pop(0)
        if not (isinstance(report.event, TurnChanged | CombatEnded) or self.store.has(report.id)):
            table.report(report.event, report.sender)

    def _open_journal(self):
        if self._journal:
            self._journal.close()
        self._journal = Journal(self._folder, report=print)
        return WorldStore(self._journal, "world")

    def _drop(self, table):
        self._up.clear()
        self._down.clear()
        self._stalled_for, self._down_for = 0, self._random.randint(1, 20)
        self.disconnect(table)

    def _repeat(self, table):
        """The next message comes twice, or an old event or answer comes again, long after."""
        queue = self._up or self._down
        if queue and (not self._sent or self._random.random() < 0.6):
            queue.appendleft(queue[0])
        elif self._sent and table.connection.synced:
            old = self._random.choice(self._sent[-20:])
            self._up.append(replace(old, facts=table.facts(getattr(old, "event", None))))
            table.touch()

    def _delay(self, table):
        """One direction stalls, while the other runs on and the table sends its facts again."""
        self._stalled = self._random.choice((self._up, self._down))
        self._stalled_for = self._random.randint(2, 12)
        table.touch()

    def _restart(self, table):
        table.disconnect()
        self._drop(table)
        self.store = self._open_journal()
        self.world = Session(self.store)

    def _reload(self, table):
        self._lost += table.tab.outbox.values()
        self._drop(table)
        table.reload()

    def _hand_over(self, table):
        """The old tab still acts on what has reached it, unheard. The new one has only the orders."""
        while self._down:
            self._hand_on(table, self._down)
        orders = table.tab.orders
        self._reload(table)
        table.tab = Tab(orders=orders)
