"""Light as the module reads it, and the GM's word on a hiding creature."""

from playwright.sync_api import expect

from tests.browser.playing import put
from tests.browser.rows import unfolded
from tests.browser.screens import (
    begin_combat,
    bind_fang,
    button,
    card,
    look,
    open_panel,
    sit_down,
    stored,
    wait_until_gone,
)
from tests.browser.scripted import every_target
from tests.browser.test_facts import bind, by_name


@every_target
def test_a_lamp_a_torch_and_nightfall_each_cost_no_reload(table, world, camp, scripted):
    lamp = camp.scene.light(2, 2, {"dim": 20, "bright": 10, "angle": 90}, rotation=45)
    shade = {"type": "adjustDarknessLevel", "system": {"mode": 2, "modifier": 0.5}}
    camp.scene.region((1, 1), (3, 3), shade)
    camp.mira_token["light"] = {"bright": 20, "dim": 40}
    camp.fang["system"]["attributes"]["senses"] = {"darkvision": 60}
    elsewhere = world.scene(name="Elsewhere")
    gm = scripted.lead(table)
    gm.eval("scene.view()", scene=elsewhere)
    facts = bind(scripted, (camp.fang, camp.mira))
    scene = scripted.next("scene-sent")["scene"]
    assert [[it["glow"][key] for key in ("radius", "angle", "rotation")] for it in scene["lights"]] == [
        [20, 90, 45]
    ]
    assert scene["ambience"] == {"token_vision": True, "darkness": 0, "global_light": [0, 1]}
    assert (scene["regions"][0]["shades"], scene["walls"][0]["light"]) == ([["darken", 0.5]], 20)
    assert [token["light"]["radius"] for token in facts["tokens"] if token["light"]] == [40]
    assert by_name(facts)[camp.fang["name"]]["senses"]["darkvision"] == 60

    def change(script, where):
        gm.eval(f"{script}.then(() => null)", scene=camp.scene, mira=camp.mira_token, lamp=lamp)
        return scripted.next("scene-changed", where=lambda frame: where(frame["change"]))["change"]

    gm.eval("mira.update({ x: mira.x + 100 }).then(() => null)", mira=camp.mira_token)
    first = change("lamp.update({ hidden: true })", lambda _: True)
    assert [light["hidden"] for light in first["lights"]] == [True]
    night = change("scene.update({ 'environment.darknessLevel': 1 })", lambda it: it["ambience"])
    assert (night["ambience"]["darkness"], night["lights"], night["walls"]) == (1, [], [])
    dropped = "scene.createEmbeddedDocuments('Token', [{ name: 'Torch', x: 500, y: 500, light: { dim: 5 } }])"
    torch = change(dropped, lambda it: any(light["width"] for light in it["lights"]))
    assert [(it["x"], it["y"], it["width"]) for it in torch["lights"]] == [(550, 550, 100)]
    assert change("lamp.delete()", lambda it: it["removed"])["removed"] == [lamp.id]
    assert len(scripted.heard("scene-changed")) == 4
    assert len(scripted.heard("scene-sent")) == 1


@every_target
def test_the_ranges_of_vision_5e_are_sent_only_while_it_is_on(table, camp, scripted):
    camp.fang_token["sight"] = {"enabled": True}
    gm = scripted.lead(table)
    gm.run(
        """const modes = { basicSight: { enabled: true, range: 30 }, seeAll: { enabled: false, range: 9 } };
        const listed = Object.entries(modes).map(([id, mode]) => ({ id, ...mode }));
        await token.update({ detectionModes: Array.isArray(token.detectionModes) ? listed : modes });""",
        token=camp.fang_token,
    )
    assert not any(token["senses"] for token in bind(scripted, (camp.fang, camp.mira))["tokens"])
    gm.run("game.modules.set('vision-5e', { id: 'vision-5e', active: true });")
    sent = [token["senses"] for token in scripted.facts()["tokens"] if token["senses"]]
    assert [(senses["darkvision"], senses["truesight"]) for senses in sent] == [(30, 0)]


def test_the_gm_alone_reads_of_a_hidden_foe_and_rules_that_it_is_sensed(table, camp, server):
    put(camp, camp.near, 7, 4)
    camp.near["hidden"] = True
    gm, ana = sit_down(table, camp, server)
    bind_fang(gm, camp)
    begin_combat(gm, camp)
    turn = card(gm, "close enough to matter")
    button(turn, "Fang senses Goblin").click()
    expect(card(gm, "By your ruling")).to_be_visible()
    assert stored(gm, "sensing")["senses"] is True
    expect(card(ana, "Ferocity")).not_to_contain_text("Goblin")
    panel = unfolded(open_panel(gm), "Fang")
    look(gm, "sense-ruling")
    button(panel, "Lift the ruling on Goblin").click()
    wait_until_gone(gm, "sensing")
