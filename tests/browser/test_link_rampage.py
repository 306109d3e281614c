"""The shipped module and the real server, from binding a wolf to its bite."""

from tests.browser.harness.creatures import id_for
from tests.browser.harness.permissions import GAMEMASTER
from tests.browser.scripted import CLIENT, every_target, wait_for_state

FEROCITY = f"{CLIENT}.ferocityOf(fang)"
CARDS = f"game.messages.contents.map({CLIENT}.cardOf).filter(Boolean)"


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
    gm.eval(f"{CLIENT}.submit({{ type: 'propose', design }})", design=design)
    gm.wait(f"{CLIENT}.outlook().creatures.length")
    intent = {"type": "override-ferocity", "companion": camp.fang.uuid, "value": 8}
    gm.eval(f"{CLIENT}.submit(intent)", intent=intent)
    gm.wait(f"{FEROCITY} === 8", fang=camp.fang)

    world.dice(d4=2, d20=[2, 15], d6=1)
    gm.eval("combat.startCombat()", combat=camp.combat)
    question = ana.wait(f"{CLIENT}.questions()[0]")
    assert question["body"]["dc"] == 5 + 10
    ana.eval(f"{CLIENT}.decide(id, {{ type: 'roll' }})", id=question["id"])
    gm.wait(f"!{FEROCITY} && {CARDS}.every((card) => card.state === 'done')", fang=camp.fang)

    assert gm.eval("near.actor.system.attributes.hp.value", near=camp.near) == 12 - (1 + 3) - 10 // 2
    assert gm.eval("token._source.x", token=camp.fang_token) >= camp.scene.pixels(8, 0)[0]
    assert world.rolled == [(4, 2), (20, 2), (20, 15), (6, 1)]
    gm.screenshot(f"rampage-{world.target}")
