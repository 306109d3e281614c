"""A protocol-1 tab that plays its side of a recorded conversation. It uses none of today's protocol code.

A recording has one JSON object a line: a `step` that the users took, a frame from the `tab` or from the
`server`, or the socket's `close`. Today's server may ask in another order and under other ids, and keep other
things in the ledger. So the tab sends what its users did, carries out whatever it is told to, and answers a
question with the recorded answer to the same question.
"""

import gzip
import json
from copy import deepcopy
from itertools import count

from tests.formats.strict_schema import check_frame
from tests.server.client import Client

MAX_EXCHANGES = 200
#: What these write is taken from the recorded facts.
RECORDED_COMMANDS = {"tame", "build", "write-spell", "consume", "place-token"}


def read_steps(path):
    steps = []
    for line in map(json.loads, gzip.decompress(path.read_bytes()).splitlines()):
        if "step" in line:
            steps.append([])
        steps[-1].append(line)
    return steps


def frames(lines, side, *kinds):
    return [line[side] for line in lines if side in line and line[side]["type"] in kinds]


def gist(body):
    """What a request asks, without its ids and its wording."""
    return [body.get(key) for key in ("type", "purpose", "actor", "target", "ability", "dc", "formula")]


def by_uuid(things):
    return {thing["uuid"]: thing for thing in things}


def on_the_table(facts):
    return {
        "actors": {
            actor["uuid"]: (
                actor["vitals"],
                actor["max_hp"],
                actor["statuses"],
                [effect["name"] for effect in actor["effects"]],
                (actor["details"] or {}).get("ferocity", 0),
            )
            for actor in facts["actors"]
        },
        "tokens": {token["uuid"]: (token["place"], token["disposition"]) for token in facts["tokens"]},
    }


class OldTab:
    """`heard` is every frame from the server. Each has been checked against the released schema."""

    def __init__(self, server):
        self.heard = []
        self.facts = self._facts_after_step = None
        self._server = server
        self._client = None
        self._ledger = {"format": 1, "lineage": "", "last_write": "", "entries": {}}
        self._new_ids = {}
        self._cards, self._recorded_cards = {}, {}
        self._unused = []
        self._barriers = (f"barrier{number}" for number in count())
        self._step = 0

    async def play(self, lines):
        """One step. Returns the facts with which it ended in the recording, if it sent any."""
        self._step += 1
        for frame in frames(lines, "server", "show-card"):
            self._recorded_cards.setdefault(frame["card"]["id"], self._step)
        asked = {frame["id"]: frame["body"] for frame in frames(lines, "server", "request")}
        self._unused = [(asked[reply["id"]], reply) for reply in frames(lines, "tab", "reply")]
        for hello in frames(lines, "tab", "hello"):
            self._client = await Client.open(self._server.url)
            await self._client.send(json.dumps(hello | {"code": self._server.code}))
            assert (await self._next())["lead"]
        for frame in frames(lines, "tab", "scene-sent", "scene-dropped", "sync", "happened"):
            await self._send_recorded(self._renamed(frame))
        changes = frames(lines, "tab", "changed")
        if changes:
            self._facts_after_step = changes[-1]["facts"]
            if not frames(lines, "tab", "happened"):
                self.facts = self._renamed(changes[0]["facts"])
            await self._settle()
        if any("close" in line for line in lines):
            await self._client.socket.close()
        unasked = [gist(body) for body, reply in self._unused if reply["answer"]["type"] == "rolled"]
        assert unasked == [], lines[0]
        return self._renamed(changes[-1]["facts"]) if changes else None

    async def _send_recorded(self, frame):
        if "facts" in frame:
            self.facts = frame["facts"]
        if "ruling" in frame.get("event", ()):
            frame["event"] = self._pressed_again(frame["event"])
        await self._send(frame)

    def _pressed_again(self, intent):
        """The same button, on today's card of the step that wrote the recorded one."""
        step = self._recorded_cards[intent["ruling"]]
        cards = [card for card_step, card in self._cards.values() if card_step == step]
        offered = [button["intent"] for card in cards for button in card["buttons"] + card["more"]]
        same = [it for it in offered if all(it.get(k) == intent.get(k) for k in ("type", "step", "action"))]
        assert same, f"No card of step {step} offers {intent}"
        return intent if intent["ruling"] in self._cards else intent | {"ruling": same[0]["ruling"]}

    def _renamed(self, value):
        text = json.dumps(value)
        for old, new in self._new_ids.items():
            text = text.replace(old, new)
        return json.loads(text)

    async def _send(self, frame):
        facts = {"facts": self.facts | {"ledger": self._ledger}} if "facts" in frame else {}
        await self._client.send(json.dumps(frame | facts))

    async def _next(self):
        frame = json.loads(await self._client.next_bytes())
        check_frame(frame)
        assert frame["type"] != "problem", frame
        self.heard.append(frame)
        return frame

    async def _settle(self):
        for _ in range(MAX_EXCHANGES):
            barrier = {"type": "received", "id": next(self._barriers)}
            await self._send({"type": "changed", "id": barrier["id"], "facts": None})
            news = []
            while (frame := await self._next()) != barrier:
                news += [frame] if frame["type"] in ("request", "show-card") else []
            if not news:
                return
            for frame in news:
                await self._take(frame)
        raise AssertionError("The server never came to rest.")

    async def _take(self, frame):
        if frame["type"] == "request":
            answer = self._answer(frame["id"], frame["body"])
            await self._send({"type": "reply", "id": frame["id"], "answer": answer, "facts": None})
            return
        card = frame["card"]
        self._cards[card["id"]] = (self._cards.get(card["id"], [self._step])[0], card)
        if card["state"] != "open":
            await self._send({"type": "shown", "id": card["id"]})

    def _recorded(self, body):
        found = next((pair for pair in self._unused if gist(self._renamed(pair[0])) == gist(body)), None)
        assert found, f"1.0.0 did not ask this here: {body}"
        self._unused.remove(found)
        return found

    def _answer(self, request_id, body):
        kind = body["type"]
        if kind == "record":
            entries = {key: it for key, it in (self._ledger["entries"] | body["entries"]).items() if it}
            self._ledger = self._ledger | {"entries": entries, "last_write": request_id}
            return {"type": "done"}
        if kind not in RECORDED_COMMANDS and not kind.startswith(("roll-", "choose")):
            return self._write(body)
        recorded, reply = self._recorded(body)
        if kind == "place-token":
            self._new_ids[recorded["token"]] = body["token"]
            self._place(body, self._renamed(reply["facts"]))
        elif kind in ("tame", "build"):
            self.facts = deepcopy(self._facts_after_step)
        return self._renamed(reply["answer"])

    def _place(self, body, facts):
        token = by_uuid(facts["tokens"])[body["token"]] | {"place": body["place"]}
        actor = by_uuid(facts["actors"])[token["actor"]]
        self.facts["tokens"].append(token)
        self.facts["actors"] = list(by_uuid([*self.facts["actors"], actor]).values())

    def _write(self, body):
        tokens, actor = by_uuid(self.facts["tokens"]), by_uuid(self.facts["actors"]).get(body.get("actor"))
        match body["type"]:
            case "set-ferocity":
                actor["details"]["ferocity"] = body["value"]
            case "set-vitals":
                actor["vitals"] = body["vitals"]
            case "damage":
                amount = sum(part["amount"] for part in body["parts"])
                return change_hp(actor, amount, max(0, actor["vitals"]["hp"] - amount))
            case "heal":
                amount = body["amount"]
                return change_hp(actor, amount, min(actor["max_hp"], actor["vitals"]["hp"] + amount))
            case "add-effect":
                self._new_ids[self._recorded(body)[0]["effect"]["id"]] = body["effect"]["id"]
                set_effects(actor, [*actor["effects"], body["effect"]])
            case "remove-effect":
                set_effects(actor, [effect for effect in actor["effects"] if effect["id"] != body["effect"]])
            case "move":
                for leg in body["legs"]:
                    tokens[leg["token"]]["place"] = leg["waypoints"][-1]
            case "remove-token":
                for kind in ("tokens", "actors"):
                    kept = [it for it in self.facts[kind] if not it["uuid"].startswith(body["token"])]
                    self.facts[kind] = kept
                for details in filter(None, (it["details"] for it in self.facts["actors"])):
                    details["token"] = None if details["token"] == body["token"] else details["token"]
            case _:
                raise AssertionError(f"No recorded fight calls for {body}")
        return {"type": "done"}


def change_hp(actor, amount, hp):
    before = deepcopy(actor["vitals"])
    actor["vitals"]["hp"] = hp
    return {"type": "hp-changed", "amount": amount, "before": before, "after": actor["vitals"]}


def set_effects(actor, effects):
    """The recorded fights have no effect but concentration, and no other status."""
    actor["effects"], actor["statuses"] = effects, ["concentrating"] if effects else []
