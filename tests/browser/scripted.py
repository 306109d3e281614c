"""A server that says only what a test tells it to, for testing the module by itself.

It reads frames with the protocol's own decoder, and one that does not decode fails the test.
"""

import contextlib
import itertools
import json
import threading

import msgspec
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from tests.browser.harness.table import PATIENCE_MS
from tests.browser.harness.world import TARGETS
from wildbond_protocol.messages import ServerMessage, decode_client_message, encode

CLIENT = "(await import('/modules/wildbond/scripts/client/index.mjs'))"
RULING = "ruling0000000001"
every_target = pytest.mark.parametrize("target", TARGETS)


def wait_for_state(client, state, cause=None):
    status = f"{CLIENT}.status()"
    client.wait(f"{status}.state === state && {status}.cause === cause", state=state, cause=cause)


class ScriptedServer:
    code = "scripted"

    def __init__(self):
        #: What to say to `hello`: a frame, or nothing.
        self.greeting = {"type": "role", "lead": True, "version": "1.0.0"}
        self.acknowledges = True
        self.frames, self.undecodable, self.closed = [], [], 0
        self._news = threading.Condition()
        self._ids = (f"request{number:09}" for number in itertools.count(100))
        self._connection = None
        self._stopped = threading.Event()
        self._server = serve(self._attend, "127.0.0.1", 0, max_size=None)
        self.address = f"ws://127.0.0.1:{self._server.socket.getsockname()[1]}"
        for work in (self._server.serve_forever, self._beat):
            threading.Thread(target=work, daemon=True).start()

    def _attend(self, connection):
        self._connection = connection
        with contextlib.suppress(ConnectionClosed):
            for text in connection:
                self._hear(text)
        with self._news:
            self.closed += 1
            self._news.notify_all()

    def _hear(self, text):
        try:
            frame = json.loads(encode(decode_client_message(text)))
        except msgspec.DecodeError as error:
            self.undecodable.append(str(error))
            return
        if frame["type"] == "hello" and self.greeting:
            self.send(self.greeting)
        if frame["type"] == "happened" and self.acknowledges:
            self.send({"type": "received", "id": frame["id"]})
        with self._news:
            self.frames.append(frame)
            self._news.notify_all()

    def _beat(self):
        while not self._stopped.wait(0.25):
            if self._connection and self.greeting:
                self.send({"type": "beat"})

    def send(self, frame):
        with contextlib.suppress(ConnectionClosed):
            self._connection.send(encode(msgspec.convert(frame, ServerMessage)), text=True)

    def hang_up(self):
        self._connection.close()

    def stop(self):
        self._stopped.set()
        self._server.shutdown()
        if self._connection:
            self.hang_up()

    def until(self, condition):
        with self._news:
            result = self._news.wait_for(condition, PATIENCE_MS / 1000)
        assert result, f"Heard only {[frame['type'] for frame in self.frames]}; {self.undecodable}"
        return result

    def heard(self, kind, since=0):
        return [frame for frame in self.frames[since:] if frame["type"] == kind]

    def next(self, kind, since=0, where=lambda frame: True):
        return self.until(lambda: next(filter(where, self.heard(kind, since)), None))

    def events(self, kind):
        return [frame for frame in self.heard("happened") if frame["event"]["type"] == kind]

    def event(self, kind):
        return self.until(lambda: self.events(kind))[0]

    def request(self, body, request_id=None):
        request_id = request_id or next(self._ids)
        self.send({"type": "request", "id": request_id, "ruling": RULING, "body": body})
        return request_id

    def reply(self, request_id, since=0):
        return self.next("reply", since, lambda frame: frame["id"] == request_id)

    def do(self, body, request_id=None):
        """Sends a request, and gives the reply."""
        since = len(self.frames)
        return self.reply(self.request(body, request_id), since)

    def record(self, entries):
        return self.do({"type": "record", "entries": entries})

    def facts(self):
        """The facts now. All that the leading tab had to send has arrived by then."""
        return self.record({})["facts"]

    def order(self, orders, *clients, answer_seconds=30):
        """Sends standing orders, and waits until these clients hold them."""
        self.send({"type": "orders", "actors": orders, "answer_seconds": answer_seconds})
        view = "(await import('/modules/wildbond/scripts/client/state.mjs')).currentView()"
        for client in clients:
            client.wait(f"String(Object.keys({view}.orders)) === String(actors)", actors=list(orders))

    def _wait_for_lead(self, since):
        sync = self.next("sync", since)
        self.next("changed", self.frames.index(sync, since))

    def lead(self, table, **options):
        """Joins a GM, and waits until that tab leads."""
        since = len(self.frames)
        gm = table.join(server=self, **options)
        self._wait_for_lead(since)
        return gm

    def reload(self, gm):
        since = len(self.frames)
        gm.reload()
        self._wait_for_lead(since)
