"""The headless table carries out every command as the shared cases say, and twice is as once."""

import json
from typing import get_args

import msgspec
import pytest

from tests.headless.command_cases import CASES, REQUEST_ID, WORLD, part_of
from wildbond.sim.headless.commands import carry_out
from wildbond.sim.headless.documents import ActorDocument, Documents, Item, TokenDocument, unlinked_actor
from wildbond.sim.headless.facts import read_facts
from wildbond_protocol.commands import Command
from wildbond_protocol.facts import Vitals
from wildbond_protocol.scene import Place, Scene


def actor_document(given, uuid):
    return ActorDocument(
        uuid,
        given["name"],
        Vitals(given["hp"], given["temp"]),
        given["max_hp"],
        given["kind"],
        owners=tuple(given["owners"]),
        slots=given.get("slots"),
        damage_factors=dict.fromkeys(given.get("resists", ()), 0.5),
        items={spell["id"]: Item(kind="spell", **spell) for spell in given.get("spells", ())},
    )


def small_world():
    scene = msgspec.convert(WORLD["scene"], Scene)
    documents = Documents(active_scene=scene.id, scenes={scene.id: scene})
    actors = {actor["uuid"]: actor for actor in WORLD["actors"]}
    documents.actors = {uuid: actor_document(actor, uuid) for uuid, actor in actors.items()}
    for token in WORLD["tokens"]:
        uuid = token["actor"] if token["linked"] else unlinked_actor(token["uuid"], token["actor"])
        documents.actors.setdefault(uuid, actor_document(actors[token["actor"]], uuid))
        place = msgspec.convert(token["place"], Place)
        documents.tokens[token["uuid"]] = TokenDocument(
            token["uuid"], uuid, token["name"], place, token["disposition"]
        )
    return documents


def as_json(value):
    return json.loads(msgspec.json.encode(value))


def run(documents, request_id, command, receipt=""):
    text = json.dumps(command).replace("$usage", "").replace("$receipt", receipt)
    return as_json(carry_out(documents, request_id, msgspec.json.decode(text, type=Command)))


def observe(documents, named):
    facts = as_json(read_facts(documents, 0, [*named, *(actor["uuid"] for actor in WORLD["actors"])]))
    return {
        "ledger": facts["ledger"],
        "actors": {actor["uuid"]: actor for actor in facts["actors"]},
        "tokens": {token["uuid"]: token for token in facts["tokens"]},
        "slots": {uuid: actor.slots for uuid, actor in documents.actors.items()},
        "spells": {
            uuid: {item.id: item.activation for item in actor.items.values()}
            for uuid, actor in documents.actors.items()
        },
    }


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_command_does_the_same_once_and_twice(case):
    documents, receipt = small_world(), ""
    for number, command in enumerate(case.get("given", ())):
        receipt = run(documents, f"given{number}", command).get("receipt", "")
    for _ in range(2):
        answer = run(documents, REQUEST_ID, case["command"], receipt)
        assert part_of(answer, case["answer"]) == case["answer"]
        found = observe(documents, case["expect"].get("actors", ()))
        assert part_of(found, case["expect"]) == case["expect"]


def test_every_command_has_a_case():
    tags = {command.__struct_config__.tag for command in get_args(Command)}
    assert tags == {case["command"]["type"] for case in CASES}
