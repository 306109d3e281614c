"""dnd5e items as abilities and effects, from the copy on the sheet to the icon on the target."""

from playwright.sync_api import expect

from tests.browser.harness import creatures
from tests.browser.harness.creatures import id_for
from tests.browser.playing import oldest_and_newest, put, track, wait_for_hp, wait_for_rulings
from tests.browser.screens import (
    SPELL_ID,
    STEED,
    SUMMON_ID,
    begin_combat,
    card,
    cast_wisp,
    make_wisp,
    sit_down,
    stored,
    submit,
    wait_for_summon,
)

TRICK, SAVE, DREAD = id_for("Trick"), id_for("save"), id_for("Dread")
COPY = f"fromUuidSync('{STEED}').items.get('{TRICK}')"
ICONS = """near.actor.effects.filter((it) => it.flags.wildbond)
  .map((it) => [it.name, [...it.statuses], it.flags.dnd5e.isTemporary])"""


def howl():
    """A 15 ft cone: DC 30 Wisdom or 2d6 psychic and a round of fear, which lowers AC. Recharges on a 5."""
    dice = {"number": 2, "denomination": 6, "types": ["psychic"], "scaling": {"mode": "whole", "number": 1}}
    save = {
        "_id": SAVE,
        "type": "save",
        "save": {"ability": ["wis"], "dc": {"formula": "30"}},
        "damage": {"onSave": "half", "parts": [dice]},
        "target": {"template": {"type": "cone", "size": "15", "units": "ft"}},
        "duration": {"value": "1", "units": "round"},
        "effects": [{"_id": DREAD}],
    }
    lower = {"key": "system.attributes.ac.bonus", "mode": 2, "value": "-2"}
    dread = {"_id": DREAD, "name": "Dread", "statuses": ["frightened"], "transfer": False, "changes": [lower]}
    uses = {"max": "1", "spent": 1, "recovery": [{"period": "recharge", "formula": "5"}]}
    system = {"activities": {SAVE: save}, "uses": uses}
    return {"_id": id_for("Howl"), "name": "Howl", "type": "feat", "system": system, "effects": [dread]}


def field_ash(table, world, camp, server, source):
    """On Mira's turn, with Ash just north of the near goblin."""
    put(camp, camp.near, 3, 7)
    item = world.packed_item(source)
    gm, _ = sit_down(table, camp, server)
    ability = {"id": TRICK, "name": "Trick", "kind": "item", "item": item.uuid}
    design = {"type": "commanded-design", "companion": STEED, "handler": camp.mira.uuid, "name": "Ash"}
    submit(gm, {"type": "propose", "design": design | {"abilities": [ability]}})
    stored(gm, "commanded-design")
    place = gm.eval("({ x: near.x, y: near.y - 100 })", near=camp.near)
    submit(gm, {"type": "bring-in", "companion": STEED, "place": place})
    stored(gm, "fielded")
    begin_combat(gm, camp)
    stored(gm, "turn-mark")
    return gm


def command(gm, camp):
    target = gm.eval("near.actor.uuid", near=camp.near)
    submit(gm, {"type": "direct", "companion": STEED, "ability": TRICK, "target": target})


def latest_ruling(gm, words):
    expect(card(gm, words)).to_be_visible()
    wait_for_rulings(gm)
    return card(gm, words).evaluate("(it) => it.closest('[data-message-id]').dataset.messageId")


@oldest_and_newest
def test_c7_a_features_effect_is_copied_shown_ended_and_its_use_recharges(table, world, camp, server):
    gm = field_ash(table, world, camp, server, howl())
    world.dice(d6=[5, 5, 5])
    command(gm, camp)
    latest_ruling(gm, "leaves Goblin frightened")
    wait_for_hp(gm, camp.near, 2)
    assert gm.eval(ICONS, near=camp.near) == [["Dread (Trick)", ["frightened"], True]]
    assert gm.eval(f"[near.actor.system.attributes.ac.value, {COPY}.system.uses.value]", near=camp.near) == [
        10,
        0,
    ]
    for _ in range(3):
        track(gm, "Next Turn")
    expect(card(gm, "Trick wears off")).to_be_visible()
    gm.wait(f"{COPY}.system.uses.value === 1")
    assert gm.eval(ICONS, near=camp.near) == []


@oldest_and_newest
def test_c7_an_effect_with_no_condition_has_an_icon_too(table, world, camp, server):
    item = howl()
    item["effects"][0]["statuses"] = []
    gm = field_ash(table, world, camp, server, item)
    world.dice(d6=[1, 1])
    command(gm, camp)
    # v13 draws an effect that has a status, and v14 one that asks for it.
    shown = "near.actor.effects.some((it) => it.statuses.size > 0 || it._source.showIcon === 2)"
    gm.wait(shown, near=camp.near)


def test_c7_the_conditions_that_ride_on_an_effect_come_with_it(table, world, camp, server):
    item = howl()
    item["effects"][0]["flags"] = {"dnd5e": {"riders": {"statuses": ["prone"]}}}
    gm = field_ash(table, world, camp, server, item)
    world.dice(d6=[1, 1])
    command(gm, camp)
    latest_ruling(gm, "prone")
    assert gm.eval(ICONS, near=camp.near) == [["Dread (Trick)", ["frightened", "prone"], True]]


def test_s8_an_upcast_formula_reads_the_slots_level(table, world, camp, scripted):
    parts = [{"custom": {"enabled": True, "formula": "10 * @item.level"}, "types": ["force"]}]
    spell = creatures.concentration_spell(
        "Blade", {"_id": SAVE, "type": "damage", "damage": {"parts": parts}}
    )
    camp.mira["items"].append(spell)
    scripted.lead(table)
    roll = {"type": "roll-damage", "purpose": "effect", "actor": camp.mira.uuid, "activity": spell["_id"]}
    plain, raised = (scripted.do(roll | {"scaling": levels})["answer"]["total"] for levels in (0, 2))
    assert raised - plain == 20


def test_g3_one_undo_takes_back_an_items_damage_effect_and_use(table, world, camp, server):
    gm = field_ash(table, world, camp, server, howl())
    world.dice(d6=[1, 1])
    command(gm, camp)
    submit(gm, {"type": "undo", "ruling": latest_ruling(gm, "leaves Goblin frightened")})
    wait_for_hp(gm, camp.near, 12)
    assert (gm.eval(ICONS, near=camp.near), gm.eval(f"{COPY}.system.uses.value")) == ([], 1)


@oldest_and_newest
def test_c7_an_item_that_cannot_be_resolved_is_whispered_to_the_gm(table, world, camp, server):
    gm = field_ash(table, world, camp, server, creatures.feat())
    command(gm, camp)
    latest_ruling(gm, "for the GM to rule on")
    posted = "game.messages.filter((it) => it.flags.wildbond?.posted).map((it) => it.whisper)"
    assert gm.eval(posted) == [[gm.eval("game.userId")]]


def test_c7_a_formula_that_cannot_be_rolled_is_named_and_nothing_is_spent(table, world, camp, server):
    gm = field_ash(table, world, camp, server, howl())
    parts = [{"custom": {"enabled": True, "formula": "2d6 +* ("}, "types": ["fire"]}]
    gm.run(f"await {COPY}.updateActivity(id, {{ 'damage.parts': parts }});", id=SAVE, parts=parts)
    command(gm, camp)
    expect(card(gm, "The item for Trick")).to_contain_text("has a formula that cannot be rolled")
    assert gm.eval(f"{COPY}.system.uses.value") == 1


def test_c7_a_dropped_weapon_attacks(table, world, camp, server):
    gm = field_ash(table, world, camp, server, creatures.weapon("Tusk", 6, "piercing"))
    world.dice(d20=18, d6=4)
    command(gm, camp)
    wait_for_hp(gm, camp.near, 12 - 4 - 3)


@oldest_and_newest
def test_s8_a_summons_item_scales_with_the_slot_and_its_spell_says_so(table, world, camp, server):
    put(camp, camp.near, 3, 6)
    item = world.packed_item(howl())
    gm, _ = sit_down(table, camp, server)
    effect = {"target": "enemies", "outcome": "item", "item": item.uuid, "text": "Howl <b>"}
    make_wisp(gm, camp, effects=[{"trigger": "arrives", "effect": effect}])
    described = gm.eval("mira.items.get(id).system.description.value", mira=camp.mira, id=SPELL_ID)
    assert "When it arrives: it uses Howl &lt;b&gt; on enemies." in described
    world.dice(d6=[2, 2, 2])
    usage = '{"consume": {"spellSlot": true}, "spell": {"slot": "spell2"}, "scaling": 1}'
    submit(gm, {"type": "cast", "summon": SUMMON_ID, "usage": usage})
    wait_for_summon(gm)
    wait_for_hp(gm, camp.near, 12 - 3 * 2)
    submit(gm, {"type": "unbind", "design": f"summon-design:{SUMMON_ID}"})
    gm.wait("!mira.items.some(({ name }) => name.includes('Wisp'))", mira=camp.mira)


def test_s7_follow_up_joins_a_spell_that_asks_a_save_only_if_its_design_says_so(table, world, camp, server):
    camp.mira["items"].append(creatures.concentration_spell("Scorch", howl()["system"]["activities"][SAVE]))
    gm, _ = sit_down(table, camp, server)
    follow_up = {"target": "other", "outcome": "damage", "formula": "1d4"}
    effects = [follow_up, follow_up | {"formula": "1d8", "joins_saves": True}]
    make_wisp(gm, camp, effects=[{"trigger": "hits", "effect": effect} for effect in effects])
    cast_wisp(gm)
    rolled = gm.run(
        """const rolls = await mira.items.getName('Scorch').system.activities.contents[0]
             .rollDamage({}, { configure: false });
           return rolls.map(({ formula }) => formula);""",
        mira=camp.mira,
    )
    assert rolled == ["2d6", "1d8"]


def test_s1_adopting_a_spell_leaves_its_other_activities_and_its_words_alone(table, world, camp, server):
    spell = creatures.summon_spell(world.actor(creatures.spirit()).uuid, "Ember Ball")
    spell["system"]["activities"][SAVE] = {"_id": SAVE, "type": "save", "consumption": {"spellSlot": False}}
    spell["system"]["description"] = {"value": "<p>A ball of embers.</p>"}
    camp.mira["items"].append(spell)
    gm, _ = sit_down(table, camp, server)
    read = """(({ activities, description }) => [
      Object.fromEntries(activities.map(({ type, activation: it }) => [type, [it.type, it.override]])),
      description.value])(mira.items.getName('Ember Ball').system)"""
    before = gm.eval(read, mira=camp.mira)
    make_wisp(gm, camp, spell=spell["_id"], adopted=True)
    times, words = gm.eval(read, mira=camp.mira)
    assert (times["summon"][0], times["save"][0]) == ("bonus", "action")
    assert words.startswith(before[1]) and "You summon Wisp" in words
    submit(gm, {"type": "unbind", "design": f"summon-design:{SUMMON_ID}"})
    gm.wait("!mira.items.getName('Ember Ball').flags.wildbond.unadopted", mira=camp.mira)
    assert gm.eval(read, mira=camp.mira) == before
