"""The tracker, the token HUD, the panel, the Command window and the macro API."""

from playwright.sync_api import expect

from tests.browser.harness.creatures import id_for
from tests.browser.rows import unfolded
from tests.browser.screens import (
    DRAWINGS,
    STEED,
    SUMMON_ID,
    begin_combat,
    bind_fang,
    button,
    card,
    cast_wisp,
    look,
    make_ash,
    make_wisp,
    open_hub,
    open_panel,
    sit_down,
    stored,
    submit,
    tracker_row,
    wait_for_ferocity,
    wait_until_gone,
    window,
)

API = "game.modules.get('wildbond').api"


def test_the_gm_types_ferocity_in_the_tracker_even_as_it_redraws(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    bind_fang(gm, camp, 8)
    field = tracker_row(gm, camp.mira_token).get_by_label("Fang's Ferocity")
    expect(field).to_have_value("8")
    field.click()
    field.select_text()
    gm.page.keyboard.type("1")
    gm.eval("void await ui.combat.render()")
    gm.page.keyboard.type("4")
    gm.page.keyboard.press("Enter")

    expect(tracker_row(ana, camp.mira_token)).to_contain_text("Fang: Ferocity 14")
    expect(card(gm, "Ferocity 8 → 14")).to_be_visible()
    expect(field).to_have_value("14")
    expect(ana.page.get_by_label("Fang's Ferocity")).to_have_count(0)
    field.fill("3")
    field.blur()
    wait_for_ferocity(ana, camp, 3)


def test_the_token_hud_has_the_common_overrides_for_the_gm_alone(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    bind_fang(gm, camp, 2)
    hud = gm.open_hud(camp.fang_token)
    button(hud, "Set Ferocity").click()
    look(gm, "hud")
    gm.page.keyboard.type("6")
    gm.page.keyboard.press("Enter")
    wait_for_ferocity(ana, camp, 6)

    hud = ana.open_hud(camp.fang_token)
    expect(hud.get_by_label("Companions and summons")).to_be_visible()
    expect(hud.locator(".wildbond-hud button")).to_have_count(0)


def test_the_panel_shows_each_user_their_own_and_the_forecast_draws_its_route(table, world, camp, server):
    ben = world.user("Ben")
    gm, ana = sit_down(table, camp, server)
    bind_fang(gm, camp, 8)
    make_wisp(gm, camp)
    make_ash(gm, camp)
    world.dice(d8=4)
    cast_wisp(ana)
    panel, anas = open_panel(gm), open_panel(ana)
    expect(anas.get_by_role("region")).to_have_count(3)
    expect(anas.get_by_role("checkbox")).to_have_count(0)
    expect(button(anas, "Add a round")).to_have_count(0)
    bens = open_panel(table.join(ben))
    expect(bens).to_contain_text("No creatures yet")
    expect(bens).not_to_contain_text("Recent rulings")

    forecast = anas.locator(".wildbond-odds")
    expect(anas.get_by_role("region", name="Fang").get_by_role("meter")).to_have_attribute(
        "aria-valuenow", "8"
    )
    expect(forecast).to_contain_text("% chance of a rampage next turn")
    forecast.hover()
    assert ana.eval(DRAWINGS) == 1
    look(ana, "panel-player")
    look(gm, "panel-gm")
    ana.page.mouse.move(0, 0)
    assert ana.eval(DRAWINGS) == 0
    forecast.focus()
    assert ana.eval(DRAWINGS) == 1
    anas.locator("[data-action=close]").click()
    ana.wait(f"{DRAWINGS} === 0")

    wisp, row = unfolded(panel, "Wisp"), tracker_row(ana, camp.mira_token)
    button(wisp, "Add a round").click()
    expect(row).to_contain_text("Wisp: 5 rounds")
    button(wisp, "Take a round away").click()
    expect(row).to_contain_text("Wisp: 4 rounds")
    button(wisp, "Dismiss").click()
    expect(row).not_to_contain_text("Wisp")
    panel.get_by_text("Recent rulings").click()
    latest = panel.locator(".wildbond-rulings details", has_text="Wisp is gone").first
    latest.locator("summary").first.click()
    button(latest, "Undo").click()
    expect(row).to_contain_text("Wisp: 4 rounds")


def test_the_switches_pause_one_creature_or_everything(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    bind_fang(gm, camp)
    panel = open_panel(gm)
    unfolded(panel, "Fang").get_by_label("Pause this creature").click()
    expect(tracker_row(ana, camp.mira_token)).to_contain_text("Paused")
    expect(panel.get_by_label("Pause this creature")).to_be_checked()
    panel.get_by_label("Pause this creature").click()
    wait_until_gone(gm, "paused")

    panel.get_by_label("Pause everything").click()
    expect(button(ana.page, "Wildbond is paused")).to_be_visible()
    panel.get_by_label("Pause everything").click()
    expect(button(ana.page, "Wildbond is running")).to_be_visible()


def test_each_notice_opens_the_form_that_mends_it(table, camp, server):
    gm = sit_down(table, camp, server)[0]
    bind_fang(gm, camp)
    gm.eval("scene.update({'grid.units': 'bananas'})", scene=camp.scene)
    gm.eval("fang.items.get(id).delete()", fang=camp.fang, id=id_for("Bite"))
    panel = open_panel(gm)
    expect(button(panel, "Open its form")).to_be_visible()
    look(gm, "panel-notices")
    button(panel, "Configure the scene").click()
    gm.page.get_by_label("Feet in one unit").fill("1")
    gm.page.get_by_label("Feet in one unit").press("Enter")
    expect(button(panel, "Configure the scene")).to_have_count(0)
    button(panel, "Open its form").click()
    expect(window(gm, "Wild Companion")).to_contain_text("This creature has no attack")


def test_a_handler_brings_in_commands_and_is_refused_a_second_bonus_action(table, world, camp, server):
    foe = camp.scene.token(camp.goblin, 3, 8, name="Snag")
    gm, ana = sit_down(table, camp, server)
    make_ash(gm, camp)
    begin_combat(gm, camp)
    row = tracker_row(ana, camp.mira_token)
    button(row, "Bring in Action").click()
    ana.place(3, 5)
    ana.target(foe)
    button(row, "Command Bonus action").click()
    order = window(ana, "Command Ash")
    button(order, "Kick").click()
    expect(button(order, "Snag 15 ft south")).to_have_attribute("aria-pressed", "true")
    expect(order.get_by_label("Fly to elevation")).to_have_count(0)
    expect(order).to_contain_text("Ash moves 10 ft")
    look(ana, "command")
    world.dice(d20=18, d6=4)
    order.locator("form").evaluate("(form) => [1, 2].forEach(() => form.requestSubmit())")
    expect(card(ana, "Ash uses Kick")).to_contain_text("Snag takes 4 damage")
    expect(card(ana, "Ash uses Kick")).to_contain_text("moves 10 ft")

    hub = open_hub(ana, camp.mira)
    expect(hub).to_contain_text("Mira has already used their bonus action")
    expect(card(ana, "Refused")).to_have_count(0)
    look(ana, "hub")
    button(hub, "Dismiss Bonus action").click()
    expect(card(ana, "Refused").get_by_role("button")).to_have_count(0)
    button(card(gm, "already used their bonus action"), "Allow it").click()
    wait_until_gone(ana, "fielded")


def test_c9_a_flier_is_commanded_straight_up(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    make_ash(gm, camp, "fly")
    submit(ana, {"type": "bring-in", "companion": STEED})
    button(tracker_row(ana, camp.mira_token), "Command Bonus action").click()
    order = window(ana, "Command Ash")
    button(order, "Only move").click()
    order.get_by_label("Fly to elevation").fill("20")
    order.locator("[type=submit]").click()
    ana.wait("fromUuidSync(token)._source.elevation === 20", token=stored(ana, "fielded")["token"])


def test_a_handler_mounts_and_dismounts_from_the_token_hud(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    make_ash(gm, camp)
    submit(ana, {"type": "bring-in", "companion": STEED})
    stored(ana, "fielded")
    hud = ana.open_hud(camp.mira_token)
    expect(button(hud, "Mount")).to_be_visible()
    look(ana, "hud-handler")
    button(hud, "Mount").click()
    expect(card(ana, "Mira mounts Ash")).to_be_visible()
    button(tracker_row(ana, camp.mira_token), "Dismount").click()
    expect(card(ana, "Mira dismounts")).to_be_visible()


def test_macros_act_through_the_api_and_every_client_hears_each_hook_once(table, world, camp, server):
    gm, ana = sit_down(table, camp, server)
    bind_fang(gm, camp)
    make_wisp(gm, camp)
    hooks = ["ferocityChanged", "rampageStarted", "rampageEnded", "summonArrived", "summonLeft"]
    for client in (gm, ana):
        client.run(
            """window.heard = [];
            for (const hook of hooks) {
              Hooks.on(`wildbond.${hook}`, (it, ...rest) => heard.push([hook, it.name, ...rest].join(" ")));
            }""",
            hooks=hooks,
        )
    gm.eval(f"{API}.setFerocity(fang, 12)", fang=camp.fang)
    ana.wait(f"{API}.ferocity(fang) === 12", fang=camp.fang)
    gm.eval(f"{API}.forceRampage(fang)", fang=camp.fang)
    expect(card(gm, "The rampage is over")).to_be_visible()
    cast_wisp(ana)
    ana.eval(f"{API}.endSummon(id)", id=SUMMON_ID)
    for client in (gm, ana):
        heard = client.wait("heard.at(-1) === 'summonLeft Wisp' && heard")
        assert sorted(heard) == [
            "ferocityChanged Fang 0 12",
            "ferocityChanged Fang 12 0",
            "rampageEnded Fang",
            "rampageStarted Fang",
            "summonArrived Wisp",
            "summonLeft Wisp",
        ]

    assert ana.eval(f"[{API}.isRunning(), {API}.ferocity(mira)]", mira=camp.mira) == [True, None]
    gm.eval(f"{API}.pause(true)")
    assert [each["name"] for each in ana.eval(f"{API}.creatures()")] == ["Fang", "Wisp"]
    ana.eval(f"{API}.open()")
    expect(ana.page.locator("#wildbond-panel")).to_contain_text("Wildbond is paused")
    ana.eval(f"{API}.open(mira)", mira=camp.mira)
    expect(window(ana, "Wildbond: Mira")).to_contain_text("Mira's wild companion")
