"""Corners of Foundry and dnd5e in which the obvious call does the wrong thing."""

import pytest

from tests.browser.harness import creatures
from tests.browser.scripted import every_target

pytestmark = every_target

PLACEMENT = "(await import('/modules/wildbond/scripts/dnd5e/placement.mjs'))"
ROOK = "Actor.Rook000000000000"
ARMOR = {"id": "armor00000000001", "kind": "armor", "amount": 2}


def tame(scripted, camp):
    design = {"type": "wild-design", "companion": camp.fang.uuid, "caregiver": camp.mira.uuid}
    return scripted.do({"type": "tame", "design": design, "disposition": 1})["answer"]


def build(scripted, camp, **fields):
    design = {"type": "commanded-design", "companion": ROOK, "handler": camp.mira.uuid, "name": "Rook"}
    sheet = {"scores": [10] * 6, "max_hp": 9, "ac": 12, "speeds": {"walk": 30}}
    command = {"type": "build", "design": design | fields, "sheet": sheet, "hp": 9, "disposition": 1}
    return scripted.do(command)["answer"]


def test_a_picture_that_foundry_would_refuse_is_left_out_with_a_warning(table, camp, scripted):
    gm = scripted.lead(table)
    design = {"type": "summon-design", "id": "summon0000000001", "caster": camp.mira.uuid, "name": "Wisp"}
    design |= {"spell": "spell00000000001", "img": "gallery/rook"}
    spell = {"type": "write-spell", "design": design, "activation": "action", "template": ROOK[:-1] + "1"}
    assert [build(scripted, camp, img="gallery/rook"), scripted.do(spell)["answer"]] == [{"type": "done"}] * 2
    [warning] = gm.notifications()
    assert "gallery/rook" in warning
    gm.run(f"window.pick = {PLACEMENT}.pickPlace({{ img: 'gallery/rook' }});")
    gm.place(4, 5)
    assert gm.eval("pick")
    build(scripted, camp, img="icons/Rook.PNG?size=2")
    assert gm.eval("fromUuidSync(rook).img", rook=ROOK) == "icons/Rook.PNG?size=2"


def test_a_built_companions_armor_class_takes_bonuses(table, camp, scripted):
    gm = scripted.lead(table)
    build(scripted, camp)
    scripted.do({"type": "add-effect", "actor": ROOK, "effect": ARMOR})
    assert gm.eval("fromUuidSync(rook).system.attributes.ac.value", rook=ROOK) == 12 + 2
    assert gm.notifications() == []


def test_the_gm_is_told_when_a_fixed_armor_class_ignores_a_bonus(table, camp, scripted):
    camp.fang["system"]["attributes"]["ac"] = {"calc": "flat", "flat": 13}
    gm = scripted.lead(table)
    scripted.do({"type": "add-effect", "actor": camp.fang.uuid, "effect": ARMOR})
    [warning] = gm.notifications()
    assert "Fang" in warning


def test_a_spell_whose_first_activity_only_forwards_to_another_can_be_a_summon(table, camp, scripted):
    spell = creatures.concentration_spell("Free Cast")
    forward = {"_id": creatures.id_for("forward"), "type": "forward", "consumption": {"spellSlot": False}}
    spell["system"]["activities"] = {forward["_id"]: forward, **spell["system"]["activities"]}
    camp.mira["items"].append(spell)
    gm = scripted.lead(table)
    design = {"type": "summon-design", "id": "summon0000000001", "caster": camp.mira.uuid, "name": "Wisp"}
    design |= {"spell": spell["_id"], "adopted": True}
    effect = {"id": "effect0000000001", "kind": "concentration", "item": spell["_id"]}
    commands = [
        {"type": "write-spell", "design": design, "activation": "action", "template": ROOK},
        {"type": "consume", "actor": camp.mira.uuid, "item": spell["_id"], "usage": ""},
        {"type": "add-effect", "actor": camp.mira.uuid, "effect": effect},
    ]
    assert [scripted.do(command)["answer"]["type"] for command in commands] == ["done", "paid", "done"]
    assert gm.eval("mira.system.spells.spell1.value", mira=camp.mira) == 3


def test_a_critical_hit_applied_from_its_card_is_told_as_one_and_the_next_blow_is_not(table, camp, scripted):
    gm = scripted.lead(table)
    scripted.order({camp.mira.uuid: {}}, gm)
    gm.target(camp.mira_token)
    bite = "fang.items.getName('Bite').system.activities.contents[0]"
    gm.eval(f"{bite}.rollDamage({{ isCritical: true }}, {{ configure: false }})", fang=camp.fang)
    gm.page.locator("button.apply-damage").click()
    hit = scripted.event("damaged")["event"]
    assert (hit["critical"], hit["source"]) == (True, gm.eval("game.messages.contents[0].id"))
    gm.eval("mira.applyDamage(1)", mira=camp.mira)
    [typed] = scripted.until(lambda: scripted.events("damaged")[1:])
    assert (typed["event"]["critical"], typed["event"]["source"]) == (False, None)


def test_a_move_through_a_trap_is_answered_only_once_the_token_has_arrived(table, camp, scripted):
    camp.scene.region((4, 4), (6, 5), {"type": "executeScript", "system": {"events": ["tokenEnter"]}})
    scripted.lead(table)
    start, end = (dict(zip("xy", camp.scene.pixels(column, 4), strict=True)) for column in (6, 1))
    leg = {"token": camp.fang_token.uuid, "start": start, "waypoints": [end]}
    reply = scripted.do({"type": "move", "legs": [leg]})
    assert reply["answer"] == {"type": "done"}
    [token] = (token for token in reply["facts"]["tokens"] if token["uuid"] == camp.fang_token.uuid)
    assert token["place"]["x"] == end["x"]


def test_the_forecast_counts_bonuses_to_every_check(table, camp, scripted, target):
    general = {"check": "1", "skill": "2"}
    if target == "v14-6":
        camp.mira["system"]["rolls"] = {"ability": {kind: {"bonus": n} for kind, n in general.items()}}
        camp.mira["system"]["skills"]["nat"]["roll"] = {"bonus": "4"}
    else:
        camp.mira["system"]["bonuses"] = {"abilities": general}
        camp.mira["system"]["skills"]["nat"]["bonuses"] = {"check": "4"}
    scripted.lead(table)
    facts = scripted.do({"type": "heal", "actor": camp.mira.uuid, "amount": 0})["facts"]
    [details] = (actor["details"] for actor in facts["actors"] if actor["uuid"] == camp.mira.uuid)
    assert (details["checks"]["wis"]["flat"], details["skills"]["nat"]["flat"]) == (3 + 1, 3 + 2 + 4)


def test_one_click_places_one_creature_however_often_placing_was_begun(table, camp):
    ana = table.join(camp.ana)
    ana.run(f"const {{ pickPlace }} = {PLACEMENT}; window.picks = [pickPlace({{}}), pickPlace({{}})];")
    ana.place(4, 5)
    assert [bool(place) for place in ana.eval("Promise.all(picks)")] == [False, True]
    assert ana.page.locator(".notification").count() == 0


def test_the_ferocity_feature_can_be_renamed_on_its_sheet(table, camp, scripted):
    gm = scripted.lead(table)
    tame(scripted, camp)
    whole_form = {"name": "Fury", "system.uses": {"spent": 7, "max": "10"}}
    gm.eval("fang.items.getName('Ferocity').update(form)", fang=camp.fang, form=whole_form)
    gm.wait("fang.flags.wildbond.ferocity === 3", fang=camp.fang)
    assert gm.eval("fang.items.map(({ name }) => name)", fang=camp.fang)[-1] == "Fury"


def test_changing_owners_does_not_let_another_modules_hook_replace_the_flags(table, camp, scripted):
    gm = scripted.lead(table)
    marking = "foundry.utils.setProperty(changes, 'flags.world.at', foundry.utils.randomID())"
    gm.run(f"Hooks.on('preUpdateActor', (actor, changes) => void {marking});")
    assert tame(scripted, camp) == {"type": "done"}
    scripted.do({"type": "release", "actor": camp.fang.uuid})
    assert gm.eval("token.actorLink", token=camp.fang_token) is False


#: Starts the same call just before ours, as dnd5e's own marking of the fallen, or a module, may.
RACE = """
    const own = holder[method];
    holder[method] = (...given) => (own.apply(holder, given), own.apply(holder, given));
"""


@pytest.mark.parametrize("active", [True, False])
def test_a_status_that_someone_else_sets_at_the_same_moment_is_done(table, camp, scripted, active):
    gm = scripted.lead(table)
    gm.eval("fang.toggleStatusEffect('dead', { active: !active })", fang=camp.fang, active=active)
    gm.run(RACE, holder=camp.fang, method="toggleStatusEffect")
    command = {"type": "set-status", "actor": camp.fang.uuid, "status": "dead", "active": active}
    assert scripted.do(command)["answer"] == {"type": "done"}


def test_an_effect_that_someone_else_deletes_at_the_same_moment_is_done(table, camp, scripted):
    gm = scripted.lead(table)
    scripted.do({"type": "add-effect", "actor": camp.fang.uuid, "effect": ARMOR})
    gm.run(f"const holder = fang.effects.contents[0]; {RACE}", fang=camp.fang, method="delete")
    command = {"type": "remove-effect", "actor": camp.fang.uuid, "effect": ARMOR["id"]}
    assert scripted.do(command)["answer"] == {"type": "done"}
