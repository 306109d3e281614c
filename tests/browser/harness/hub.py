"""Plays Foundry's server: holds the world, and tells every client of each write, in one order."""

import contextlib
import json
import threading

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from tests.browser.harness.permissions import ASSISTANT, check_write
from tests.browser.harness.store import Place, RefusedError, apply_write, by_id


class Hub:
    def __init__(self, world):
        self._world = world
        self._clients = {}
        self._activity = {}
        self._server = serve(self._talk, "127.0.0.1", 0, compression=None, max_size=None, ping_interval=None)
        self.port = self._server.socket.getsockname()[1]
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def close(self):
        self._server.shutdown()

    def _talk(self, socket):
        user = by_id(self._world.documents["User"], socket.request.path[1:])
        with self._world.lock:
            self._clients[socket] = user["_id"]
            self._set_activity(socket, user, {"active": True})
            self._send(socket, {"kind": "world", **self._world.snapshot(), "activity": self._activity})
        try:
            with contextlib.suppress(ConnectionClosed):
                for text in socket:
                    with self._world.lock:
                        self._handle(socket, user, json.loads(text))
        finally:
            with self._world.lock:
                del self._clients[socket]
                if user["_id"] not in self._clients.values():
                    self._set_activity(socket, user, {"active": False, "viewedScene": None})

    def _send(self, socket, message):
        with contextlib.suppress(ConnectionClosed):
            socket.send(json.dumps(message))

    def _tell_others(self, sender, message, recipients=None):
        for socket, user_id in self._clients.items():
            if socket is not sender and (recipients is None or user_id in recipients):
                self._send(socket, message)

    def _set_activity(self, socket, user, activity):
        self._activity.setdefault(user["_id"], {}).update(activity)
        self._tell_others(socket, {"kind": "activity", "userId": user["_id"], "activity": activity})

    def _handle(self, socket, user, message):
        request = message.pop("request", None)
        try:
            answer = self._answer(socket, user, message)
        except RefusedError as refusal:
            answer = {"error": str(refusal)}
        if request:
            self._send(socket, {"kind": "answer", **(answer or {}), "reply": request})

    def _answer(self, socket, user, message):
        world, sent = self._world, {**message, "userId": user["_id"]}
        match message["kind"]:
            case "write":
                place = Place(world.documents, message.get("parent"), message["name"])
                check_write(user, world.permissions, place, message)
                sent = apply_write(place, message, user["_id"])
                self._tell_others(socket, sent)
                return sent
            case "pause" if user["role"] >= ASSISTANT:
                world.paused = message["paused"]
                self._tell_others(socket, sent)
                return sent
            case "roll":
                return {"value": [world.next_face(message["faces"]) for _ in range(message["number"])]}
            case "socket":
                self._tell_others(socket, sent, message.get("recipients"))
            case "activity":
                self._set_activity(socket, user, message["activity"])
            case "turn" if combat := by_id(world.documents["Combat"], message["combat"]):
                combat["turn"] = message["turn"]
        return None
