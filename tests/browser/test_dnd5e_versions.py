"""Where dnd5e 6 does another thing than 5 with the same call."""

from playwright.sync_api import expect

from tests.browser.playing import wait_for_rulings
from tests.browser.screens import begin_combat, bind_fang, sit_down_alone
from tests.browser.scripted import every_target

LEVELS = "mira.effects.map(({ system }) => system.level ?? 1)"


@every_target
def test_exhaustion_is_given_once_and_taken_away(table, camp, scripted):
    gm = scripted.lead(table)
    for active, levels in [(False, []), (True, [1]), (True, [1]), (False, [])]:
        command = {"type": "set-status", "actor": camp.mira.uuid, "status": "exhaustion", "active": active}
        assert scripted.do(command)["answer"] == {"type": "done"}
        assert gm.eval(LEVELS, mira=camp.mira) == levels


@every_target
def test_the_chat_menu_offers_none_of_our_rolls_as_damage(table, world, camp, server):
    world.dice(d4=4, d20=19)
    camp.fang_token["x"], camp.fang_token["y"] = camp.scene.pixels(10, 4)
    gm = sit_down_alone(table, server)
    bind_fang(gm, camp, ferocity=9)
    begin_combat(gm, camp)
    gm.wait("near.actor.system.attributes.hp.value < 12", near=camp.near)
    wait_for_rulings(gm)
    gm.run("near.object.control(); await (await new Roll('1d6').evaluate()).toMessage();", near=camp.near)
    ours, plain = gm.eval("game.messages.filter((it) => it.isRoll).map(({ id }) => id)")
    assert gm.eval("game.messages.get(id).rolls.length", id=ours) >= 3
    for message, offers in [(ours, 0), (plain, 1)]:
        gm.page.locator(f"[data-message-id='{message}'] .message-sender").click(button="right")
        expect(gm.page.locator("#context-menu")).to_contain_text("Pop Out")
        expect(gm.page.get_by_text("Apply Damage")).to_have_count(offers)
