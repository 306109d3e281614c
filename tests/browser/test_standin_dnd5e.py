"""The stand-in has the traps of dnd5e. The module is not loaded here."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.harness import creatures
from tests.browser.harness.hooks import heard, listen
from tests.browser.harness.world import TARGETS

pytestmark = pytest.mark.parametrize("target", TARGETS)

CAST = "mira.items.getName('Thorn Ward').use({}, { configure: false }).then(({ effects }) => effects.length)"


def test_damage_hooks_are_local_or_capped_and_nothing_ends_concentration(table, camp):
    gm, ana = table.join(module=False), table.join(camp.ana, module=False)
    assert [ana.eval(CAST, mira=camp.mira) for _ in range(2)] == [1, 2]
    ana.run("globalThis.seen = []; Hooks.on('dnd5e.damageActor', (_, { total }) => seen.push(total));")
    listen(ana, "dnd5e.applyDamage")
    gm.run("await mira.applyDamage(100); await mira.applyDamage(5);", mira=camp.mira)
    expect(ana.page.locator("[data-action=concentration]")).to_have_text("DC 22 Concentration")
    assert (ana.eval("seen"), heard(ana)) == ([-44], [])
    assert sorted(ana.eval("[...mira.statuses]", mira=camp.mira)) == ["bloodied", "concentrating"]
    assert ana.eval("[mira.getConcentrationDC(100), mira.system.spells.spell1.value]", mira=camp.mira) == [
        30,
        2,
    ]


def test_the_native_prompt_is_stopped_only_from_the_update_hook(table, camp):
    gm = table.join(module=False)
    gm.eval(CAST, mira=camp.mira)
    gm.eval("mira.applyDamage(1, { dnd5e: { concentrationCheck: false } })", mira=camp.mira)
    gm.run("Hooks.on('preUpdateActor', (_a, _c, options) => { options.dnd5e.concentrationCheck = false; });")
    gm.eval("mira.applyDamage(1)", mira=camp.mira)
    assert gm.eval("game.messages.filter(({ whisper }) => whisper.length).length") == 1


def test_using_an_attack_opens_its_own_dialog_and_the_tray_respects_resistance(table, world, camp):
    camp.goblin["system"]["traits"]["dr"] = {"value": ["piercing"]}
    gm = table.join(module=False)
    world.dice(d20=[3, 20], d6=[4, 2])
    gm.target(camp.near)
    gm.run("Hooks.on('dnd5e.preRollAttack', (config) => { config.advantage = true; });")
    listen(gm, "dnd5e.preUseActivity", "dnd5e.postUseActivity", "dnd5e.rollAttack", "dnd5e.rollAttackV2")
    gm.open_sheet(camp.fang_token).get_by_text("Bite").click()
    gm.page.locator(".roll-configuration [autofocus]").click()
    gm.wait("heard.length === 4")
    assert heard(gm) == ["preUseActivity", "postUseActivity", "rollAttack", "rollAttackV2"]
    assert gm.eval("game.messages.contents[1].rolls.map((r) => [r.total, r.isCritical])") == [[25, True]]
    bite = "fang.actor.items.getName('Bite').system.activities.getByType('attack')[0]"
    gm.eval(f"{bite}.rollDamage({{ isCritical: true }}, {{ configure: false }})", fang=camp.fang_token)
    gm.page.locator("damage-application button").click()
    gm.wait("near.actor.system.attributes.hp.value === 8", near=camp.near)
    gm.screenshot(f"standin-{world.target}")


def test_checks_give_arrays_or_null_and_three_death_saves_set_no_status(table, world, camp):
    ana = table.join(camp.ana, module=False)
    world.dice(d20=[1, 10, 10, 10])
    nature = "mira.rollSkill({ skill: 'nat', ability: 'wis', target: 7 }, { configure: false })"
    assert ana.eval(f"(await {nature}).map((r) => [r.total, r.isSuccess])", mira=camp.mira) == [[7, True]]
    ana.run("mira.rollConcentration().then((rolls) => (globalThis.got = [rolls]));", mira=camp.mira)
    ana.page.get_by_label("Close Window").click()
    assert ana.wait("globalThis.got") == [None]
    ana.run(
        "await mira.applyDamage(44); for (const _ of 'abc') await mira.rollDeathSave({}, fast);",
        fast={"configure": False},
        mira=camp.mira,
    )
    assert ana.eval(
        "[mira.system.attributes.death.success, mira.statuses.has('stable')]", mira=camp.mira
    ) == [0, False]


def test_a_summoned_token_outlives_concentration_and_a_dependent_actor_does_not(table, world, camp):
    spirit = world.actor(creatures.spirit())
    camp.mira["items"].append(creatures.summon_spell(spirit.uuid))
    gm = table.join(module=False)
    gm.run("mira.items.getName('Call Spirit').use();", mira=camp.mira)
    gm.page.get_by_text("Cast Spell").click()
    gm.place(2, 2)
    token = gm.wait("canvas.scene.tokens.getName('Spirit')")
    assert (token["x"], token["y"]) == camp.scene.pixels(2, 2)
    assert token["delta"]["flags"]["dnd5e"]["summon"]["origin"].startswith(camp.mira.uuid)
    gm.eval(
        "fang.setFlag('dnd5e', 'dependentOn', mira.effects.contents[0].uuid)", fang=camp.fang, mira=camp.mira
    )
    gm.eval("fang.delete()", fang=camp.fang_token)
    gm.eval("mira.endConcentration()", mira=camp.mira)
    assert gm.wait("!game.actors.getName('Fang') && canvas.scene.tokens.getName('Spirit').id") == token["_id"]


def test_an_item_bar_cannot_pass_its_maximum_and_effects_change_armour(table, camp):
    camp.fang["items"][1]["system"]["uses"] = {"max": "10", "spent": 2}
    camp.fang_token["bar2"] = {"attribute": f".Item.{creatures.id_for('Howl')}"}
    gm = table.join(module=False)
    bar = gm.open_hud(camp.fang_token).get_by_label("bar2")
    expect(bar).to_have_value("8")
    gm.run("Hooks.on('preUpdateItem', (_, changes) => (globalThis.asked = [changes.system.uses.spent]));")
    bar.fill("14")
    bar.press("Enter")
    assert gm.wait("globalThis.asked") == [-4 if table.world.target == "v13-5.2" else 0]
    expect(gm.page.locator("#board .bar2")).to_have_attribute("data-value", "10")
    effect = {"name": "Ward", "changes": [{"key": "system.attributes.ac.bonus", "mode": 2, "value": "2"}]}
    gm.eval("ActiveEffect.create(effect, { parent: mira })", effect=effect, mira=camp.mira)
    gm.eval("mira.toggleStatusEffect('unconscious', { active: true })", mira=camp.mira)
    gm.wait("mira.statuses.has('prone') && mira.statuses.has('incapacitated')", mira=camp.mira)
    assert gm.eval(
        "[mira.system.attributes.ac.value, mira.system.attributes.movement.walk]", mira=camp.mira
    ) == [15, 0]


def test_a_group_rests_each_member_and_a_refund_returns_a_potion(table, world, camp):
    party = world.group(camp.mira, camp.fang)
    gm = table.join(module=False)
    world.dice(d10=9)
    listen(gm, "dnd5e.restCompleted", "dnd5e.groupRestCompleted", "dnd5e.healActor")
    gm.run(
        "await mira.applyDamage(12); await party.shortRest({ dialog: false, autoRest: true, autoHD: true });",
        mira=camp.mira,
        party=party,
    )
    assert heard(gm) == ["healActor", "restCompleted", "restCompleted", "groupRestCompleted"]
    assert gm.eval("[mira.system.attributes.hp.value, mira.system.attributes.hd.value]", mira=camp.mira) == [
        43,
        4,
    ]
    drink = """
        const [drink] = mira.items.getName('Red Tonic').system.activities;
        const { message } = await drink.use({ subsequentActions: false }, { configure: false });
        const left = mira.itemTypes.consumable.length;
        await drink.refund(message.system.deltas ?? message.flags.dnd5e.use.consumed);
        return [left, mira.itemTypes.consumable.length];"""
    assert gm.run(drink, mira=camp.mira) == [0, 1]


def test_real_actors_load_with_their_derived_numbers(table, world, actors_dir):
    for path in actors_dir.glob("*.json"):
        source = json.loads(path.read_text(encoding="utf-8"))
        if source["type"] != "spell":
            world.actor(source, name=path.stem)
    found = table.join(module=False).eval("""Object.fromEntries(
        game.actors.map(({ name, system: { attributes: a } }) =>
        [name, [a.hp.max, a.ac.value, a.movement.walk, a.senses.darkvision]]))""")
    assert set(found) == {actor["name"] for actor in world.documents["Actor"]}
    assert found["wolf-2024"] == [11, 12, 40, 60]
    assert found["quillathe-ranger-2014"] == [12, 14, 30, 60]
    assert all(hp > 0 and ac >= 10 for hp, ac, *_ in found.values())
