"""The module carries out every command as the shared cases say, and twice is as once."""

import json
from types import SimpleNamespace

import pytest

from tests.browser.harness import creatures
from tests.browser.scripted import every_target
from tests.headless.command_cases import CASES, REQUEST_ID, WORLD, part_of

MIRA, WOLF = (actor["uuid"] for actor in WORLD["actors"])
WOLF_TOKEN = WORLD["tokens"][1]["uuid"]
USAGE = {"consume": {"spellSlot": True}, "spell": {"slot": "spell1"}}
STAMPED = {"record", "damage", "heal", "consume", "refund"}
OBSERVE = """
    const { readFacts } = await import('/modules/wildbond/scripts/leader/facts/facts.mjs');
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
def gm(world, table, scripted):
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
def test_the_command_does_the_same_once_and_twice(gm, scripted, case):
    receipt = ""
    for command in case.get("given", ()):
        receipt = scripted.do(filled(command))["answer"].get("receipt", "")
    # A tab remembers its answers. So a repeat follows a reload, or where the id plays no part, has a new one.
    stamped = case["command"]["type"] in STAMPED
    for again in (False, True):
        if again and stamped:
            scripted.reload(gm)
        request_id = REQUEST_ID if stamped or not again else None
        answer = scripted.do(filled(case["command"], receipt), request_id)["answer"]
        assert part_of(answer, case["answer"]) == case["answer"], answer
        found = gm.run(OBSERVE, named=[MIRA, WOLF, *case["expect"].get("actors", ())])
        assert part_of(found, case["expect"]) == case["expect"]


def walk(*waypoints, start=(500, 200)):
    leg = {"token": WOLF_TOKEN, "start": point(*start), "waypoints": [point(*each) for each in waypoints]}
    return {"type": "move", "legs": [leg]}


def point(x, y):
    return {"x": x, "y": y}


def wolf_position(gm):
    return gm.eval("(({ x, y, rotation }) => [x, y, rotation])(fromUuidSync(t)._source)", t=WOLF_TOKEN)


def test_a_command_sent_again_while_it_runs_lands_once(gm, scripted):
    bite = {"type": "damage", "actor": WOLF, "parts": [{"amount": 2}]}
    for request_id in (REQUEST_ID, REQUEST_ID, "request000000002", REQUEST_ID):
        scripted.request(bite, request_id)
    scripted.until(lambda: len(scripted.heard("reply")) == 4)
    assert gm.eval("fromUuidSync(wolf).system.attributes.hp.value", wolf=WOLF) == 11 - 2 - 2


@every_target
def test_a_move_is_not_constrained_does_not_turn_the_token_and_outlasts_a_stalled_animation(gm, scripted):
    gm.eval("canvas.scene.createEmbeddedDocuments('Wall', [{ c: [400, 400, 700, 400] }])")
    gm.run("standin.animation.stalled = true;")
    assert scripted.do(walk((500, 600), (800, 600)))["answer"] == {"type": "done"}
    assert wolf_position(gm) == [800, 600, 0]


def test_a_token_that_was_put_off_its_route_stays_there(gm, scripted):
    scripted.do(walk((100, 600), start=(100, 100)))
    assert wolf_position(gm) == [500, 200, 0]


def test_a_write_that_foundry_drops_is_answered_refused(gm, scripted):
    gm.run("Hooks.on('preUpdateActor', () => false);")
    for command in ({"type": "set-ferocity", "value": 3}, {"type": "heal", "amount": 1}):
        assert scripted.do(command | {"actor": WOLF})["answer"]["reason"] == "refused"


@every_target
@pytest.mark.parametrize(("typed", "ferocity"), [("14", 14), ("3", 3), ("+5", 13)])
def test_ferocity_is_edited_on_the_tokens_bar(gm, scripted, typed, ferocity):
    design = {"type": "wild-design", "companion": WOLF, "caregiver": MIRA}
    scripted.do({"type": "tame", "design": design, "disposition": 1})
    scripted.do({"type": "set-ferocity", "actor": WOLF, "value": 8})
    bar = gm.open_hud(SimpleNamespace(uuid=WOLF_TOKEN)).get_by_label("bar2")
    bar.fill(typed)
    bar.press("Enter")
    gm.wait("fromUuidSync(wolf).flags.wildbond.ferocity === ferocity", wolf=WOLF, ferocity=ferocity)
    gm.wait("fromUuidSync(t).getBarAttribute('bar2').value === ferocity", t=WOLF_TOKEN, ferocity=ferocity)
