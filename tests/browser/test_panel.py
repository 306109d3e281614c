"""The panel's rows: a party of five on a laptop, and what a row says when something is wrong."""

from playwright.sync_api import expect

from tests.browser.harness import creatures
from tests.browser.harness.axe import check
from tests.browser.harness.creatures import id_for
from tests.browser.playing import square_of
from tests.browser.rows import unfolded
from tests.browser.screens import (
    CLIENT,
    bind_fang,
    button,
    look,
    make_ash,
    make_wisp,
    open_panel,
    sit_down,
    sit_down_alone,
    submit,
    wait_for_summon,
)

LAPTOP = {"width": 1366, "height": 768}
LONG = "Sir Reginald <b>Thunderpaws</b> of the Seven Weeping Marshes"
OVERFLOW = "(it) => [it.scrollHeight - it.clientHeight, it.scrollWidth - it.clientWidth]"


def wild_pair(world, camp, number):
    """A caregiver and a wolf with six actions, all with long names."""
    caregiver = world.actor(creatures.ranger(), name=f"{number} {LONG}")
    items = [creatures.feat(f"{cost} Overwhelming Display of Teeth") for cost in range(1, 7)]
    wolf = world.actor(creatures.wolf(), name=f"{LONG} {number}", items=items)
    camp.scene.token(caregiver, number, 9)
    camp.scene.token(wolf, number, 10)
    costs = [{"item": f"{wolf.uuid}.Item.{it['_id']}", "ferocity": n} for n, it in enumerate(items, 1)]
    design = {"type": "wild-design", "companion": wolf.uuid, "caregiver": caregiver.uuid, "costs": costs}
    return design | {"attack": f"{id_for('Bite')}.{id_for('attack')}"}


def test_five_of_the_tallest_rows_fit_a_laptop_and_the_rest_unfolds_by_keyboard(table, world, camp, server):
    designs = [wild_pair(world, camp, number) for number in range(1, 6)]
    gm = sit_down_alone(table, server)
    gm.page.set_viewport_size(LAPTOP)
    for design in designs:
        submit(gm, {"type": "propose", "design": design})
    panel = open_panel(gm)
    expect(panel.locator(".wildbond-next .wildbond-actions")).to_have_count(5)
    expect(panel).to_be_in_viewport(ratio=1)
    assert panel.locator(".wildbond-body").evaluate(OVERFLOW) == [0, 0]
    for theme in ("light", "dark"):
        gm.set_theme(theme)
        check(gm, "#wildbond-panel")
    look(gm, "panel-five")

    row = panel.get_by_role("region", name=f"{LONG} 1")
    dearest = button(row, "6 Overwhelming Display of Teeth, 6 Ferocity")
    expect(dearest).to_be_hidden()
    button(row, f"Details of {LONG} 1").press("Enter")
    submit(gm, {"type": "override-ferocity", "companion": designs[0]["companion"], "value": 3})
    expect(row).to_contain_text(f"That costs 4 Ferocity, and {LONG} 1 has 3.")
    expect(dearest).to_be_visible()
    expect(button(row, f"Details of {LONG} 1")).to_be_focused()
    check(gm, "#wildbond-panel")
    look(gm, "panel-details")


def test_each_kind_has_its_gauge_and_its_next_action(table, world, camp, server):
    gm, ana = sit_down(table, camp, server)
    bind_fang(gm, camp, 11)
    make_wisp(gm, camp)
    make_ash(gm, camp)
    panel = open_panel(ana)
    expect(panel.get_by_label("Ferocity of Fang")).to_have_attribute("aria-valuenow", "11")
    expect(panel.get_by_label("Hit points of Ash")).to_have_attribute("aria-valuenow", "47")
    expect(button(panel, "Bring in Action")).to_be_visible()
    world.dice(d8=3)
    button(panel, "Cast it").click()
    button(ana.page, "Cast Spell").click()
    ana.place(3, 9)
    wait_for_summon(ana)
    assert square_of(ana, "Wisp") == [3, 9]
    expect(panel.locator(".wildbond-time")).to_have_text("3 rounds")
    check(ana, "#wildbond-panel")
    check(ana, ".wildbond-rows:not(:empty)")
    look(ana, "panel-kinds")


def test_g4_a_dead_companions_row_says_so_and_offers_no_rampage(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    bind_fang(gm, camp)
    row = unfolded(open_panel(gm), "Fang")
    expect(button(row, "Force a rampage")).to_be_visible()
    gm.eval("void await fang.toggleStatusEffect('dead', { active: true })", fang=camp.fang)
    expect(row.locator(".wildbond-next")).to_contain_text("dead")
    expect(button(row, "Force a rampage")).to_have_count(0)
    expect(open_panel(ana).locator(".wildbond-next")).to_have_text("Dead.")
    look(gm, "panel-dead")


def test_with_the_rules_stopped_and_the_gm_online_nobody_waits_for_the_gm(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    server.stop()
    gm.wait(f"!{CLIENT}.status().live")
    expect(button(ana.page, "Wildbond is not running")).to_be_visible()
    gm.close()
    expect(button(ana.page, "Wildbond is waiting for the GM")).to_be_visible()
