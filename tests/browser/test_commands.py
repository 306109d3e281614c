"""The module carries out every command as the shared cases say, and again after a reload changes nothing."""

import json

import pytest

from tests.browser.harness import creatures
from tests.browser.scripted import every_target, scripted  # noqa: F401
from tests.headless.command_cases import CASES, REQUEST_ID, WORLD, part_of

MIRA, WOLF = (actor["uuid"] for actor in WORLD["actors"])
WOLF_TOKEN = WORLD["tokens"][1]["uuid"]
USAGE = {"consume": {"spellSlot": True}, "spell": {"slot": "spell1"}}
OBSERVE = """
    const { readFacts } = await import('/modules/wildbond/scripts/facts/facts.mjs');
    const byUuid = (things, read) => Object.fromEntries(things.map((thing) => [thing.uuid, read(thing)]));
    const { facts } = readFacts(named);
    const spells = (actor) => actor.items.filter((item) => item.type === 'spell');
    return {
      ledger: facts.ledger,
      actors: byUuid(facts.actors, (actor) => ({ ...actor, statuses: actor.statuses.toSorted() })),
      tokens: byUuid(facts.tokens, (token) => token),
      slots: byUuid(game.actors.contents, (actor) => actor.system.spells?.spell1?.value),
      spells: byUuid(game.actors.contents, (actor) =>
        Object.fromEntries(spells(actor).map((spell) => [spell.id, spell.system.activation.type]))),
    };
"""


def id_of(thing):
    return thing["uuid"].rsplit(".", 1)[1]


def add_actor(world, given):
    source = creatures.ranger() if given["kind"] == "character" else creatures.wolf()
    changes = {
        "system.abilities.dex.value": 10,
        "system.attributes.ac": {"calc": "flat", "flat": 10} if given["kind"] == "npc" else {},
        "system.attributes.hp": {"value": given["hp"], "max": given["max_hp"], "temp": given["temp"]},
        "system.spells.spell1.value": given.get("slots", 0),
        "system.traits.dr.value": given.get("resists", []),
        "ownership": dict.fromkeys(given["owners"], 3),
    }
    spells = [creatures.concentration_spell(s["name"]) | {"_id": s["id"]} for s in given.get("spells", ())]
    return world.actor(source, changes, items=spells, _id=id_of(given), name=given["name"])


@pytest.fixture
def gm(world, table, scripted):  # noqa: F811
    world.add("User", {"_id": "player0000000001", "name": "Ana", "role": 1})
    actors = {given["uuid"]: add_actor(world, given) for given in WORLD["actors"]}
    scene = world.scene(20, 20, {"_id": WORLD["scene"]["id"], "padding": 0})
    for token in WORLD["tokens"]:
        fields = {"name": token["name"], "disposition": token["disposition"], **token["place"]}
        scene.token(actors[token["actor"]], 0, 0, _id=id_of(token), actorLink=token["linked"], **fields)
    return scripted.lead(table)


def filled(command, receipt=""):
    text = json.dumps(command).replace('"$usage"', json.dumps(json.dumps(USAGE)))
    return json.loads(text.replace('"$receipt"', json.dumps(receipt)))


@every_target
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_command_does_the_same_once_and_after_a_reload(gm, scripted, case):  # noqa: F811
    receipt = ""
    for command in case.get("given", ()):
        receipt = scripted.do(filled(command))["answer"].get("receipt", "")
    for reloaded in (False, True):
        if reloaded:
            scripted.reload(gm)
        answer = scripted.do(filled(case["command"], receipt), REQUEST_ID)["answer"]
        assert part_of(answer, case["answer"]) == case["answer"], answer
        found = gm.run(OBSERVE, named=[MIRA, WOLF, *case["expect"].get("actors", ())])
        assert part_of(found, case["expect"]) == case["expect"]
