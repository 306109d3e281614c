"""A scenario wired straight to a `Session`, to be played step by step in a test.

fight = Fight(toml_text)                  # sets up, and plays the text's own steps
fight.do("damage", to="Mira", amount=7)   # any step of docs/scenarios.md
fight["Mira"]["hp"], fight.result(), fight.asked, fight.cards, fight.said
fight.hold("calm"); fight.do("start"); fight.restart_server(); fight.answer("calm")
"""

from collections import deque
from pathlib import Path

from tests.headless.memory import MemoryStore
from wildbond.engine.session import Session
from wildbond.sim.headless.dice import Throw
from wildbond.sim.headless.documents import GM
from wildbond.sim.headless.link import Link
from wildbond.sim.headless.table import question_purpose
from wildbond.sim.scenario.reader import parse_scenario, parse_step, scenario_from
from wildbond.sim.scenario.result import result_of, unmet
from wildbond.sim.scenario.stage import Stage
from wildbond.wording import tell
from wildbond_protocol.messages import decode_client_message, decode_server_message, encode


class DirectLink(Link):
    """No socket, but every frame is encoded and decoded. `heard` keeps all that the server sent."""

    def __init__(self, store=None):
        self.store = store or MemoryStore()
        self.world = Session(self.store)
        self.heard = []

    def disconnect(self, table):
        if table.connection:
            self.world.lose_lead()
        super().disconnect(table)

    def deliver(self, frame):
        answer = self.world.receive(decode_client_message(encode(frame)))
        return [decode_server_message(encode(message)) for message in answer]

    def exchange(self, frames):
        answer = [message for frame in frames for message in self.deliver(frame)]
        self.heard += answer
        return answer


class Fight:
    """`text` is TOML, or a dict. A `Problem` from the server fails the test, unless `problems_allowed`."""

    def __init__(self, text, seed=0, *, folder=Path(), link=None, problems_allowed=False):
        scenario = (parse_scenario if isinstance(text, str) else scenario_from)(text, folder)
        self.link = link or DirectLink()
        self.problems_allowed = problems_allowed
        self.stage = Stage(scenario.setting, folder, seed)
        self.table = self.stage.table
        self.stage.open(self.link)
        self._check()
        for step in scenario.steps:
            self.play(step)

    def play(self, step):
        self.stage.play(step)
        self._check()
        return self

    def do(self, what, /, **keys):
        return self.play(parse_step({"do": what, **keys}, "step"))

    def submit(self, event, user=GM):
        """Send any event, as the GM, a `Sender`, or a named creature's player. Returns its card, if any."""
        sender = self.stage.player(self.stage.cast.named(user)) if isinstance(user, str) else user
        self.stage.played += 1
        event_id = self.stage.submit(event, sender)
        self._check()
        return self.documents.cards.get(event_id)

    def settle(self):
        """Let the server see documents that the test has changed by hand."""
        self.stage.settle()
        self._check()
        return self

    def roll(self, **totals):
        """Script more rolls: `fight.roll(calm=[3], attack=[(24, 20)])`, a pair being total and face."""
        for purpose, given in totals.items():
            throws = (Throw(*roll) if isinstance(roll, tuple) else Throw(roll) for roll in given)
            self.stage.dice.script[purpose].extend(throws)
        return self

    def choose(self, **choices):
        """Script more choices: `fight.choose(target=["Bran"], calm=[False])`."""
        for purpose, given in choices.items():
            self.stage.players.choices.setdefault(purpose, deque()).extend(given)
        return self

    def hold(self, *purposes):
        """Leave these questions open from now on, and no others."""
        self.stage.players.held = set(purposes)
        return self

    def answer(self, purpose, choice=None):
        return self.do("answer", question=purpose, choice=choice)

    def restart_server(self, store=None):
        """A new `Session` on the same store, or on another."""
        self.table.disconnect()
        self.link.store = store or self.link.store
        self.link.world = Session(self.link.store)
        self.link.connect(self.table)
        return self.settle()

    def reload(self):
        return self.do("reconnect", reload=True)

    def result(self):
        return result_of(self.stage)

    def unmet(self):
        return list(unmet(self.stage.setting.expect, self.result()))

    def __getitem__(self, name):
        return self.result()["creatures"][name]

    def actor(self, name):
        return self.stage.actor(name)

    def token(self, name):
        return self.stage.token(name)

    def design(self, name):
        return self.stage.cast.named(name).design

    @property
    def documents(self):
        return self.table.documents

    @property
    def ledger(self):
        return self.documents.ledger.entries

    @property
    def asked(self):
        return self.table.roller.asked

    @property
    def refused(self):
        return self.stage.refused

    @property
    def cards(self):
        return self.stage.cards()

    @property
    def said(self):
        """The chat log in English, a line at a time."""
        return [line for card in self.cards for line in tell(card)]

    @property
    def orders(self):
        return self.table.orders

    @property
    def outlook(self):
        return self.table.tab.outlook

    @property
    def questions(self):
        """The open questions, by request id."""
        return self.table.questions

    @property
    def open(self):
        return [question_purpose(question) for question in self.questions.values()]

    def _check(self):
        assert self.problems_allowed or not self.table.problems, self.table.problems
