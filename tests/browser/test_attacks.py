"""Attacks with the shipped module and the real server: modes, riders, reactions, and whose dice they are."""

from playwright.sync_api import expect

from tests.browser.harness import creatures
from tests.browser.harness.creatures import id_for
from tests.browser.playing import ROLLERS, attack, oldest_and_newest, put, wait_for_hp, wait_for_rulings
from tests.browser.screens import (
    CLIENT,
    begin_combat,
    bind_fang,
    button,
    card,
    look,
    set_house_rules,
    sit_down,
    sit_down_alone,
    submit,
    unfold,
    wait_for_ferocity,
    wait_until_live,
    window,
)

TRIPS = (
    "<p>[[/attack extended]]. [[/damage extended]].</p><p>The target must beat a [[/save]] saving throw "
    "or be knocked &amp;Reference[prone].</p>"
)


def rampage(gm, camp):
    submit(gm, {"type": "force-rampage", "companion": camp.fang.uuid})


def set_status(gm, token, status):
    gm.eval("token.actor.toggleStatusEffect(status, { active: true })", token=token, status=status)


def faces(world):
    return [sides for sides, _ in world.rolled]


@oldest_and_newest
def test_conditions_and_another_modules_word_count_once_and_the_gm_has_the_last(table, world, camp, server):
    put(camp, camp.near, 7, 4)
    gm = sit_down_alone(table, server)
    bind_fang(gm, camp, ferocity=4)
    set_status(gm, camp.near, "prone")
    # As Automated Conditions 5e does, it replaces what the roll was asked with.
    gm.run("""Hooks.on("dnd5e.preRollAttack", (config) => {
        Object.assign(config, { advantage: false, disadvantage: true });
    });""")
    world.dice(d20=[2, 3, 18], d6=1)
    rampage(gm, camp)
    expect(card(gm, "Advantage: the target is prone.")).to_contain_text("it is rolled with one d20")
    wait_for_rulings(gm)
    button(unfold(card(gm, "Advantage: the target is prone.")), "Advantage").click()
    wait_for_hp(gm, camp.near, 12 - 4 - 2)
    expect(card(gm, "The GM has it rolled with advantage.")).to_contain_text("Attack 23")
    assert faces(world) == [20, 20, 20, 6]
    look(gm, f"attack-mode-{world.target}")


@oldest_and_newest
def test_a_bite_trips_and_one_undo_takes_all_back(table, world, camp, server):
    put(camp, camp.near, 7, 4)
    bite = camp.fang["items"][0]["system"]
    save = {
        "_id": id_for("save"),
        "type": "save",
        "sort": 1,
        "save": {"ability": ["str"], "dc": {"formula": "11"}},
        "effects": [{"_id": id_for("tripped")}],
    }
    camp.fang["items"][0]["effects"] = [
        {"_id": id_for("tripped"), "name": "Tripped", "statuses": ["prone"], "transfer": False}
    ]
    bite["activities"][id_for("save")], bite["description"] = save, {"value": TRIPS}
    gm = sit_down_alone(table, server)
    bind_fang(gm, camp)
    world.dice(d20=[15, 9], d6=1)
    rampage(gm, camp)
    gm.wait("near.actor.statuses.has('prone')", near=camp.near)
    wait_for_rulings(gm)
    button(card(gm, "10 against DC 11"), "Undo").click()
    wait_for_hp(gm, camp.near, 12)
    gm.wait("!near.actor.statuses.has('prone')", near=camp.near)


def test_a_player_rolls_their_own_dice_once_and_turns_a_hit_with_a_reaction(table, world, camp, server):
    put(camp, camp.mira_token, 5, 4)
    ward = creatures.concentration_spell("Ward")
    ward["system"] |= {"activation": {"type": "reaction"}, "prepared": 1, "properties": []}
    unprepared = creatures.concentration_spell("Rebuke")
    unprepared["system"]["activation"] = {"type": "reaction"}
    camp.mira["items"] += [ward, unprepared]
    gm, ana = sit_down(table, camp, server)
    wait_until_live(table.join(camp.ana))
    bind_fang(gm, camp, ferocity=8)
    world.dice(d4=2, d20=[1, 9])
    begin_combat(gm, camp)
    button(window(ana, "Calm"), "Roll").click()
    expect(window(ana, "Your Choice")).to_contain_text("hits Mira, who could use: Ward.")
    button(window(ana, "Your Choice"), "React").click()
    expect(window(ana, "Your Choice")).to_contain_text("Use Mira's reaction")
    look(ana, "attack-reaction")
    ana.eval("mira.update({ 'system.attributes.ac': { calc: 'flat', flat: 18 } })", mira=camp.mira)
    expect(card(ana, "now it misses")).to_be_visible()
    wait_for_ferocity(gm, camp, 0)
    assert gm.eval("mira.system.attributes.hp.value", mira=camp.mira) == 44
    assert (faces(world), gm.eval(ROLLERS)) == ([4, 20, 20], ["Ana"] * 3)
    assert gm.eval("game.messages.filter((message) => message.rolls.length).length") == 1


def test_the_gm_rolls_for_a_tab_that_does_not_and_silence_takes_the_hit(table, world, camp, server):
    put(camp, camp.mira_token, 5, 4)
    parry = creatures.feat("Parry")
    parry["system"]["activities"][id_for("utility")]["activation"] = {"type": "reaction"}
    camp.mira["items"].append(parry)
    gm = sit_down_alone(table, server)
    table.join(camp.ana, module=False)
    set_house_rules(gm, reaction_seconds=1)
    bind_fang(gm, camp)
    world.dice(d20=15, d6=1)
    rampage(gm, camp)
    gm.wait(f"{CLIENT}.questions()[0]?.body.purpose === 'react'")
    gm.wait(f"!{CLIENT}.questions().length")
    wait_for_hp(gm, camp.mira, 40)
    assert faces(world) == [20, 6] and "Ana" not in gm.eval(ROLLERS)


def test_the_gm_lets_an_npcs_beast_loose_and_its_die_is_whispered(table, world, camp, server):
    put(camp, camp.near, 7, 4)
    camp.mira = world.actor(creatures.goblin(), name="Keeper")
    camp.combat = world.combat(camp.scene.token(camp.mira, 3, 5, actorLink=True))
    gm = sit_down_alone(table, server)
    bind_fang(gm, camp, ferocity=8)
    world.dice(d4=2, d20=2)
    begin_combat(gm, camp)
    button(window(gm, "Calm"), "Let it loose").click()
    wait_for_ferocity(gm, camp, 0)
    assert faces(world) == [4, 20]
    assert gm.eval("game.messages.find((message) => message.rolls.length).whisper.length") == 1


def test_a_player_makes_the_attack_from_the_sheet(table, world, camp, server):
    put(camp, camp.near, 7, 5)
    gm, ana = sit_down(table, camp, server)
    set_house_rules(gm, players_attack=True)
    bind_fang(gm, camp, ferocity=10)
    rampage(gm, camp)
    expect(window(ana, "Your Choice")).to_contain_text("a hit adds 5 damage")
    assert ana.eval("[...game.user.targets].map(({ id }) => id)") == [camp.near.id]
    look(ana, "attack-own")
    window(ana, "Your Choice").locator("[data-action=close]").dispatch_event("click")
    world.dice(d20=[15, 15], d6=[1, 1])
    totals = []
    for _ in range(2):
        attack(ana, camp.fang, "Bite", camp.near)
        totals.append(
            ana.eval(
                "game.messages.contents.findLast((it) => it.rolls.length).rolls.map((roll) => roll.total)"
            )
        )
        wait_for_ferocity(gm, camp, 0)
    assert totals == [[4, 5], [4]]
