"""What a character shares with its creatures: a summon's hit points, rests, and a mount's place."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness.world import TARGETS
from tests.browser.playing import oldest_and_newest, press_on_sheet, square_of, tokens_named, wait_for_hp
from tests.browser.screens import (
    CLIENT,
    STEED,
    button,
    card,
    cards,
    cast_wisp,
    make_ash,
    make_wisp,
    sit_down,
    stored,
    submit,
)

WISP = "canvas.scene.tokens.getName('Wisp')"
ASH = "canvas.scene.tokens.getName('Ash')"


def wait_for_pool(client, camp, *pool):
    """The caster and the summon both have this value, maximum and temporary hit points."""
    shown = "({ system: { attributes: { hp } } }) => String([hp.value, hp.effectiveMax, hp.temp || 0])"
    client.wait(
        f"[mira, {WISP}.actor].map({shown}).every((it) => it === String(pool))", mira=camp.mira, pool=pool
    )


@pytest.fixture
def summoned(table, camp, server):
    camp.mira["system"]["attributes"]["hp"]["value"] = 40
    gm, ana = sit_down(table, camp, server)
    make_wisp(gm, camp)
    cast_wisp(ana)
    expect(card(gm, "Wisp lasts")).to_be_visible()
    return gm, ana


@oldest_and_newest
def test_s6_a_summons_token_and_sheet_show_its_casters_pool(camp, summoned):
    gm, ana = summoned
    wait_for_pool(ana, camp, 40, 44, 0)
    gm.eval(f"{WISP}.actor.applyDamage(6)")
    wait_for_pool(ana, camp, 34, 44, 0)
    gm.eval("mira.update({ 'system.attributes.hp': { value: 45, temp: 3, tempmax: 5 } })", mira=camp.mira)
    wait_for_pool(ana, camp, 45, 49, 3)
    bar = ana.page.locator(f"[data-token-id='{ana.eval(f'{WISP}.id')}'] .bar1")
    expect(bar).to_have_attribute("data-value", "48")
    ana.screenshot("summon-pool")


@pytest.mark.parametrize(
    "giving", ["applyDamage([{ value: 7, type: 'temphp' }])", "update({ 'system.attributes.hp.temp': 7 })"]
)
def test_s6_temporary_hit_points_given_to_a_summon_go_to_its_caster(camp, summoned, giving):
    gm, ana = summoned
    gm.eval(f"{WISP}.actor.{giving}")
    wait_for_pool(ana, camp, 40, 44, 7)


def test_g5_a_villains_pool_is_not_shown_to_players(table, camp, server):
    gm, _ = sit_down(table, camp, server)
    make_wisp(gm, camp, caster=camp.near.actor_uuid)
    gm.eval("near.actor.update({ 'system.spells.spell1': { value: 1, override: 1 } })", near=camp.near)
    cast_wisp(gm)
    assert gm.eval(f"{WISP}.displayBars === CONST.TOKEN_DISPLAY_MODES.OWNER")


@pytest.mark.parametrize("kind", ["Short Rest", "Long Rest"])
def test_s2_a_casters_rest_ends_the_summon(camp, summoned, kind):
    _, ana = summoned
    press_on_sheet(ana, camp.mira, kind)
    button(ana.page, "Rest").click()
    ana.wait(f"!{tokens_named('Wisp')}")


@pytest.fixture
def wounded(table, camp, server):
    """Ash is down 30 hit points of 47."""
    camp.mira["system"]["attributes"]["hp"]["value"] = 10
    gm, ana = sit_down(table, camp, server)
    make_ash(gm, camp)
    gm.eval("fromUuidSync(ash).applyDamage(30)", ash=STEED)
    return gm, ana


def roll_in_rest_window(client, camp, hp):
    button(client.page, "Roll a Hit Die").click()
    client.wait("mira.system.attributes.hp.value === hp", mira=camp.mira, hp=hp)


@oldest_and_newest
def test_hit_dice_rolled_in_the_rest_window_are_shared_once(world, camp, wounded):
    _, ana = wounded
    world.dice(d10=[4, 6, 1])
    press_on_sheet(ana, camp.mira, "Short Rest")
    roll_in_rest_window(ana, camp, 16)
    roll_in_rest_window(ana, camp, 24)
    button(ana.page, "Rest").click()
    wait_for_hp(ana, STEED, 17 + 14)
    assert ana.notifications() == []

    press_on_sheet(ana, camp.mira, "Short Rest")
    roll_in_rest_window(ana, camp, 27)
    button(ana.page, "Rest").click()
    wait_for_hp(ana, STEED, 17 + 14 + 3)


def test_hit_dice_rolled_before_the_window_are_shared_whoever_finishes_the_rest(world, camp, wounded):
    gm, ana = wounded
    world.dice(d10=[4, 9])
    ana.eval("mira.rollHitDie()", mira=camp.mira)
    ana.eval("mira.rollHitDie({ modifyHitPoints: false })", mira=camp.mira)
    assert ana.notifications() == ["These Hit Dice heal Ash too, once Mira finishes a short rest."]
    ana.reload()
    gm.eval("mira.shortRest({ dialog: false })", mira=camp.mira)
    wait_for_hp(ana, STEED, 17 + 6)


def bring_in(gm, camp, *traits):
    make_ash(gm, camp, *traits)
    submit(gm, {"type": "bring-in", "companion": STEED})
    gm.wait(f"{CLIENT}.viewOf(ash).present", ash=STEED)


def ride(client, mounted):
    submit(client, {"type": "ride", "companion": STEED, "mounted": mounted})
    client.wait(f"Boolean({CLIENT}.entriesOf('fielded')[0].ridden_at) === mounted", mounted=mounted)


def test_a_rider_on_a_medium_mount_is_on_top_and_can_be_clicked(table, camp, server):
    camp.mira_token["sort"] = -3
    gm, ana = sit_down(table, camp, server)
    bring_in(gm, camp, "ride")
    ride(ana, True)
    ana.run("await mira.object.movementAnimationPromise;", mira=camp.mira_token)
    drawn_over_ash = ana.page.locator("#board .token", has_text="Ash").locator("~ .token")
    expect(drawn_over_ash.filter(has_text="Mira")).to_have_count(1)
    ana.click_space(*square_of(ana, "Ash"))
    assert ana.eval("canvas.tokens.controlled.map(({ name }) => name)") == ["Mira"]


@pytest.mark.parametrize("target", TARGETS[-1:])
def test_a_fliers_rider_is_falling_only_once_the_ride_is_over(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    bring_in(gm, camp, "ride", "fly")
    ride(ana, True)
    gm.eval(f"{ASH}.move({{ elevation: 15, action: 'fly' }})")
    gm.wait("token._source.elevation === 15 && token.actor.effects.size", token=camp.mira_token)
    gm.wait(f"{CLIENT}.entriesOf('fielded')[0].ridden_at.elevation === 15")
    assert gm.eval("[...mira.statuses]", mira=camp.mira) == []

    ride(ana, False)
    gm.wait("!mira.effects.getName('Riding Ash')", mira=camp.mira)
    gm.eval("token.move({ elevation: 10 })", token=camp.mira_token)
    gm.wait("mira.statuses.has('falling')", mira=camp.mira)


@oldest_and_newest
def test_a_new_size_changes_the_token_and_any_other_edit_leaves_its_size_alone(table, camp, server):
    gm, _ = sit_down(table, camp, server)
    bring_in(gm, camp)
    design = stored(gm, "commanded-design") | {"size": "lg"}
    submit(gm, {"type": "propose", "design": design})
    gm.wait(f"{ASH}.width === 2 && {ASH}.height === 2")
    expect(cards(gm, "Setting up Ash")).to_have_count(2)

    gm.eval(f"{ASH}.update({{ width: 0.5, height: 0.5 }})")
    submit(gm, {"type": "propose", "design": design | {"description": "Shrunk by a spell."}})
    expect(cards(gm, "Setting up Ash")).to_have_count(3)
    assert gm.eval(f"{ASH}.width") == 0.5
