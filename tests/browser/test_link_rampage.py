"""The shipped module and the real server, with each kind of creature once."""

from tests.browser.harness.creatures import id_for
from tests.browser.harness.permissions import GAMEMASTER
from tests.browser.screens import submit, wait_for_summon
from tests.browser.scripted import CLIENT, every_target, wait_for_state

FEROCITY = f"{CLIENT}.ferocityOf(fang)"
SETTLED = f"game.messages.contents.map({CLIENT}.cardOf).every((card) => !card || card.state === 'done')"
ROLL = f"{CLIENT}.decide(id, {{ type: 'roll' }})"


@every_target
def test_a_wolf_rampages_around_a_fence_once_with_two_gms_at_the_table(table, world, camp, server):
    camp.mira_token["x"], camp.mira_token["y"] = camp.scene.pixels(0, 4)
    camp.door["ds"] = 1
    camp.scene.source["walls"][0]["sight"] = 0
    second_gm = world.user("Co-GM", role=GAMEMASTER)
    gm = table.join(server=server)
    wait_for_state(gm, "leading")
    table.join(second_gm, server=server)
    ana = table.join(camp.ana)
    design = {"type": "wild-design", "companion": camp.fang.uuid, "caregiver": camp.mira.uuid}
    design["attack"] = f"{id_for('Bite')}.{id_for('attack')}"
    submit(gm, {"type": "propose", "design": design})
    gm.wait(f"{CLIENT}.panelView().creatures.length")
    intent = {"type": "override-ferocity", "companion": camp.fang.uuid, "value": 8}
    submit(gm, intent)
    gm.wait(f"{FEROCITY} === 8", fang=camp.fang)

    world.dice(d4=2, d20=[2, 15], d6=1)
    gm.eval("combat.startCombat()", combat=camp.combat)
    question = ana.wait(f"{CLIENT}.questions()[0]")
    assert question["body"]["dc"] == 5 + 10
    ana.eval(ROLL, id=question["id"])
    gm.wait(f"!{FEROCITY} && {SETTLED}", fang=camp.fang)

    assert gm.eval("near.actor.system.attributes.hp.value", near=camp.near) == 12 - (1 + 3) - 10 // 2
    assert gm.eval("token._source.x", token=camp.fang_token) >= camp.scene.pixels(8, 0)[0]
    assert world.rolled == [(4, 2), (20, 2), (20, 15), (6, 1)]
    gm.screenshot(f"rampage-{world.target}")


def test_a_summon_is_cast_and_lost_with_concentration(table, world, camp, server):
    gm, ana = table.join(server=server), table.join(camp.ana)
    wait_for_state(gm, "leading")
    design = {"type": "summon-design", "id": id_for("wisp"), "spell": id_for("call"), "name": "Wisp"}
    submit(gm, {"type": "propose", "design": design | {"caster": camp.mira.uuid}})
    ana.wait(f"{CLIENT}.panelView().creatures.length")
    world.dice(d8=5, d20=1)
    ana.run("mira.items.getName('Wisp').use({}, { configure: false });", mira=camp.mira)
    ana.place(3, 5)
    wait_for_summon(gm)
    assert gm.eval("[mira.system.spells.spell1.value, mira.effects.size]", mira=camp.mira) == [3, 1]
    gm.eval("canvas.scene.tokens.getName('Wisp').actor.applyDamage(6)")
    ana.eval(ROLL, id=ana.wait(f"{CLIENT}.questions()[0]")["id"])
    gm.wait("!canvas.scene.tokens.getName('Wisp') && !mira.effects.size", mira=camp.mira)
    assert gm.eval("mira.system.attributes.hp.value", mira=camp.mira) == 44 - 6


def test_a_commanded_companion_is_built_brought_in_and_attacks(table, world, camp, server):
    camp.near["x"], camp.near["y"] = camp.scene.pixels(3, 8)
    gm, ana = table.join(server=server), table.join(camp.ana)
    wait_for_state(gm, "leading")
    rook = f"Actor.{id_for('Rook')}"
    peck = {"id": id_for("Peck"), "name": "Peck", "kind": "attack", "formula": "1d6"}
    design = {"type": "commanded-design", "companion": rook, "name": "Rook", "abilities": [peck]}
    submit(gm, {"type": "propose", "design": design | {"handler": camp.mira.uuid}})
    ana.wait(f"{CLIENT}.panelView().creatures.length")
    submit(ana, {"type": "bring-in", "companion": rook})
    gm.wait(f"canvas.scene.tokens.getName('Rook') && {SETTLED}")
    world.dice(d20=18, d6=5)
    place = dict(zip("xy", camp.scene.pixels(3, 7), strict=True))
    command = {"type": "direct", "companion": rook, "place": place, "ability": peck["id"]}
    submit(ana, command | {"target": camp.near.actor_uuid})
    gm.wait("near.actor.system.attributes.hp.value === 12 - 5", near=camp.near)
    assert gm.eval("game.actors.getName('Rook').system.attributes.hp.max") == 44 + 3
