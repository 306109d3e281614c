"""A loopback websocket proxy before the rules server, which catches chosen frames for a test to mishandle."""

import contextlib
import json
import queue
import threading
from collections import deque

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import connect
from websockets.sync.server import serve

PATIENCE_SECONDS = 60
PLAIN = {"compression": None, "max_size": None, "ping_interval": None}


class Caught:
    """A frame that is held, with all that follows it in its direction, until it is released or cut."""

    def __init__(self, text, destination, ends):
        self._text, self._destination, self._ends = text, destination, ends
        self.decided = threading.Event()

    def deliver(self):
        with contextlib.suppress(ConnectionClosed):
            self._destination.send(self._text)

    def release(self):
        self.deliver()
        self.decided.set()

    def cut(self):
        """Loses the frame, and its connection with no goodbye."""
        for end in self._ends:
            end.close_socket()
        self.decided.set()


class Proxy:
    def __init__(self, server):
        self._server = server
        self.code = server.code
        #: The user of each tab that was given the lead, in order.
        self.leaders = []
        self._wanted = deque()
        self._caught = queue.SimpleQueue()
        self._subjects = {}
        self._lock = threading.Lock()
        self._held = []
        self._listener = serve(self._attend, "127.0.0.1", 0, **PLAIN)
        self.address = f"ws://127.0.0.1:{self._listener.socket.getsockname()[1]}"
        threading.Thread(target=self._listener.serve_forever, daemon=True).start()

    def close(self):
        self._wanted.clear()
        for caught in self._held:
            caught.cut()
        self._listener.shutdown()

    def catch(self, *names):
        """Catches these frames once each, in this order. A name is like `request damage`."""
        self._wanted.extend(names)

    def caught(self):
        try:
            return self._caught.get(timeout=PATIENCE_SECONDS)
        except queue.Empty:
            raise AssertionError(f"Still waiting for {list(self._wanted)}") from None

    def _attend(self, tab):
        with contextlib.suppress(OSError, WebSocketException):
            hello = tab.recv()
            with connect(self._server.address, proxy=None, **PLAIN) as server:
                server.send(hello)
                user = json.loads(hello)["user"]
                threading.Thread(target=self._pump, args=(server, tab, user), daemon=True).start()
                self._pump(tab, server, user)

    def _pump(self, source, destination, user):
        with contextlib.suppress(ConnectionClosed):
            for text in source:
                frame = json.loads(text)
                if frame["type"] == "role" and frame["lead"]:
                    self.leaders.append(user)
                if self._is_wanted(frame):
                    caught = Caught(text, destination, (source, destination))
                    self._held.append(caught)
                    self._caught.put(caught)
                    caught.decided.wait()
                else:
                    destination.send(text)
        destination.close_socket()

    def _is_wanted(self, frame):
        with self._lock:
            if subject := frame.get("body") or frame.get("event"):
                self._subjects[frame["id"]] = subject["type"]
            name = f"{frame['type']} {self._subjects.get(frame.get('id'))}"
            return bool(self._wanted) and name == self._wanted[0] and self._wanted.popleft()
