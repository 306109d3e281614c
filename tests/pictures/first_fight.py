"""The fight of docs/first-fight.md, played by clicking, with a picture at each step."""

from playwright.sync_api import expect

from tests.browser import gallery
from tests.browser.harness import creatures
from tests.browser.playing import track, wait_for_rulings
from tests.browser.screens import CLIENT, button, open_panel, submit, wait_until_live, window
from tests.pictures.dressing import dress, serve_portraits, shoot

COLUMNS, ROWS = 12, 9
SCREEN = {"width": 1280, "height": 725}
BEAR, DRAKE, FLAME = "Old Bramble", "Cinder", "Marsh Lantern"

#: Stops what floats up from a token halfway, so that the picture does not depend on its timing.
FREEZE = """new MutationObserver(([{ addedNodes: [text] }]) => {
    for (const animation of text?.getAnimations() ?? []) {
      Object.assign(animation, { currentTime: 1100 }).pause();
    }
}).observe(document.getElementById("scrolling-text"), { childList: true });"""
THAW = "for (const animation of document.getAnimations()) animation.finish();"


def _pictured(source, name):
    img = f"systems/dnd5e/tokens/{name}.webp"
    return source | {
        "name": name,
        "img": img,
        "prototypeToken": source["prototypeToken"] | {"texture": {"src": img}},
    }


class FirstFight:
    def __init__(self, table, server, folder):
        self.world, self.folder = table.world, folder
        world = self.world
        gallery.stock_compendiums(world)
        player = world.user("Ana")
        self.mira = world.actor(_pictured(creatures.ranger(), "Mira"), owner=player)
        odo = world.actor(_pictured(creatures.caster(), "Odo"), owner=player)
        sable = world.actor(_pictured(creatures.ranger(), "Sable"), owner=player)
        goblin = world.actor(_pictured(creatures.goblin(), "Goblin"))
        scene = world.scene(COLUMNS, ROWS)
        scene.wall((6, -3), (6, 5), sight=0, sound=0, light=0)
        party = [scene.token(*it) for it in ((self.mira, 2, 3), (odo, 1, 5), (sable, 4, 7))]
        self.goblins = [scene.token(goblin, *at) for at in ((7, 2), (10, 7), (9, 6))]
        world.combat(*party, self.goblins[0])
        self.gm, self.player = table.join(server=server), table.join(player)
        for client in (self.gm, self.player):
            serve_portraits(client.page.context)
            client.page.set_viewport_size(SCREEN)
            client.reload()
            dress(client, COLUMNS, ROWS)
            client.run(FREEZE)
            wait_until_live(client)

    def play(self):
        self.pick_creatures()
        self.gain_and_spend()
        self.summon()
        self.command()
        self.rampage()

    def shoot(self, client, name, clip=None):
        wait_until_live(client)
        shoot(client, self.folder / f"{name}.png", clip)

    def settle(self):
        wait_for_rulings(self.gm)
        self.thaw()

    def view_of(self, name):
        return self.gm.wait(f"{CLIENT}.panelView().creatures.find((it) => it.name === name)", name=name)

    def set_ferocity(self, value):
        submit(
            self.gm, {"type": "override-ferocity", "companion": self.view_of(BEAR)["actor"], "value": value}
        )
        self.wait_for_ferocity(value)

    def wait_for_ferocity(self, value):
        self.player.wait(f"{CLIENT}.panelView().creatures.some((it) => it.ferocity === wanted)", wanted=value)

    def clear_chat(self):
        self.settle()
        self.gm.run("for (const message of game.messages.contents) await message.delete();")

    def close_panel(self, client):
        client.page.locator("#wildbond-panel [data-action=close]").click()

    def pick_creatures(self):
        panel = open_panel(self.gm)
        for creature, character in ((BEAR, "Mira"), (FLAME, "Odo"), (DRAKE, "Sable")):
            button(panel, "Ready-made creatures…").click()
            shelves = self.gm.page.locator("#wildbond-gallery")
            if creature == BEAR:
                gallery.choose(shelves, creature, character)
                self.gm.page.mouse.move(0, 0)
                self.shoot(self.gm, "gallery", shelves)
            gallery.pick(self.gm, creature, character)
            self.view_of(creature)
        self.close_panel(self.gm)
        self.gm.run(
            """const { sceneX, sceneY } = canvas.dimensions;
            await fromUuidSync(token).update({ x: sceneX + 500, y: sceneY + 200 }, { animate: false });""",
            token=self.view_of(BEAR)["token"],
        )
        self.set_ferocity(3)
        self.clear_chat()

    def gain_and_spend(self):
        self.world.dice(d4=4)
        track(self.gm, "Begin Combat")
        self.wait_for_ferocity(7)
        wait_for_rulings(self.player)
        self.shoot(self.player, "gain")
        self.settle()
        self.player.click_space(5, 2, button="right")
        expect(self.player.page.locator(".wildbond-hud .wildbond-actions")).to_be_visible()
        self.player.page.mouse.move(0, 0)
        self.shoot(self.player, "spend", {"x": 200, "y": 110, "width": 540, "height": 360})
        self.player.click_space(11, 4)

    def summon(self):
        track(self.gm, "Next Turn")
        self.world.dice(d8=4)
        button(open_panel(self.player), "Cast it").click()
        button(self.player.page, "Cast Spell").click()
        self.close_panel(self.player)
        self.player.place(2, 7)
        expect(self.player.page.locator("#board")).to_contain_text("4 rounds")
        self.settle()

    def command(self):
        track(self.gm, "Next Turn")
        button(self.player.page.locator("#combat"), "Bring in Action").click()
        self.player.place(5, 7)
        expect(button(self.player.page.locator("#combat"), "Command Bonus action")).to_be_visible()
        self.settle()
        panel = open_panel(self.gm)
        self.gm.page.mouse.move(0, 0)
        self.shoot(self.gm, "panel", panel)
        self.close_panel(self.gm)
        button(self.player.page.locator("#combat"), "Ember Breath 1 of 1 left").click()
        aiming = window(self.player, f"Command {DRAKE}")
        expect(aiming).to_be_visible()
        aiming.evaluate("(it) => foundry.applications.instances.get(it.id).setPosition({ left: 4, top: 4 })")
        self.player.hover(self.goblins[1])
        expect(aiming).to_contain_text("In the area")
        self.shoot(self.player, "command")
        aiming.locator("[data-action=close]").click()

    def rampage(self):
        track(self.gm, "Next Turn")
        self.clear_chat()
        self.world.dice(d4=4, d20=[3, 16], d6=1)
        track(self.gm, "Next Turn")
        asked = window(self.player, "Calm Your Companion")
        expect(asked).to_be_visible()
        self.shoot(self.player, "calm", asked)
        self.thaw()
        button(asked, "Roll").click()
        self.wait_for_ferocity(0)
        wait_for_rulings(self.gm)
        self.shoot(self.gm, "rampage")

    def thaw(self):
        for client in (self.gm, self.player):
            client.run(THAW)
