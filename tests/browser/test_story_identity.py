"""Forms, villains and shared actors, played with the shipped module against the real server."""

from playwright.sync_api import expect

from tests.browser.harness import creatures
from tests.browser.playing import oldest_and_newest, track, wait_for_rulings
from tests.browser.screens import (
    CLIENT,
    bind_fang,
    button,
    card,
    cards,
    cast_wisp,
    fill,
    look,
    make_wisp,
    open_form,
    open_panel,
    sit_down_alone,
    stored,
    wait_for_ferocity,
)

WILD_SHAPE = "{ keep: ['hp', 'class', 'mental'] }"


@oldest_and_newest
def test_a_druid_keeps_her_wolf_and_her_summon_through_wild_shape(table, world, camp, server):
    bear = world.actor(creatures.bear())
    gm = sit_down_alone(table, server)
    known = {"token": camp.mira_token, "bear": bear}
    world.dice(d8=8, d4=3, d20=20)
    bind_fang(gm, camp)
    make_wisp(gm, camp)
    cast_wisp(gm)
    gm.eval(f"token.actor.transformInto(bear, {WILD_SHAPE})", **known)
    track(gm, "Begin Combat")
    wait_for_ferocity(gm, camp, 3)
    gm.eval("token.actor.applyDamage(24)", **known)
    expect(card(gm, "DC 12")).to_be_visible()
    wait_for_rulings(gm)
    gm.eval("token.actor.revertOriginalForm()", **known)
    gm.eval("token.actor.applyDamage(2)", **known)
    expect(card(gm, "DC 10")).to_be_visible()
    expect(cards(gm, "DC 12")).to_have_count(1)


def test_a_polymorphed_summon_is_still_the_summon_when_it_reverts(table, world, camp, server):
    bear = world.actor(creatures.bear())
    gm = sit_down_alone(table, server)
    world.dice(d8=8)
    make_wisp(gm, camp)
    cast_wisp(gm)
    gm.run(
        """const wisp = canvas.scene.tokens.getName("Wisp");
        await wisp.actor.transformInto(bear);
        globalThis.back = await wisp.actor.revertOriginalForm();""",
        bear=bear,
    )
    gm.wait(f"{CLIENT}.entriesOf('active-summon')[0]?.token === back.uuid")
    gm.run("await mira.endConcentration();", mira=camp.mira)
    gm.wait("!canvas.scene.tokens.has(back.id)")


def bind_by_form(gm, beast, caregiver):
    form = open_form(gm, beast, "Make this a wild companion", "Wild Companion")
    offered = form.get_by_label("Caregiver", exact=True).locator("option").all_inner_texts()
    fill(form, {"Caregiver": caregiver})
    button(form, "Save").click()
    stored(gm, "wild-design")
    return offered


def test_a_villains_beast_follows_him_to_a_scene_with_two_of_his_tokens(table, world, camp, server):
    vex = world.actor(creatures.goblin(), name="Vex", prototypeToken={"disposition": -1})
    camp.scene.token(vex, 7, 8)
    cave = world.scene(name="Cave")
    combat = world.combat(*(cave.token(vex, column, 3) for column in (4, 9)))
    gm = sit_down_alone(table, server)
    offered = bind_by_form(gm, camp.fang, "Vex")
    assert not any("Fang" in option for option in offered)
    assert gm.eval("[token.actorLink, token.disposition]", token=camp.fang_token) == [True, -1]

    gm.eval("cave.activate()", cave=cave.source)
    asked = card(gm, "Which token on this scene is Vex?")
    expect(open_panel(gm)).to_contain_text("Which token on this scene is Vex?")
    look(gm, "which-token")
    button(asked, "Vex, number 2 from the left").click()
    stored(gm, "chosen-token")
    expect(cards(gm, "Which token on this scene is Vex?")).to_have_count(1)
    world.dice(d4=2)
    gm.run("await combat.startCombat(); await combat.nextTurn();", combat=combat)
    button(card(gm, "Fang is on another scene"), "Bring along").click()
    expect(card(gm, "Fang comes along")).to_be_visible()
    gm.run("await combat.nextTurn(); await combat.nextTurn();", combat=combat)
    wait_for_ferocity(gm, camp, 2)


def test_the_gm_is_told_when_a_villains_fresh_token_lacks_his_summons_spell(table, world, camp, server):
    vex = world.actor(creatures.goblin(), name="Vex")
    first = camp.scene.token(vex, 7, 8)
    cave = world.scene(name="Cave")
    fresh = cave.token(vex, 4, 3)
    gm = sit_down_alone(table, server)
    make_wisp(gm, camp, caster=first.actor_uuid)
    assert not any("has no spell" in note for note in gm.notifications())
    gm.eval("cave.activate()", cave=cave.source)
    expect(gm.page.locator(".notification", has_text="Vex's token on Cave has no spell")).to_be_visible()
    make_wisp(gm, camp, caster=first.actor_uuid)
    gm.wait("fresh.actor.items.getName('Wisp')?.type === 'spell'", fresh=fresh)


def test_binding_a_shared_actor_hands_the_player_no_other_token(table, world, camp, server):
    others = [camp.scene.token(camp.fang, 12, 1), world.scene(name="Cave").token(camp.fang, 1, 1)]
    gm = sit_down_alone(table, server)
    bind_by_form(gm, camp.fang, "Mira")
    asked = card(gm, "the companion is a copy")
    button(asked, "Fang, number 1 from the left").click()
    gm.wait(f"{CLIENT}.entriesOf('wild-design')[0].companion === token.actor.uuid", token=camp.fang_token)
    look(gm, "bound-as-a-copy")
    seen = "[token.testUserPermission(ana, 'OWNER'), token.actor.system.traits.important, token.disposition]"
    found = [gm.eval(seen, token=token, ana=camp.ana) for token in (camp.fang_token, *others)]
    assert found == [[True, True, 1], [False, False, -1], [False, False, -1]]
