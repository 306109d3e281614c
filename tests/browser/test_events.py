"""The module sends the events that the shared cases say, and answers even an impossible roll."""

import pytest

from tests.browser.harness import creatures
from tests.browser.scripted import CLIENT, every_target
from tests.browser.test_commands import MIRA, WOLF, add_actor, id_of
from tests.headless.command_cases import WORLD, part_of
from tests.headless.event_cases import CASES, entries_of

HP = "system.attributes.hp.value"
BUSY = {"type": "problem", "code": "busy"}
ACTS = {
    "damage": "await actor.applyDamage([{ value: act.amount, type: act.type ?? 'force' }]);",
    "heal": "await actor.applyDamage([{ value: act.amount, type: act.temporary ? 'temphp' : 'healing' }]);",
    "type-hp": f"await actor.update({{ '{HP}': act.hp }});",
    "attack": """
        canvas.tokens.setTargets([canvas.scene.tokens.find((token) => token.actor.uuid === act.target).id]);
        const weapon = actor.items.find((item) => item.type === 'weapon');
        await weapon.system.activities.getByType('attack')[0].rollAttack({}, { configure: false });""",
    "use": "await actor.items.get(act.item).use({}, { configure: false });",
    "move": "await canvas.scene.tokens.find((token) => token.actor === actor).move([{ x: act.x, y: 200 }]);",
    "long-rest": "await actor.longRest({ dialog: false });",
    "start": "await game.combat.startCombat();",
    "next": "await game.combat.nextTurn();",
    "end": "await game.combat.delete();",
    "press": f"await {CLIENT}.submit(act.intent).catch((error) => {{ if (!error.key) throw error; }});",
}


@pytest.fixture
def player(world):
    player = world.add("User", {"_id": "player0000000001", "name": "Ana", "role": 1})
    actors = {given["uuid"]: add_actor(world, given) for given in WORLD["actors"]}
    scene = world.scene(20, 20, {"_id": WORLD["scene"]["id"], "padding": 0})
    tokens = [
        scene.token(actors[it["actor"]], 0, 0, _id=id_of(it), actorLink=it["linked"], **it["place"])
        for it in WORLD["tokens"]
    ]
    world.combat(*tokens[:2])
    actors[WOLF]["items"].append(creatures.weapon("Void", 6, "force") | {"_id": "void000000000001"})
    actors[WOLF]["items"][-1]["system"]["damage"]["base"]["bonus"] = "1 / 0"
    return player


def do(client, act):
    client.run("const actor = act.who && fromUuidSync(act.who);" + ACTS[act["do"]], act=act)


@every_target
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_acts_send_these_events(player, table, scripted, case):
    clients = {None: scripted.lead(table)}
    gm, greeting = clients[None], scripted.greeting
    if any("by" in act for act in case["acts"]):
        clients["player"] = table.join(player)
    scripted.record(entries_of(case))
    scripted.order(case.get("orders", {}), *clients.values())
    if case.get("outage"):
        scripted.greeting = BUSY
        scripted.hang_up()
        gm.wait(f"!{CLIENT}.status().live")
    for act in case["acts"]:
        do(clients[act.get("by")], act)
    if case.get("outage"):
        scripted.greeting = greeting
        gm.wait(f"{CLIENT}.status().live")
    scripted.until(lambda: len(scripted.heard("happened")) >= len(case["events"]))
    gm.eval("null")
    scripted.facts()
    sent = [frame["event"] for frame in scripted.heard("happened")]
    assert part_of(sent, case["events"]) == case["events"]
    hit_points = case.get("hp", {})
    assert {uuid: gm.eval(f"fromUuidSync(uuid).{HP}", uuid=uuid) for uuid in hit_points} == hit_points


def test_with_the_server_off_a_summons_damage_is_said_to_be_kept_up_to_a_limit(player, table, scripted):
    gm = scripted.lead(table)
    scripted.record(entries_of({"ledger": ["summon", "active"]}))
    scripted.stop()
    gm.wait(f"!{CLIENT}.status().live")
    summon = f"{WORLD['tokens'][2]['uuid']}.{WOLF}"
    do(gm, {"do": "damage", "who": summon, "amount": 3})
    assert "will reach the caster when Wildbond is back" in gm.notifications()[-1]
    gm.run("for (let n = 0; n < 102; n++) await fromUuidSync(mira).applyDamage(0);", mira=MIRA)
    assert gm.eval("Object.keys(fromUuidSync(mira).flags.wildbond.stamps).length", mira=MIRA) == 100
    assert "stopped keeping track of Mira" in gm.notifications()[-1]


@pytest.mark.parametrize(
    ("roll", "reason"),
    [
        ({"type": "roll-dice", "formula": "1d6 / 0"}, "1d6 / 0 does not come to a number"),
        ({"type": "roll-dice", "formula": "0 / 0"}, "does not come to a number"),
        ({"type": "roll-dice", "formula": "1d6 + 2000000"}, "Wildbond can use"),
        ({"type": "roll-damage", "activity": "void000000000001"}, "does not come to a number"),
    ],
)
def test_a_roll_that_cannot_be_sent_is_answered_failed(player, table, scripted, roll, reason):
    scripted.lead(table)
    answer = scripted.do(roll | {"purpose": "effect", "actor": WOLF})["answer"]
    assert answer["type"] == "failed" and reason in answer["detail"]
