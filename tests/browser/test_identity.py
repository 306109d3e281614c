"""T2, T8: what the module tells the server of forms, tokens, scenes and things that are no creatures."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import creatures
from tests.browser.playing import HP, oldest_and_newest
from tests.browser.screens import CLIENT, SUMMON_ID, look
from tests.browser.test_facts import bind, by_name
from tests.headless.identity_cases import CASES, check, entries, id_for

TOKEN = """const token = game.scenes.contents.flatMap((scene) => scene.tokens.contents)
    .find((it) => it.name.split(' ')[0] === name);"""
VERBS = {
    "transform": "await token.actor.transformInto(game.actors.getName('Cur'));",
    "revert": "await token.actor.revertOriginalForm();",
    "delete": "await token.delete();",
    "advance": "await game.combats.find((it) => it.getCombatantsByToken(token).length).nextTurn();",
}
WILD_SHAPE = "{ keep: ['hp', 'tempHP', 'class', 'mental'], tempFormula: '5' }"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_t8_the_shared_cases(table, world, scripted, case):
    actors = {
        name: world.actor(creatures.wolf(), name=name, _id=id_for(name)) for name in ("Vex", "Worg", "Cur")
    }
    scenes = {name: world.scene(changes={"_id": id_for(name)}, name=name) for name in ("Here", "Away")}
    tokens = {}
    for column, (name, scene, actor, *linked) in enumerate(map(str.split, case.tokens)):
        fields = {"_id": id_for(name), "name": name, "actorLink": bool(linked)}
        tokens[name] = scenes[scene].token(actors[actor], column, 1, **fields)
    for names in case.combats:
        world.combat(*map(tokens.get, names), round=1, turn=0)
    gm = scripted.lead(table)
    scripted.record(entries(case))
    for verb, name in map(str.split, case.then):
        gm.run(TOKEN + VERBS[verb], name=name)
    check(case, scripted.facts())


@oldest_and_newest
def test_t8_a_form_is_read_damaged_and_reported_as_its_original(table, camp, scripted):
    gm, ana = scripted.lead(table), table.join(camp.ana)
    known = {"mira": camp.mira, "token": camp.mira_token}
    bind(scripted, (camp.fang, camp.mira))
    scripted.order({camp.mira.uuid: {}}, gm, ana)
    gm.eval("mira.transformInto(fang)", fang=camp.fang, **known)
    mira = by_name(scripted.facts())["Mira"]
    assert (mira["uuid"], mira["max_hp"], mira["spare_hp"]) == (camp.mira.uuid, 20, 44)
    assert [mira["details"][key] for key in ("own_max_hp", "level", "owners")] == [44, 5, [camp.ana.id]]
    assert [attack["name"] for attack in mira["details"]["attacks"]] == ["Bite"]

    scripted.do({"type": "damage", "actor": camp.mira.uuid, "parts": [{"amount": 2}]})
    assert gm.eval(f"[token.actor.{HP}, mira.{HP}]", **known) == [18, 44]
    ana.wait(f"token.actor.{HP} === 18", **known)
    ana.eval("token.actor.applyDamage(3)", **known)
    event = scripted.event("damaged")["event"]
    assert (event["actor"], event["amount"], event["hp_before"]) == (camp.mira.uuid, 3, 18)


@oldest_and_newest
def test_t8_changing_form_is_never_damage(table, world, camp, scripted):
    ogre = camp.scene.token(world.actor(creatures.bear()), 1, 1)
    gm = scripted.lead(table)
    scripted.order({camp.mira.uuid: {"own_saves": True}, ogre.actor_uuid: {"own_saves": True}}, gm)
    known = {"token": camp.mira_token, "fang": camp.fang, "ogre": ogre}
    gm.eval("ogre.actor.transformInto(fang)", **known)
    gm.run(
        f"await token.actor.transformInto(fang, {WILD_SHAPE}); await token.actor.applyDamage(35);", **known
    )
    scripted.event("damaged")
    gm.eval("token.actor.revertOriginalForm()", **known)
    assert by_name(bind(scripted, (camp.fang, camp.mira)))["Mira"]["vitals"]["hp"] == 14
    assert [frame["event"]["amount"] for frame in scripted.events("damaged")] == [35]


def test_t8_effects_and_ferocity_last_through_a_change_of_form(table, camp, scripted):
    gm = scripted.lead(table)
    known = {"token": camp.fang_token, "fang": camp.fang, "goblin": camp.goblin}
    design = {"type": "wild-design", "companion": camp.fang.uuid, "caregiver": camp.mira.uuid}
    bind(scripted, (camp.fang, camp.mira))
    scripted.do({"type": "tame", "design": design | {"from_token": camp.fang_token.uuid}, "disposition": 1})
    old, new = ({"id": id_for(name), "kind": "armor", "amount": 1} for name in ("old", "new"))
    scripted.do({"type": "add-effect", "actor": camp.fang.uuid, "effect": old})
    gm.eval("fang.transformInto(goblin)", **known)
    scripted.do({"type": "remove-effect", "actor": camp.fang.uuid, "effect": old["id"]})
    scripted.do({"type": "add-effect", "actor": camp.fang.uuid, "effect": new})
    scripted.do({"type": "set-ferocity", "actor": camp.fang.uuid, "value": 7})
    scripted.do({"type": "tame", "design": design | {"from_token": camp.fang_token.uuid}, "disposition": 1})
    assert gm.eval("[token.actor.isPolymorphed, token.getBarAttribute('bar2').value]", **known) == [True, 7]
    gm.eval("token.actor.revertOriginalForm()", **known)
    fang = by_name(scripted.facts())["Fang"]
    assert (fang["details"]["ferocity"], [effect["id"] for effect in fang["effects"]]) == (7, [new["id"]])


@oldest_and_newest
def test_t8_an_unlinked_token_reverts_with_the_effects_that_it_has_been_given(table, camp, scripted):
    gm, actor = scripted.lead(table), camp.near.actor_uuid
    old, new, last = ({"id": id_for(name), "kind": "armor", "amount": 1} for name in ("old", "new", "last"))
    scripted.do({"type": "add-effect", "actor": actor, "effect": old})
    gm.eval("near.actor.transformInto(fang)", near=camp.near, fang=camp.fang)
    scripted.do({"type": "remove-effect", "actor": actor, "effect": old["id"]})
    for effect in (new, new, last):
        scripted.do({"type": "add-effect", "actor": actor, "effect": effect})
    gm.run("globalThis.back = await near.actor.revertOriginalForm();", near=camp.near)
    assert gm.eval("back.actor.effects.map(({ id }) => id)") == [new["id"], last["id"]]
    scripted.do({"type": "remove-effect", "actor": actor, "effect": new["id"]})
    assert gm.eval("back.actor.effects.map(({ id }) => id)") == [last["id"]]


def test_t8_outside_combat_a_character_is_where_it_acted_or_its_player_looks(table, world, camp, scripted):
    cave = world.scene(name="Cave")
    in_cave = cave.token(camp.mira, 1, 1)
    gm = scripted.lead(table)
    design = {"type": "summon-design", "id": SUMMON_ID, "spell": SUMMON_ID, "caster": camp.mira.uuid}
    scripted.record({f"summon-design:{SUMMON_ID}": design | {"name": "Wisp"}})

    def stands():
        return by_name(scripted.facts())["Mira"]["details"]["token"]

    gm.run("await combat.startCombat(); await cave.view();", combat=camp.combat, cave=cave.source)
    assert stands() == camp.mira_token.uuid
    gm.run("await combat.delete();", combat=camp.combat)
    assert stands() == camp.mira_token.uuid
    gm.eval(f"{CLIENT}.submit({{ type: 'cast', summon }})", summon=SUMMON_ID)
    assert stands() == in_cave.uuid
    gm.eval("game.scenes.active.view()")
    assert stands() == camp.mira_token.uuid


def test_t8_a_combat_is_left_running_once_another_scene_is_activated(table, world, camp, scripted):
    cave = world.scene(name="Cave")
    in_cave = cave.token(camp.mira, 1, 1)
    gm = scripted.lead(table)
    gm.run("await combat.startCombat(); await cave.activate();", combat=camp.combat, cave=cave.source)
    facts = bind(scripted, (camp.fang, camp.mira))
    assert (by_name(facts)["Mira"]["details"]["token"], facts["combats"][0]["left_running"]) == (
        in_cave.uuid,
        True,
    )


def test_t2_loot_and_spells_objects_are_told_from_creatures(table, world, camp, scripted):
    custom, summoned = {"system.details.type.value": "custom"}, {"flags.dnd5e.summon.level": 2}
    kinds = {
        "Pile": ("loot", {"flags.item-piles.data": {"enabled": True}}),
        "Chest": ("loot", {"flags.lootsheet-simple.lootsheettype": "Loot"}),
        "Trader": (None, {"flags.item-piles.data": {"enabled": True, "type": "merchant"}}),
        "Sphere": ("spell", custom | summoned),
        "Light": ("spell", custom),
        "Spirit": (None, summoned),
        "Homebrew": (None, custom),
    }
    for row, (name, (_, changes)) in enumerate(kinds.items()):
        actor = world.actor(creatures.wolf(), changes, name=name)
        stock = "phbsplTinyDancin" if name == "Light" else "mmWolf0000000000"
        actor["_stats"]["compendiumSource"] = f"Compendium.dnd5e.actors24.Actor.{stock}"
        camp.scene.token(actor, 0, row)
    scripted.lead(table)
    read = by_name(bind(scripted, (camp.fang, camp.mira)))
    assert {name: read[name]["thing"] for name in kinds} == {name: kind for name, (kind, _) in kinds.items()}


def test_t2_the_gm_marks_a_token_on_its_hud(table, camp, scripted):
    gm, ana = scripted.lead(table), table.join(camp.ana)
    bind(scripted, (camp.fang, camp.mira))
    expect(ana.open_hud(camp.mira_token).locator(".wildbond-mark")).to_have_count(0)
    mark = gm.open_hud(camp.near).locator(".wildbond-mark")
    for words, value in (("Marked as scenery", False), ("Marked as a creature", True), ("judges", None)):
        mark.click()
        expect(gm.page.get_by_role("button", name=words)).to_be_visible()
        tokens = {token["uuid"]: token["creature"] for token in scripted.facts()["tokens"]}
        assert (tokens[camp.near.uuid], tokens[camp.far.uuid]) == (value, None)
        if value is False:
            look(gm, "token-mark")


def test_past_the_limit_the_tokens_nearest_to_ours_are_kept_and_the_gm_is_told(table, world, camp, scripted):
    plain = world.scene(200, 200, name="Plain")
    statue = world.actor(creatures.wolf(), name="Statue")
    for number in range(1_005):
        plain.token(statue, 100 + number % 50, 100 + number // 50, actorLink=True, _id=id_for(f"s{number}x"))
    mira, beside = plain.token(camp.mira, 1, 1), plain.token(camp.goblin, 2, 1)
    combat = world.combat(mira)
    gm = scripted.lead(table)
    gm.eval("combat.startCombat()", combat=combat)
    sent = {token["uuid"] for token in bind(scripted, (camp.fang, camp.mira))["tokens"]}
    assert len(sent) == 1_000
    assert {mira.uuid, beside.uuid} <= sent
    assert any("nearest" in str(note) for note in gm.notifications())


def test_release_never_points_a_linked_token_at_another_actor(table, camp, scripted):
    """Early builds of v13 then empty the first actor's items."""
    gm = scripted.lead(table)
    gm.run(
        """globalThis.unsafe = 0;
        Hooks.on("preUpdateToken", (token, { actorId = token.actorId }) => {
          if (token.actorLink && actorId !== token.actorId) unsafe += 1;
        });"""
    )
    pet = f"Actor.{id_for('Pet')}"
    design = {
        "type": "wild-design",
        "companion": pet,
        "caregiver": camp.mira.uuid,
        "from_token": camp.near.uuid,
    }
    scripted.do({"type": "tame", "design": design, "disposition": 1})
    assert gm.eval("near.actor.uuid", near=camp.near) == pet
    scripted.do({"type": "release", "actor": pet})
    assert gm.eval("[near.actor.uuid, unsafe]", near=camp.near) == [f"{camp.near.uuid}.{camp.goblin.uuid}", 0]
