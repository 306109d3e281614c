"""G5: the dice of a ruling that only the GM may read are the GM's alone."""

from playwright.sync_api import expect

from tests.browser.harness.creatures import id_for
from tests.browser.scripted import RULING, every_target

PROMPT = {"key": "Roll.Rolling"}


@every_target
def test_g5_a_secret_rulings_dice_are_the_gms_alone(table, camp, scripted):
    gm, ana = scripted.lead(table), table.join(camp.ana)
    card = {"id": RULING, "root": RULING, "title": PROMPT, "state": "open", "private": True}
    scripted.send({"type": "show-card", "card": card})
    bite = {"actor": camp.fang.uuid, "activity": id_for("Bite")}
    for roll in (
        {"type": "roll-dice", "purpose": "ferocity", "actor": camp.fang.uuid, "formula": "1d4"},
        bite | {"type": "roll-attack", "target": camp.near.actor_uuid},
        bite | {"type": "roll-damage", "purpose": "damage"},
        {"type": "roll-save", "actor": camp.near.actor_uuid, "prompt": PROMPT, "ability": "str", "dc": 11},
    ):
        assert scripted.do(roll)["answer"]["type"] == "rolled"
    assert gm.eval("game.messages.map(({ rolls }) => rolls.length)") == [4]
    expect(gm.page.locator(".chat-message:visible")).to_have_count(1)
    ana.wait("game.messages.size === size", size=gm.eval("game.messages.size"))
    assert ana.eval("game.messages.filter((message) => message.isContentVisible).length") == 0
    expect(ana.page.locator(".chat-message:visible")).to_have_count(0)


def test_g5_a_secret_card_that_the_gm_deletes_comes_back_secret(table, camp, scripted):
    gm, ana = scripted.lead(table), table.join(camp.ana)
    card = {"id": RULING, "root": RULING, "title": PROMPT, "state": "open", "private": True}
    scripted.send({"type": "show-card", "card": card})
    gm.wait("game.messages.size")
    gm.run("await game.messages.contents[0].delete();")
    scripted.do({"type": "roll-dice", "purpose": "ferocity", "actor": camp.fang.uuid, "formula": "1d4"})
    ana.wait("game.messages.some(({ rolls }) => rolls.length)")
    assert ana.eval("game.messages.map((message) => message.isContentVisible)") == [False]
