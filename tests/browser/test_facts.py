"""What the module tells the server of actors, scenes and the tracker."""

import json

import pytest

from tests.browser.harness.world import TARGETS
from tests.browser.scripted import every_target


def bind(scripted, *pairs):
    """Names the actors in the ledger, and gives the facts."""
    designs = ({"type": "wild-design", "companion": a.uuid, "caregiver": b.uuid} for a, b in pairs)
    return scripted.record({f"wild-design:{design['companion']}": design for design in designs})["facts"]


def by_name(facts):
    return {actor["name"]: actor for actor in facts["actors"]}


@every_target
def test_actors_are_read_from_their_live_data(table, camp, scripted):
    camp.mira["system"]["skills"]["nat"]["bonuses"] = {"check": "1d4 + 1d6"}
    camp.fang["system"]["attributes"]["movement"] = {"walk": "12", "units": "m"}
    scripted.lead(table)
    facts = bind(scripted, (camp.fang, camp.mira))
    mira, fang = by_name(facts)["Mira"], by_name(facts)["Fang"]
    assert (mira["max_hp"], mira["ac"], mira["speeds"]["walk"]) == (44, 13, 30)
    assert fang["speeds"]["walk"] == pytest.approx(40)
    details = mira["details"]
    assert (details["token"], details["owners"], details["level"]) == (camp.mira_token.uuid, [camp.ana.id], 5)
    assert details["checks"]["wis"]["flat"] == 3
    assert details["skills"]["nat"] == {"flat": 3 + 6, "edge": 0, "approximate": True}
    attacks = [(attack["name"], attack["melee"], attack["reach"]) for attack in details["attacks"]]
    assert attacks == [("Sabre", True, 5), ("Bow", False, 100)]
    assert {camp.near.actor_uuid, camp.far.actor_uuid} < {actor["uuid"] for actor in facts["actors"]}


@every_target
def test_every_real_actor_is_read_with_no_warning(table, world, scripted, actors_dir):
    sources = {path.stem: json.loads(path.read_text(encoding="utf-8")) for path in actors_dir.glob("*.json")}
    actors = {name: world.actor(source) for name, source in sources.items() if source["type"] != "spell"}
    gm = scripted.lead(table)
    facts = bind(scripted, *((actor, actor) for actor in actors.values()))
    by_uuid = {actor["uuid"]: actor for actor in facts["actors"]}
    read = {name: by_uuid[actor.uuid] for name, actor in actors.items()}
    assert gm.notifications() == []
    assert all(actor["details"]["attacks"] and actor["speeds"]["walk"] for actor in read.values())
    assert (read["bat-2024"]["size"], read["bat-2024"]["senses"]["blindsight"]) == (0, 60)
    assert (read["giant-eagle-2024"]["speeds"]["fly"], read["draconic-spirit-2024"]["reach"]) == (80, 10)
    assert [attack["melee"] for attack in read["ape-2024"]["details"]["attacks"]] == [True, False]
    assert read["aoth-druid-5-2024"]["details"]["spell_ability"] == "wis"


def test_facts_decode_whatever_the_world_holds_and_a_missing_field_is_told_once(table, world, camp, scripted):
    camp.fang["name"] = "x" + "\N{WOLF FACE}" * 300
    camp.fang["flags"] = {"wildbond": {"ferocity": 10**12}}
    camp.near["x"] = 10**9
    camp.scene.token(world.group(camp.mira), 1, 1)
    gm = scripted.lead(table)
    gm.run("mira.system.attributes.ac.value = undefined;", mira=camp.mira)
    bind(scripted, (camp.fang, camp.mira))
    actors = {actor["uuid"]: actor for actor in scripted.facts()["actors"]}
    assert actors[camp.fang.uuid]["details"]["ferocity"] == 1_000_000
    assert [actor["name"] for actor in actors.values() if actor["kind"] == "other"] == ["Party"]
    assert len([message for message in gm.notifications() if "attributes.ac.value" in message]) == 1


@every_target
def test_a_scene_is_sent_once_and_a_door_costs_a_door_while_the_gm_looks_elsewhere(
    table, world, camp, scripted
):
    marks = {"flags.wildbond.danger": True}
    mud = camp.scene.region((1, 1), (3, 3), "dnd5e.difficultTerrain", changes=marks)
    elsewhere = world.scene(name="Elsewhere")
    gm = scripted.lead(table)
    gm.eval("scene.view()", scene=elsewhere)
    bind(scripted, (camp.fang, camp.mira))
    gm.eval("door.update({ ds: 1 })", door=camp.door)
    assert [wall["ds"] for wall in scripted.next("scene-changed")["change"]["walls"]] == [1]
    gm.eval("mud.delete()", mud=mud)
    scripted.next("scene-changed", where=lambda frame: frame["change"]["removed"] == [mud.id])
    [scene] = (frame["scene"] for frame in scripted.heard("scene-sent"))
    assert (scene["id"], len(scene["walls"])) == (camp.scene.id, 2)
    assert [(region["difficult"], region["danger"]) for region in scene["regions"]] == [(True, True)]
    gm.eval("scene.setFlag('wildbond', 'feetPerUnit', 3)", scene=camp.scene)
    scripted.next("scene-sent", where=lambda frame: frame["scene"]["feet_per_unit"] == 3)
    gm.eval("mira.delete().then(() => fang.delete())", mira=camp.mira_token, fang=camp.fang_token)
    assert scripted.next("scene-dropped")["scene"] == camp.scene.id


@pytest.mark.parametrize("target", [TARGETS[-1]])
def test_on_v14_a_region_ends_below_its_top_and_does_nothing_while_hidden(table, camp, scripted):
    mud = camp.scene.region((1, 1), (3, 3), "dnd5e.difficultTerrain", changes={"elevation.top": 10})
    gm = scripted.lead(table)
    bind(scripted, (camp.fang, camp.mira))
    [sent] = scripted.next("scene-sent")["scene"]["regions"]
    assert (sent["difficult"], sent["top"]) == (True, 9.999)
    gm.eval("mud.update({ hidden: true })", mud=mud)
    assert [region["difficult"] for region in scripted.next("scene-changed")["change"]["regions"]] == [False]


def test_on_hexes_the_origin_and_each_tokens_spaces_are_sent(table, camp, scripted):
    camp.scene.source["grid"]["type"] = 2
    scripted.lead(table)
    facts = bind(scripted, (camp.fang, camp.mira))
    assert scripted.next("scene-sent")["scene"]["grid"]["origin"]
    assert [len(token["place"]["spaces"]) for token in facts["tokens"]] == [1, 1, 1, 1]


@every_target
def test_each_move_of_the_tracker_is_told_once_and_before_any_facts_show_it(table, camp, scripted):
    gm = scripted.lead(table)
    for step in ("startCombat", "nextTurn", "previousTurn", "delete"):
        gm.eval(f"combat.{step}()", combat=camp.combat)
    assert len(scripted.event("combat-ended")["event"]["actors"]) == 3
    rows = [frame["event"]["turn"]["row"] for frame in scripted.events("turn-changed")]
    assert rows == [camp.mira_token.id, camp.near.id, camp.mira_token.id]
    told = None
    for frame in scripted.frames:
        told = frame.get("event", {}).get("turn", {}).get("row", told)
        assert all(combat["row"] == told for combat in frame.get("facts", {}).get("combats", ()))


def test_the_worlds_time_is_a_fact(table, scripted):
    scripted.lead(table).eval("game.time.advance(6)")
    assert scripted.next("changed", where=lambda frame: frame["facts"]["time"])["facts"]["time"] == 6
