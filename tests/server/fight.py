"""A small fight on the headless table, and a recording of all that it says and hears."""

from typing import NamedTuple

from tests.headless.memory import MemoryStore
from wildbond.engine.session import Session
from wildbond.sim.headless import tracker
from wildbond.sim.headless.dice import Dice
from wildbond.sim.headless.documents import ActorDocument, Combatant, Documents, Item, TokenDocument
from wildbond.sim.headless.link import Link
from wildbond.sim.headless.rolls import Roller
from wildbond.sim.headless.table import Table
from wildbond_protocol.designs import WildDesign
from wildbond_protocol.facts import Vitals
from wildbond_protocol.ledger import Ledger, entry_key
from wildbond_protocol.messages import decode_client_message, encode
from wildbond_protocol.scene import Place, Scene

FIELD = Scene("field", width=4000, height=4000)
BITE = Item("bite000000000000", "Bite", "attack", formula="1d4", damage_type="piercing", bonus=4)
MIRA, FANG = "Actor.0000000000000000", "Actor.0000000000000001"
TOUGH = 100_000
UNCALMABLE = 30


def wolf_table(
    scene=FIELD,
    spaces=((2, 2), (8, 2), (12, 2)),
    ferocity=UNCALMABLE,
    wolf="Fang",
    respond=lambda question: "roll",
):
    """Mira, her wolf and goblins stand on these spaces."""
    documents = Documents(active_scene=scene.id, scenes={scene.id: scene})
    names = ["Mira", wolf, *(f"Goblin {number}" for number in range(1, len(spaces) - 1))]
    for number, (name, (column, row)) in enumerate(zip(names, spaces, strict=True)):
        actor, token = f"Actor.{number:016}", f"Scene.{scene.id}.Token.{number:016}"
        documents.actors[actor] = ActorDocument(actor, name, Vitals(TOUGH), TOUGH)
        place = Place(column * scene.grid.size, row * scene.grid.size)
        documents.tokens[token] = TokenDocument(token, actor, name, place, 1 if number < 2 else -1)
    documents.actors[MIRA].kind = "character"
    documents.actors[FANG].items[BITE.id] = BITE
    documents.actors[FANG].ferocity = ferocity
    design = WildDesign(FANG, MIRA, BITE.activity)
    documents.ledger = Ledger(entries={entry_key(design): design})
    return Table(documents, Roller(Dice(seed=1)), respond)


def advance(table):
    """Start the combat, or go on to its next turn."""
    if table.documents.combat:
        tracker.next_turn(table, table.documents.combat)
        return
    tokens = [token for token in table.documents.tokens.values() if token.actor != FANG]
    tracker.start(table, [Combatant(token.uuid[-16:], token.actor, token.uuid) for token in tokens])


class Exchange(NamedTuple):
    frames: list[bytes]
    answers: list[bytes]


class Recorder(Link):
    """Plays against the rules in memory. They are deterministic, so a server must give the same answers."""

    def __init__(self):
        self.store = MemoryStore()
        self.world = Session(self.store)
        self._exchanges = []

    def exchange(self, frames):
        sent = list(map(encode, frames))
        answers = [answer for frame in sent for answer in self.world.receive(decode_client_message(frame))]
        self._exchanges.append(Exchange(sent, list(map(encode, answers))))
        return answers

    def settled(self, table):
        self._exchanges = []
        self.settle(table)
        return self._exchanges


def record(table, turns, move_on=advance):
    """The exchanges of connecting, and then those of each turn."""
    recorder = Recorder()
    recorder.connect(table)
    script = [recorder.settled(table)]
    for _ in range(turns):
        move_on(table)
        script.append(recorder.settled(table))
    assert not table.problems, table.problems
    return script
