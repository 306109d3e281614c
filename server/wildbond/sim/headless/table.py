"""The module's part: the leading tab between a world's documents and the server. It does no I/O."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from wildbond.sim.headless.commands import carry_out
from wildbond.sim.headless.documents import GM, ActorDocument, Documents, Report
from wildbond.sim.headless.facts import read_facts, scenes_in_play
from wildbond.sim.headless.rolls import Roll, Roller, purpose_of
from wildbond_protocol import messages as m
from wildbond_protocol.answers import Answer, Chosen
from wildbond_protocol.commands import Leg, Move
from wildbond_protocol.designs import Score
from wildbond_protocol.events import Event, TurnChanged
from wildbond_protocol.facts import Facts
from wildbond_protocol.questions import Choose, Question
from wildbond_protocol.scene import Scene, SceneChange
from wildbond_protocol.views import ActorOrders

# What the people at the table do with a question: answer it, roll it (with an ability), or leave it open.
Response = Answer | Score | Literal["roll"] | None

HEARTBEAT_SECONDS = 3 * m.BEAT_SECONDS


class OpenQuestion(NamedTuple):
    question: Question
    waited: float = 0


@dataclass
class Tab:
    """What the leading tab holds in memory, and a reload loses."""

    outbox: dict[str, Report] = field(default_factory=dict)
    orders: dict[str, ActorOrders] = field(default_factory=dict)
    answer_seconds: int = 30
    outlook: m.Outlook = field(default_factory=m.Outlook)


@dataclass
class Session:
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

    `clock` is in real seconds. `events`, `moves` and `problems` are an onlooker's notes, for results.
    """

    def __init__(self, documents: Documents, roller: Roller, respond: Callable[[Question], Response]) -> None:
        self.documents = documents
        self.roller = roller
        self.tab = Tab()
        self.session: Session | None = None
        self.clock = 0.0
        self.events: list[Report] = []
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
        self.session = Session()
        self.touch()

    def disconnect(self) -> None:
        if self.session:
            self.session, self._lost_at = None, self.clock
        outbox = self.tab.outbox
        self.tab.outbox = {key: r for key, r in outbox.items() if not isinstance(r.event, TurnChanged)}

    def reload(self) -> None:
        self.disconnect()
        self.tab = Tab()

    @property
    def orders(self) -> dict[str, ActorOrders]:
        """The standing orders, while the heartbeat is heard."""
        return self.tab.orders if self.session or self.clock - self._lost_at < HEARTBEAT_SECONDS else {}

    @property
    def questions(self) -> dict[str, Question]:
        return {key: held.question for key, held in self.session.questions.items()} if self.session else {}

    @property
    def has_news(self) -> bool:
        return self.session is not None and self._changed

    def touch(self) -> None:
        """A document changed, or there is something else to send."""
        self._changed = True

    def report(self, event: Event, sender: m.Sender = GM, stamp_on: ActorDocument | None = None) -> str:
        """Queue an event: in the tab's memory, or on an actor, where it survives a reload."""
        report = Report(self.new_id(), event, sender, self.clock)
        self.events.append(report)
        if stamp_on:
            stamp_on.reports.append(report)
        elif self.session or not isinstance(event, TurnChanged):
            self.tab.outbox[report.id] = report
        self.touch()
        return report.id

    def facts(self, message: object = None) -> Facts:
        return read_facts(self.documents, self.clock, message)

    def frames(self) -> Iterator[m.TableMessage]:
        """All that there is to send. The last is a `changed`, whose `received` ends the server's answer."""
        session = self.session
        if session is None:
            return
        self._changed = False
        reports = [report for report in self._unreceived() if report.id not in session.sent]
        scene_frames = list(self._scene_frames(session, [report.event for report in reports]))
        yield from scene_frames
        facts = self.facts()
        if not session.synced:
            session.synced = True
            yield m.Sync(facts)
        while session.shown:
            yield m.Shown(session.shown.pop(0))
        while session.replies:
            yield m.Reply(*session.replies.pop(0), facts)
        for report in reports:
            session.sent.add(report.id)
            age = self.clock - report.at
            yield m.Happened(report.id, report.event, report.sender, self.facts(report.event), age)
        # The module sends no `changed` while nothing changes. A repeated one is only acknowledged.
        if scene_frames or reports or session.last_change is None or session.last_change.facts != facts:
            session.last_change = m.Changed(self.new_id(), facts)
        yield session.last_change

    def receive(self, message: m.ServerMessage) -> None:
        session = self.session
        if session is None:
            return
        match message:
            case m.Received():
                self._forget(message.id)
            case m.Request():
                self._request(session, message)
            case m.Withdraw():
                session.questions.pop(message.id, None)
            case m.ShowCard(card=card):
                self.documents.cards[card.id] = card
                if card.state != "open":
                    session.shown.append(card.id)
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
        if self.session is None or response is None or request_id not in self.session.questions:
            return
        question = self.session.questions.pop(request_id).question
        if not isinstance(response, str):
            answer = response
        elif isinstance(question, Choose):
            answer = Chosen(question.options[0].id)
        else:
            ability = None if response == "roll" else response
            answer = self.roller.answer(self.documents, self.orders, question, ability)
        self.documents.kept[request_id] = answer
        self._reply(self.session, request_id, answer)

    def wait(self, seconds: float) -> None:
        """Let real time pass. A question that has waited too long is rolled, or takes its default."""
        self.clock += seconds
        if self.session is None or self.documents.game_paused:
            return
        for request_id, (question, waited) in list(self.session.questions.items()):
            self.session.questions[request_id] = OpenQuestion(question, waited + seconds)
            if waited + seconds < self.tab.answer_seconds:
                continue
            if not isinstance(question, Choose):
                self.answer(request_id, "roll")
            elif question.default is not None:
                self.answer(request_id, Chosen(question.default))

    def _request(self, session: Session, request: m.Request) -> None:
        body = request.body
        if not isinstance(body, Roll | Choose):
            answer = carry_out(self.documents, request.id, body)
            if isinstance(body, Move):
                self.moves[request.id] = body.legs
            self._reply(session, request.id, answer)
        elif request.id in self.documents.kept:
            self._reply(session, request.id, self.documents.kept[request.id])
        elif request.id not in session.questions:
            session.questions[request.id] = OpenQuestion(body)
            self.answer(request.id, self._respond(body))

    def _reply(self, session: Session, request_id: str, answer: Answer) -> None:
        session.replies.append((request_id, answer))
        self.touch()

    def _unreceived(self) -> list[Report]:
        stamped = [report for actor in self.documents.actors.values() for report in actor.reports]
        waiting = [*self.tab.outbox.values(), *stamped]
        order = {report.id: number for number, report in enumerate(self.events)} if len(waiting) > 1 else {}
        return sorted(waiting, key=lambda report: order.get(report.id, 0))

    def _forget(self, event_id: str) -> None:
        self.tab.outbox.pop(event_id, None)
        for actor in self.documents.actors.values():
            if actor.reports:
                actor.reports = [report for report in actor.reports if report.id != event_id]

    def _scene_frames(self, session: Session, events: list[Event]) -> Iterator[m.TableMessage]:
        in_play = scenes_in_play(self.documents, events)
        for scene_id in sorted(session.scenes.keys() - in_play):
            del session.scenes[scene_id]
            yield m.SceneDropped(scene_id)
        for scene_id in sorted(in_play):
            scene, known = self.documents.scenes[scene_id], session.scenes.get(scene_id)
            session.scenes[scene_id] = scene
            if known is None:
                yield m.SceneSent(scene)
            elif known is not scene:
                yield m.SceneChanged(_difference(known, scene))


def _difference(old: Scene, new: Scene) -> SceneChange:
    walls = set(old.walls)
    return SceneChange(new.id, tuple(wall for wall in new.walls if wall not in walls))
