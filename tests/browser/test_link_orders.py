"""Standing orders, and what is reported under them."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.harness import creatures
from tests.browser.scripted import CLIENT, every_target, wait_for_state

pytestmark = every_target

REASON = {"key": "Refusal.NotYours"}
HP = "system.attributes.hp"
WARD = "mira.items.getName('Thorn Ward')"
SABRE = "mira.items.getName('Sabre').system.activities.getByType('attack')[0]"
PROMPTS = "game.messages.filter(({ whisper }) => whisper.length).length"
SLOTS_AND_EFFECTS = "[mira.system.spells.spell1.value, mira.effects.size, game.messages.size]"


@pytest.fixture
def sit(table, camp, scripted):
    """Joins the GM and Ana, with these orders for Mira."""

    def join(**orders):
        clients = scripted.lead(table), table.join(camp.ana)
        scripted.order({camp.mira.uuid: orders}, *clients)
        return clients

    return join


def reported(scripted, gm, kind, field):
    gm.eval("null")
    scripted.facts()
    return [frame["event"][field] for frame in scripted.events(kind)]


def test_each_source_of_damage_is_one_event_and_nothing_else_is(sit, camp, scripted):
    gm, ana = sit()
    ana.run("await Promise.all([3, 3, 3].map((missile) => mira.applyDamage(missile)));", mira=camp.mira)
    edits = [{"value": 30}, {"temp": 10}, {"temp": 0}, {"value": 35}, {"value": 24, "tempmax": -20}]
    for edit in edits:
        ana.eval("mira.update(changes)", mira=camp.mira, changes={HP: edit})
        if edit == edits[0]:
            by_hand = reported(scripted, gm, "damaged", "hp_before")[-1] - 30
    scripted.do({"type": "damage", "actor": camp.mira.uuid, "parts": [{"amount": 2}]})
    gm.run("await mira.applyDamage(100); await mira.applyDamage(4);", mira=camp.mira)
    assert reported(scripted, gm, "damaged", "amount") == [3, 3, 3, by_hand, 100, 4]
    gm.wait("foundry.utils.isEmpty(mira.flags.wildbond.stamps)", mira=camp.mira)


def test_damage_is_sent_again_under_its_id_until_the_server_has_it(sit, camp, scripted):
    gm, ana = sit()
    scripted.acknowledges = False
    ana.eval("mira.applyDamage(5)", mira=camp.mira)
    scripted.event("damaged")
    scripted.reload(gm)
    first, second = scripted.events("damaged")
    assert (first["id"], first["sender"]) == (second["id"], second["sender"])
    assert second["age"] > first["age"]


def test_the_native_concentration_prompt_is_off_only_while_the_server_is_there(sit, camp, scripted):
    gm, ana = sit(own_saves=True)
    ana.eval(f"{WARD}.use({{}}, {{ configure: false }})", mira=camp.mira)
    ana.eval("mira.applyDamage(1)", mira=camp.mira)
    scripted.do({"type": "damage", "actor": camp.mira.uuid, "parts": [{"amount": 2}]})
    assert reported(scripted, gm, "used", "name") == ["Thorn Ward"]
    assert gm.eval(PROMPTS) == 0
    scripted.stop()
    wait_for_state(ana, "no-gm")
    ana.eval("mira.applyDamage(1)", mira=camp.mira)
    assert gm.wait(PROMPTS) == 1


def test_an_unlinked_tokens_shared_hit_points_are_reported_and_not_changed(table, camp, scripted):
    camp.goblin["system"]["attributes"]["hp"]["value"] = 10
    gm = scripted.lead(table)
    scripted.order({camp.near.actor_uuid: {"shares_hp": True}}, gm)
    gm.run("await token.actor.applyDamage(7); await token.actor.applyDamage(-2);", token=camp.near)
    gm.eval("token.actor.update(changes)", token=camp.near, changes={f"{HP}.value": 5})
    assert reported(scripted, gm, "damaged", "amount") == [7, 5]
    assert reported(scripted, gm, "healed", "amount") == [2]
    assert gm.eval(f"token.actor.{HP}.value", token=camp.near) == 10
    gm.wait("foundry.utils.isEmpty(token.actor.flags.wildbond.stamps)", token=camp.near)


def test_a_rest_taken_with_no_server_is_reported_with_what_the_dice_rolled(table, world, camp, scripted):
    design = {"type": "commanded-design", "companion": "Actor.x", "handler": camp.mira.uuid, "name": "Rook"}
    world.setting(
        "wildbond.ledger", json.dumps({"format": 1, "entries": {"commanded-design:Actor.x": design}})
    )
    camp.mira["system"]["attributes"]["hp"]["value"] = 38
    world.dice(d10=9)
    table.join(camp.ana).eval("mira.shortRest({ dialog: false, autoHD: true })", mira=camp.mira)
    assert reported(scripted, scripted.lead(table), "rested", "regained") == [9 + 2]


def test_roll_orders_join_a_players_own_rolls_and_the_card_says_so(sit, world, camp, scripted):
    follow_up = {"kind": "damage", "source": "Wisp", "formula": "1d4", "damage_type": "fire"}
    elsewhere = {"kind": "disadvantage", "source": "Fog", "others": [camp.far.actor_uuid]}
    gm, ana = sit(rolls=[{"kind": "advantage", "source": "<b>Wisp"}, follow_up, elsewhere])
    world.dice(d20=[3, 15], d8=5, d4=2)
    ana.target(camp.near)
    ana.eval(f"{SABRE}.rollAttack({{}}, {{ configure: false }})", mira=camp.mira)
    rolls = f"await {SABRE}.rollDamage({{}}, {{ configure: false }})"
    damage = ana.eval(f"({rolls}).map((roll) => [roll.total, roll.options.type])", mira=camp.mira)
    assert damage == [[6, "slashing"], [2, "fire"]]
    attack = scripted.event("attacked")["event"]
    assert (attack["total"], attack["target"], attack["ac"]) == (19, camp.near.actor_uuid, 12)
    expect(gm.page.locator(".wildbond-joined")).to_have_text(["<b>Wisp gives advantage.", "Wisp adds 1d4."])


def test_a_player_is_stopped_where_the_gm_is_not_but_a_gate_stops_both(sit, camp, scripted):
    tonic = f"{camp.mira.uuid}.Item.{creatures.id_for('Red Tonic')}"
    gm, ana = sit(no_moves=REASON, no_items=REASON, gates={tonic: REASON})
    x, y = camp.scene.pixels(1, 1)
    acts = """
        const use = (name) =>
          mira.items.getName(name).use({ subsequentActions: false }, { configure: false });
        await token.move([{ x, y }]);
        return [token._source.x === x, !!(await use('Sabre')), !!(await use('Red Tonic'))];"""
    names = {"mira": camp.mira, "token": camp.mira_token, "x": x, "y": y}
    assert ana.run(acts, **names) == [False, False, False]
    assert gm.run(acts, **names) == [True, True, False]
    assert reported(scripted, gm, "attempted", "name") == ["", "Sabre", "Red Tonic", "Red Tonic"]
    assert scripted.event("attempted")["event"]["destination"]["x"] == x


def test_casting_a_summon_spends_nothing_until_the_server_says(sit, camp, scripted):
    spell = creatures.id_for("Thorn Ward")
    gm, ana = sit(spells={spell: "summon0000000001"})
    for button in ("right", "left"):
        ana.run(f"{WARD}.use({{ spell: {{ slot: 'spell2' }} }});", mira=camp.mira)
        ana.page.get_by_text("Cast Spell").click()
        ana.page.wait_for_selector("#board.placing")
        ana.click_space(4, 5, button)
    cast = scripted.event("cast")["event"]
    assert (cast["place"]["x"], cast["place"]["y"]) == camp.scene.pixels(4, 5)
    assert reported(scripted, gm, "cast", "summon") == ["summon0000000001"]
    assert gm.eval(SLOTS_AND_EFFECTS, mira=camp.mira) == [4, 0, 0]
    scripted.do({"type": "consume", "actor": camp.mira.uuid, "item": spell, "usage": cast["usage"]})
    assert gm.eval("[1, 2].map((n) => mira.system.spells[`spell${n}`].value)", mira=camp.mira) == [4, 1]


def test_a_cards_summon_button_casts_with_nothing_more_to_pay(sit, world, camp, scripted):
    spell = creatures.summon_spell(world.actor(creatures.spirit()).uuid)
    camp.mira["items"].append(spell)
    gm, _ = sit(spells={spell["_id"]: "summon0000000001"})
    activity = "mira.items.getName('Call Spirit').system.activities.getByType('summon')[0]"
    gm.run(f"{activity}.placeSummons({{ profile }});", mira=camp.mira, profile=creatures.id_for("profile"))
    gm.place(4, 5)
    usage = scripted.event("cast")["event"]["usage"]
    scripted.do({"type": "consume", "actor": camp.mira.uuid, "item": spell["_id"], "usage": usage})
    assert gm.eval(SLOTS_AND_EFFECTS, mira=camp.mira) == [4, 0, 0]
    assert gm.eval(f"{CLIENT}.concentrationSpells(mira).at(-1).profiles[0].name", mira=camp.mira) == "Spirit"
