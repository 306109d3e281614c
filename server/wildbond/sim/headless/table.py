"""Does what the module's leading tab does, between a world's documents and the server. It does no I/O."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from wildbond.sim.headless.commands import carry_out
from wildbond.sim.headless.documents import GM, ActorDocument, Documents, PendingEvent, character_of
from wildbond.sim.headless.facts import read_facts, scenes_in_play
from wildbond.sim.headless.rolls import Roll, Roller, purpose_of
from wildbond_protocol import messages as m
from wildbond_protocol.answers import Answer, Chosen, Failed
from wildbond_protocol.commands import Leg, Move
from wildbond_protocol.designs import Score
from wildbond_protocol.events import Event, Propose, TurnChanged
from wildbond_protocol.facts import Facts
from wildbond_protocol.questions import Choose, Question
from wildbond_protocol.scene import Scene, SceneChange
from wildbond_protocol.views import ActorOrders

# What the people at the table do with a question: answer it, roll it (with an ability), or leave it open.
Response = Answer | Score | Literal["roll"] | None

HEARTBEAT_SECONDS = 3 * m.BEAT_SECONDS

_decode_answer = msgspec.json.Decoder(Answer).decode


class OpenQuestion(NamedTuple):
    question: Question
    waited: float = 0


@dataclass
class Tab:
    """What the leading tab holds in memory, and a reload loses."""

    outbox: dict[str, PendingEvent] = field(default_factory=dict)
    orders: dict[str, ActorOrders] = field(default_factory=dict)
    answer_seconds: int = 30
    extra_damage: dict[str, int] = field(default_factory=dict)
    outlook: m.Outlook = field(default_factory=m.Outlook)


@dataclass
class Connection:
    """What belongs to one connection."""

    synced: bool = False
    scenes: dict[str, Scene] = field(default_factory=dict)
    sent: set[str] = field(default_factory=set)
    questions: dict[str, OpenQuestion] = field(default_factory=dict)
    replies: list[tuple[str, Answer]] = field(default_factory=list)
    shown: list[str] = field(default_factory=list)
    last_change: m.Changed | None = None


def question_purpose(question: Question) -> str:
    return question.purpose if isinstance(question, Choose) else purpose_of(question)


class Table:
    """Give it the server's frames with `receive`, and send what `frames` yields whenever it `has_news`.

    `clock` is in real seconds. `events`, `moves` and `problems` are kept for a scenario's result.
    """

    def __init__(self, documents: Documents, roller: Roller, respond: Callable[[Question], Response]) -> None:
        self.documents = documents
        self.roller = roller
        self.tab = Tab()
        self.connection: Connection | None = None
        self.clock = 0.0
        self.events: list[PendingEvent] = []
        self.moves: dict[str, tuple[Leg, ...]] = {}
        self.problems: list[m.Problem] = []
        self._respond = respond
        self._changed = False
        self._lost_at = 0.0
        self._ids = 0

    def new_id(self) -> str:
        self._ids += 1
        return hashlib.sha256(b"%d" % self._ids).hexdigest()[:16]

    def connect(self) -> None:
        self.connection = Connection()
        self.touch()

    def disconnect(self) -> None:
        if self.connection:
            self.connection, self._lost_at = None, self.clock

    def reload(self) -> None:
        self.disconnect()
        self.tab = Tab()

    @property
    def is_live(self) -> bool:
        """Whether the tabs believe that the server is there. They notice its loss by the missed heartbeat."""
        return self.connection is not None or self.clock - self._lost_at < HEARTBEAT_SECONDS

    @property
    def orders(self) -> dict[str, ActorOrders]:
        return self.tab.orders if self.is_live else {}

    @property
    def questions(self) -> dict[str, Question]:
        return (
            {key: held.question for key, held in self.connection.questions.items()} if self.connection else {}
        )

    @property
    def has_news(self) -> bool:
        return self.connection is not None and self._changed

    def touch(self) -> None:
        """A document changed, or there is something else to send."""
        self._changed = True

    def report(self, event: Event, sender: m.Sender = GM, store_on: ActorDocument | None = None) -> str:
        """Queue an event. One that is stored on an actor survives a reload and an outage, as a draft does.

        In an outage any other is dropped: a user's press is refused, and the tracker is read from the facts.
        """
        if isinstance(event, Propose) and not self.is_live:
            store_on = self.documents.actors.get(character_of(event.design))
        elif store_on:
            # Any owner can write on an actor, so the module never takes such an event for a GM's.
            sender = replace(sender, gm=False)
        pending = PendingEvent(self.new_id(), event, sender, self.clock)
        self.events.append(pending)
        if store_on:
            store_on.reports.append(pending)
        elif self.connection or (self.is_live and not isinstance(event, TurnChanged)):
            self.tab.outbox[pending.id] = pending
        self.touch()
        return pending.id

    def facts(self, message: object = None) -> Facts:
        return read_facts(self.documents, self.clock, message)

    def frames(self) -> Iterator[m.TableMessage]:
        """All that there is to send. The last is a `changed`, whose `received` ends the server's answer."""
        connection = self.connection
        if connection is None:
            return
        self._changed = False
        unsent = [pending for pending in self._unreceived() if pending.id not in connection.sent]
        scene_frames = list(self._scene_frames(connection, [pending.event for pending in unsent]))
        yield from scene_frames
        facts = self.facts()
        if not connection.synced:
            connection.synced = True
            yield m.Sync(facts)
        while connection.shown:
            yield m.Shown(connection.shown.pop(0))
        while connection.replies:
            yield m.Reply(*connection.replies.pop(0), facts)
        for pending in unsent:
            connection.sent.add(pending.id)
            age = self.clock - pending.at
            yield m.Happened(pending.id, pending.event, pending.sender, self.facts(pending.event), age)
        # The module sends no `changed` while nothing changes. A repeated one is only acknowledged.
        if scene_frames or unsent or connection.last_change is None or connection.last_change.facts != facts:
            connection.last_change = m.Changed(self.new_id(), facts)
        yield connection.last_change

    def receive(self, message: m.ServerMessage) -> None:
        connection = self.connection
        if connection is None:
            return
        match message:
            case m.Received():
                self._forget(message.id)
            case m.Request():
                self._request(connection, message)
            case m.Withdraw():
                connection.questions.pop(message.id, None)
            case m.ShowCard(card=card):
                self.documents.cards[card.id] = card
                if card.state != "open":
                    connection.shown.append(card.id)
                    self.touch()
            case m.Orders():
                self.tab.orders, self.tab.answer_seconds = message.actors, message.answer_seconds
            case m.Outlook():
                self.tab.outlook = message
            case m.Problem():
                self.problems.append(message)
                self._forget(message.about or "")

    def answer(self, request_id: str, response: Response) -> None:
        """Answer an open question. The first answer is kept, and given again if it is asked again."""
        if self.connection is None or response is None or request_id not in self.connection.questions:
            return
        question = self.connection.questions.pop(request_id).question
        if not isinstance(response, str):
            answer = response
        elif isinstance(question, Choose):
            answer = Chosen(question.options[0].id)
        else:
            ability = None if response == "roll" else response
            answer = self.roller.answer(self.documents, self.orders, question, ability)
        self.documents.kept[request_id] = answer
        self._reply(self.connection, request_id, answer)

    def wait(self, seconds: float) -> None:
        """Let real time pass. A question that has waited too long is rolled, or takes its default."""
        self.clock += seconds
        if self.connection is None or self.documents.game_paused:
            return
        for request_id, (question, waited) in list(self.connection.questions.items()):
            self.connection.questions[request_id] = OpenQuestion(question, waited + seconds)
            own_time = question.seconds if isinstance(question, Choose) else None
            if waited + seconds < (own_time or self.tab.answer_seconds):
                continue
            if not isinstance(question, Choose):
                self.answer(request_id, "roll")
            elif question.default is not None:
                self.answer(request_id, Chosen(question.default))

    def _request(self, connection: Connection, request: m.Request) -> None:
        body = request.body
        if not isinstance(body, Roll | Choose):
            answer = carry_out(self.documents, request.id, body)
            if isinstance(body, Move):
                self.moves[request.id] = body.legs
            self._reply(connection, request.id, answer)
        elif request.id in self.documents.kept:
            self._reply(connection, request.id, self.documents.kept[request.id])
        elif request.id not in connection.questions:
            connection.questions[request.id] = OpenQuestion(body)
            self.answer(request.id, self._respond(body))

    def _reply(self, connection: Connection, request_id: str, answer: Answer) -> None:
        connection.replies.append((request_id, _sendable(answer)))
        self.touch()

    def _unreceived(self) -> list[PendingEvent]:
        stored = [pending for actor in self.documents.actors.values() for pending in actor.reports]
        waiting = [*self.tab.outbox.values(), *stored]
        order = {pending.id: number for number, pending in enumerate(self.events)} if len(waiting) > 1 else {}
        return sorted(waiting, key=lambda pending: order.get(pending.id, 0))

    def _forget(self, event_id: str) -> None:
        self.tab.outbox.pop(event_id, None)
        for actor in self.documents.actors.values():
            if actor.reports:
                actor.reports = [pending for pending in actor.reports if pending.id != event_id]

    def _scene_frames(self, connection: Connection, events: list[Event]) -> Iterator[m.TableMessage]:
        in_play = scenes_in_play(self.documents, events)
        for scene_id in sorted(connection.scenes.keys() - in_play):
            del connection.scenes[scene_id]
            yield m.SceneDropped(scene_id)
        for scene_id in sorted(in_play):
            scene, known = self.documents.scenes[scene_id], connection.scenes.get(scene_id)
            connection.scenes[scene_id] = scene
            if known is None:
                yield m.SceneSent(scene)
            elif known is not scene:
                yield m.SceneChanged(_difference(known, scene))


def _sendable(answer: Answer) -> Answer:
    """The server would refuse an answer that does not decode, and its ruling would wait for ever."""
    try:
        _decode_answer(m.encode(answer))
    except msgspec.ValidationError as error:
        return Failed("error", f"The result is not one that Wildbond can use: {error}")
    return answer


def _difference(old: Scene, new: Scene) -> SceneChange:
    walls = set(old.walls)
    return SceneChange(new.id, tuple(wall for wall in new.walls if wall not in walls))
