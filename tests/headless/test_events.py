"""The headless table sends the events that the shared cases say, and answers even an impossible roll."""

import msgspec
import pytest

from tests.headless.command_cases import part_of
from tests.headless.event_cases import CASES, entries_of
from tests.headless.test_commands import as_json, small_world
from wildbond.sim.headless import acts, tracker
from wildbond.sim.headless.dice import Dice
from wildbond.sim.headless.documents import GM, Combatant, Item
from wildbond.sim.headless.identity import WhoIsWho
from wildbond.sim.headless.rolls import Roller
from wildbond.sim.headless.table import HEARTBEAT_SECONDS, Table
from wildbond_protocol import messages as m
from wildbond_protocol.commands import DamagePart
from wildbond_protocol.events import Intent
from wildbond_protocol.ledger import Ledger
from wildbond_protocol.questions import RollDice


@pytest.fixture
def table():
    table = Table(small_world(), Roller(Dice()), lambda question: "roll")
    table.connect()
    return table


def do(table, act):
    documents = table.documents
    actor = documents.actors.get(act.get("who"))
    user = acts.player_of(actor) if act.get("by") == "player" else GM
    match act["do"]:
        case "damage":
            acts.damage(table, actor, [DamagePart(act["amount"], act.get("type", ""))])
        case "heal":
            acts.heal(table, actor, act["amount"], act.get("temporary", False))
        case "type-hp":
            acts.type_hp(table, actor, act["hp"])
        case "attack":
            acts.roll_attack(table, actor, Item("bite", "Bite", "attack"), documents.actor(act["target"]))
        case "use":
            acts.use_item(table, actor, actor.items[act["item"]], user)
        case "move":
            token = WhoIsWho(documents).find(actor.uuid).token
            acts.move(table, token, msgspec.structs.replace(token.place, x=act["x"]), user)
        case "long-rest":
            acts.rest(table, actor, long=True, regained=5)
        case "start":
            fighting = list(documents.tokens.values())[:2]
            tracker.start(table, [Combatant(token.name, token.actor, token.uuid) for token in fighting])
        case "next":
            tracker.next_turn(table, documents.combat)
        case "end":
            tracker.end(table, documents.combat)
        case "press":
            table.report(msgspec.convert(act["intent"], Intent))
        case unknown:
            pytest.fail(f"No such act: {unknown}")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_acts_send_these_events(table, case):
    table.documents.ledger = msgspec.convert({"entries": entries_of(case)}, Ledger)
    orders = {"type": "orders", "actors": case.get("orders", {}), "answer_seconds": 30}
    table.receive(msgspec.convert(orders, m.Orders))
    if case.get("outage"):
        table.disconnect()
        table.wait(HEARTBEAT_SECONDS)
    for act in case["acts"]:
        do(table, act)
    if case.get("outage"):
        table.connect()
    sent = [as_json(frame.event) for frame in table.frames() if isinstance(frame, m.Happened)]
    assert part_of(sent, case["events"]) == case["events"]
    hit_points = case.get("hp", {})
    assert {uuid: table.documents.actor(uuid).vitals.hp for uuid in hit_points} == hit_points


@pytest.mark.parametrize(
    ("formula", "reason"), [("1d6 / 0", "1d6 / 0"), ("999d999 + 999d999 + 999d999", "past the limit")]
)
def test_a_roll_that_cannot_be_sent_is_answered_failed(table, formula, reason):
    table.receive(m.Request("request", "ruling", RollDice("effect", "Actor.Mira000000000001", formula)))
    (reply,) = [frame for frame in table.frames() if isinstance(frame, m.Reply)]
    assert as_json(reply.answer)["type"] == "failed" and reason in reply.answer.detail
