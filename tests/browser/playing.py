"""What people do at the table in the long stories, by clicking wherever the stand-in has a button."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness.world import TARGETS
from tests.browser.screens import CLIENT, button, window

HP = "system.attributes.hp.value"
CARDS = f"game.messages.contents.map({CLIENT}.cardOf).filter(Boolean)"
THROWS = "(await import('/modules/wildbond/scripts/foundry/cards.mjs')).throwsOn"
ROLLERS = f"game.messages.contents.flatMap({THROWS}).map(({{ user }}) => game.users.get(user).name)"
ACTOR = "(typeof it === 'string' ? fromUuidSync(it) : it.documentName === 'Token' ? it.actor : it)"
ATTACK = f"{ACTOR}.items.getName(weapon).system.activities.getByType('attack')[0]"
oldest_and_newest = pytest.mark.parametrize("target", [TARGETS[0], TARGETS[-1]])


def wait_for_rulings(client):
    """Until no card is still under way."""
    client.wait(f"{CARDS}.every((card) => card.state !== 'open')")


def track(gm, control):
    """Presses one of the tracker's buttons, and waits until the tracker has moved."""
    now = "String([game.combat?.round, game.combat?.turn])"
    before = gm.eval(now)
    button(gm.page.locator("#combat"), control).click()
    if control == "End Combat":
        button(gm.page, "Yes").click()
    gm.wait(f"{now} !== before", before=before)


def roll_when_asked(client, title, words):
    asked = window(client, title).filter(has_text=words)
    button(asked, "Roll").click()
    expect(asked).to_have_count(0)


def press_on_sheet(client, actor, name):
    sheet = client.open_sheet(actor)
    button(sheet, name).click()
    sheet.locator("[data-action=close]").dispatch_event("click")
    expect(sheet).to_have_count(0)


def cast(client, caster, spell, place=None):
    press_on_sheet(client, caster, spell)
    button(client.page, "Cast Spell").click()
    if place:
        client.place(*place)


def roll_as_offered(client):
    """Takes the default of dnd5e's roll dialog."""
    dialog = client.page.locator(".roll-configuration")
    dialog.locator("button[autofocus]").click()
    expect(dialog).to_have_count(0)


def attack(client, attacker, weapon, target):
    """An ordinary attack from the sheet, and its damage roll."""
    client.target(target)
    press_on_sheet(client, attacker, weapon)
    rolls = "game.messages.filter((message) => message.rolls.length).length"
    before = client.eval(rolls)
    roll_as_offered(client)
    client.wait(f"{rolls} > before", before=before)
    client.eval(f"{ATTACK}.rollDamage({{}}, {{ configure: false }})", it=attacker, weapon=weapon)


def apply_last_roll(gm):
    gm.eval("null")
    gm.page.locator(".apply-damage").last.click()


def wait_for_hp(client, holder, value):
    """`holder` is an actor, a token, or an actor's UUID."""
    client.wait(f"{ACTOR}.{HP} === wanted", it=holder, wanted=value)


def square_of(client, name):
    """The column and row of the token with this name on the active scene, or None."""
    return client.run(
        """const token = game.scenes.active.tokens.getName(name)?._source;
        const { sceneX, sceneY, size } = game.scenes.active.dimensions;
        return token && [(token.x - sceneX) / size, (token.y - sceneY) / size];""",
        name=name,
    )


def tokens_named(name):
    return f"game.scenes.active.tokens.filter((token) => token.name === {name!r}).length"


def put(camp, token, column, row):
    """Before anyone joins."""
    token["x"], token["y"] = camp.scene.pixels(column, row)


def fence_in(camp):
    """Fang can see the near goblin, and Mira is farther off. The way there is 30 ft, or 20 by the gate."""
    camp.scene.wall((8, 7), (8, 10))
    for wall in camp.scene.source["walls"]:
        wall["sight"] = wall["sound"] = 0
    put(camp, camp.mira_token, 1, 4)
