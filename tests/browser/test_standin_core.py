"""The stand-in has the traps of Foundry's core. The module is not loaded here."""

import pytest
from playwright.sync_api import Error, expect

from tests.browser.harness.hooks import heard, listen
from tests.browser.harness.world import TARGETS

pytestmark = pytest.mark.parametrize("target", TARGETS[::2])


def test_only_the_turn_change_reaches_every_client_and_it_fires_on_rewinds_and_reorders(table, camp):
    gm, ana = table.join(module=False), table.join(camp.ana, module=False)
    for client in (gm, ana):
        listen(client, "combatStart", "combatTurn", "combatRound", "combatTurnChange")
    gm.page.get_by_text("Begin Combat").click()
    ana.page.get_by_text("End Turn").click()
    gm.wait("game.combat.turn === 1")
    gm.eval("game.combat.previousTurn()")
    gm.eval("game.combat.setInitiative(id, 30)", id=camp.far.id)
    change = "combatTurnChange"
    assert heard(gm) == ["combatStart", change, change, "combatTurn", change, change]
    assert heard(ana) == [change, "combatTurn", change, change, change]
    assert ana.reload().eval("[game.combat.turn, game.combat.combatant.name]") == [1, "Mira"]


def test_two_tabs_are_both_the_active_gm_and_the_socket_names_the_sender(table, camp):
    tabs, ana = [table.join(module=False), table.join(module=False)], table.join(camp.ana, module=False)
    assert [tab.eval("game.user.isActiveGM") for tab in tabs] == [True, True]
    tabs[0].run("game.socket.on('module.wildbond', (...got) => (globalThis.got = got));")
    ana.run("game.socket.emit('module.wildbond', { marks: new Set([1]) });")
    assert tabs[0].wait("globalThis.got") == [{"marks": {}}, camp.ana.id]
    for tab in tabs:
        tab.close()
    ana.wait("game.users.activeGM === null")


def test_writes_are_asynchronous_checked_and_kept(table, camp):
    ana = table.join(camp.ana, module=False)
    assert (
        ana.run(
            "const write = mira.update({ name: 'Mi' }); const n = mira.name; await write; return n;",
            mira=camp.mira,
        )
        == "Mira"
    )
    for write in (
        "near.actor.applyDamage(1)",
        "near.delete()",
        "game.settings.set('dnd5e', 'allowRests', false)",
    ):
        with pytest.raises(Error, match="lacks permission"):
            ana.eval(write, near=camp.near)
    ana.eval(
        "mira.setFlag('world', 'a', { 'b.c': 1, d: 2 }).then(() => mira.unsetFlag('world', 'a.d'))",
        mira=camp.mira,
    )
    assert ana.reload().eval("[mira.name, mira.flags.world]", mira=camp.mira) == [
        "Mi",
        {"a": {"b": {"c": 1}}},
    ]


def test_unlinked_tokens_share_an_actor_id_but_not_their_wounds_or_items(table, camp):
    gm = table.join(module=False)
    tokens = {"near": camp.near, "far": camp.far}
    gm.run("await near.actor.applyDamage(7); await near.actor.items.getName('Sling').delete();", **tokens)
    gm.eval("goblin.update({ 'system.attributes.hp.max': 13 })", goblin=camp.goblin)
    read = """[near, far].map(({ actor: a }) =>
        [a.id, a.uuid, a.system.attributes.hp.damage, a.items.size, [...a.statuses]])"""
    expected = [
        [camp.goblin.id, camp.near.actor_uuid, 8, 1, ["bloodied"]],
        [camp.goblin.id, camp.far.actor_uuid, 1, 2, []],
    ]
    assert gm.eval(read, **tokens) == expected
    assert gm.reload().eval(read, **tokens) == expected


def test_walls_and_creatures_cut_a_move_short_but_only_on_the_viewed_scene(table, world, camp):
    elsewhere = world.scene(name="Inn")
    gm = table.join(module=False)

    def column_after_moving(column):
        x, y = camp.scene.pixels(column, 4)
        return gm.run(
            "await t.move({ x, y }); return (t._source.x - 400) / 100;", t=camp.fang_token, x=x, y=y
        )

    assert [column_after_moving(11), column_after_moving(0)] == [7, 4]
    gm.eval("inn.view()", inn=elsewhere)
    assert gm.eval("[t.object, game.combat, t.actor.getActiveTokens()]", t=camp.fang_token) == [
        None,
        None,
        [],
    ]
    assert column_after_moving(11) == 11


def test_a_dragged_token_lags_behind_its_source_and_a_hook_can_refuse_the_move(table, camp):
    ana = table.join(camp.ana, module=False)
    ana.run("standin.animation.stalled = true;")
    ana.drag(camp.mira_token, 1, 4)
    assert ana.wait("t.x !== t._source.x && [t.x, t._source.x]", t=camp.mira_token) == [700, 500]
    ana.run("Hooks.on('preMoveToken', () => false);")
    assert ana.eval("[await t.move({ x: 600 }), t._source.x]", t=camp.mira_token) == [False, 500]


def test_whispers_reach_every_browser_and_inline_rolls_are_enriched(table, world, camp):
    gm, ana = table.join(module=False), table.join(camp.ana, module=False)
    gm.eval("ChatMessage.create({ content: 'a secret [[1d4]]', whisper: [game.userId] })")
    expect(gm.page.locator(".chat-message .inline-roll")).to_have_count(1)
    assert ana.eval("game.messages.map((m) => [m.content, m.visible])") == [["a secret [[1d4]]", False]]


def test_dice_are_scripted_and_formulas_are_validated(table, world):
    gm = table.join(module=False)
    world.dice(d6=[2, 5], d20=[4, 17])
    assert gm.eval("(await new Roll('2d6 * 2 - max(1, @a) + 2d20kh', { a: 3 }).evaluate()).total") == 28
    formulas = ["1d4 + @mod", "(2d6)[fire]", "1d4 +", "wolf", "2 3", "(1"]
    assert gm.eval("all.map((f) => Roll.validate(f))", all=formulas) == [
        True,
        True,
        False,
        False,
        False,
        False,
    ]


def test_each_hex_has_six_neighbours_and_holds_its_own_centre(table, world):
    for grid in (2, 3, 4, 5):
        world.scene(grid=grid)
    found = table.join(module=False).eval("""game.scenes.map(({ grid }) => grid
        .getAdjacentOffsets({ i: 3, j: 4 })
        .map((offset) => grid.getCenterPoint(grid.getOffset(grid.getCenterPoint(offset))))
        .map((centre) => [centre, grid.getCenterPoint({ i: 3, j: 4 })])
        .map(([a, b]) => Math.hypot(a.x - b.x, a.y - b.y)))""")
    assert found == [pytest.approx([100] * 6)] * 4


def test_what_is_not_modelled_throws_and_what_is_absent_reads_undefined(table, camp, target):
    gm = table.join(module=False, without=["Actor.prototype.applyDamage"])
    for expression in ("game.journal", "mira.rollToolCheck", "mira.system.attributes.hp.current"):
        with pytest.raises(Error, match="does not model"):
            gm.eval(expression, mira=camp.mira)
    assert len(table.errors) == 3
    table.expect_error("does not model")
    assert gm.eval("[typeof mira.applyDamage, typeof crypto.randomUUID]", mira=camp.mira) == ["undefined"] * 2
    moved = "[scene.levels, mira.system.attributes.senses.ranges, mira.system.attributes.movement.speeds]"
    assert gm.eval(f"{moved}.map(Boolean)", scene=camp.scene, mira=camp.mira) == [target == "v14-6"] * 3


def test_the_settings_window_saves_and_a_scene_sheet_writes_its_fields(table, camp):
    gm = table.join(module=False)
    gm.run("game.settings.register('world', 'wait', { config: true, type: Number, name: 'Wait' });")
    gm.page.get_by_label("Game Settings").click()
    gm.page.get_by_label("Wait").fill("12")
    gm.page.get_by_text("Save Changes").click()
    gm.wait("game.settings.get('world', 'wait') === 12 && !document.getElementById('settings-config')")
    gm.open_sheet(camp.scene).get_by_label("Units").fill("m")
    gm.page.get_by_text("Save Changes").click()
    gm.wait("canvas.grid.units === 'm'")


def test_client_settings_belong_to_one_user_and_one_test(table, camp):
    gm, ana = table.join(module=False, settings={"world.secret": "s"}), table.join(camp.ana, module=False)
    assert [gm.reload().eval("localStorage.length"), ana.eval("localStorage.length")] == [1, 0]
    ana.run("localStorage.left = 'for the next test';")
