"""A commanded companion's whole story, and one character with all three kinds of creature."""

import re
from types import SimpleNamespace

from playwright.sync_api import expect

from tests.browser.harness import creatures
from tests.browser.playing import (
    apply_last_roll,
    cast,
    oldest_and_newest,
    press_on_sheet,
    put,
    roll_as_offered,
    square_of,
    tokens_named,
    track,
    wait_for_hp,
    wait_for_rulings,
)
from tests.browser.screens import (
    CLIENT,
    STEED,
    bind_fang,
    button,
    card,
    cards,
    fill,
    make_ash,
    make_wisp,
    open_form,
    open_hub,
    open_panel,
    set_house_rules,
    sit_down,
    stored,
    submit,
    tracker_row,
    wait_for_ferocity,
    window,
)

ASH = "game.actors.getName('Ash')"
ASH_TOKEN = "canvas.scene.tokens.getName('Ash')"


class Handler:
    """Ana, pressing the buttons on Mira's row of the tracker."""

    def __init__(self, client, camp):
        self._client, self.row = client, tracker_row(client, camp.mira_token)

    def bring_in(self, column, row):
        button(self.row, "Bring in Action").click()
        self._client.place(column, row)
        expect(button(self.row, "Command Bonus action")).to_be_visible()

    def command(self, place, ability="Only move", target=None, name="Ash"):
        button(self.row, "Command Bonus action").click()
        order = window(self._client, f"Command {name}")
        button(order, ability).click()
        if target:
            order.get_by_label("Move").select_option(label="To a space, first")
            expect(order).to_contain_text("Click the space to move to")
        self._client.click_space(*place)
        if target:
            order.locator(f"[data-creature='{target.uuid}']").click()
        return order

    def expect_hp(self, hp, maximum=47):
        expect(self.row).to_contain_text(f"Ash: {hp}/{maximum}")


def build_ash(gm, ana, camp):
    form = open_form(ana, camp.mira, "New commanded companion", "Commanded Companion")
    fill(form, {"Name": "Ash", "Size": "Large"})
    abilities = [{"Name": "Kick", "Dice": "1d6"}, {"Name": "Saddle", "What it does": "Carry a rider"}]
    for answers in abilities:
        button(form, "Add an ability").click()
        fill(form.locator(".wildbond-entry").last, answers)
    button(form, "Send to the GM").click()
    button(card(gm, "Draft: Ash"), "Approve").click()
    return stored(ana, "commanded-design")["companion"]


def hurt_ash(gm, amount):
    gm.eval(f"{ASH}.applyDamage(amount)", amount=amount)


def ash_token(client):
    return SimpleNamespace(uuid=stored(client, "fielded")["token"])


@oldest_and_newest
def test_a_player_builds_commands_rides_loses_and_brings_back_a_companion(table, world, camp, server):
    put(camp, camp.near, 3, 10)
    group = world.group(camp.mira)
    gm, ana = sit_down(table, camp, server)
    handler = Handler(ana, camp)
    ash = build_ash(gm, ana, camp)

    track(gm, "Begin Combat")
    handler.bring_in(3.5, 5.5)
    handler.expect_hp(47)
    assert ana.eval(f"{ASH}.system.attributes.ac.value") == 10
    world.dice(d20=18, d6=5)
    handler.command((3.5, 8.5), "Kick", camp.near)
    expect(card(ana, "Ash uses Kick")).to_contain_text("Goblin takes 5 damage")
    wait_for_rulings(ana)

    ana.drag(ash_token(ana), 6, 9)
    expect(card(ana, "Refused")).to_contain_text("In combat, Ash moves only when commanded")
    press_on_sheet(ana, ash_token(ana), "Kick")
    expect(card(ana, "Refused")).to_contain_text("In combat, Ash acts only when commanded")
    assert square_of(gm, "Ash") == [3, 8]

    track(gm, "Next Round")
    ana.drag(camp.mira_token, 3, 7)
    button(handler.row, "Mount").click()
    expect(card(ana, "Mira mounts Ash")).to_contain_text("Its speed is 60 ft")
    handler.command((10.5, 8.5))
    expect(cards(ana, re.compile(r"Ash moves \d+ ft"))).to_have_count(2)
    wait_for_rulings(ana)
    assert square_of(gm, "Ash") == [10, 8]
    assert square_of(gm, "Mira") in ([10, 8], [11, 8], [10, 9], [11, 9])
    ana.screenshot(f"story-ride-{world.target}")

    hurt_ash(gm, 50)
    expect(card(ana, "leaves the fight")).to_contain_text("Mira is set down")
    assert ana.eval(tokens_named("Ash")) == 0
    expect(button(handler.row, "Bring in Action")).to_have_accessible_description(re.compile("1 hit point"))
    track(gm, "End Combat")

    world.dice(d4=[2, 3], d10=7)
    press_on_sheet(ana, camp.mira, "Red Tonic")
    button(ana.page, "Use Ability").click()
    roll_as_offered(ana)
    healed = ana.wait("game.messages.contents.at(-1).rolls[0]?.total")
    ana.eval(f"{ASH}.applyDamage([{{ value, type: 'healing' }}])", value=healed)
    wait_for_hp(gm, ash, 6)

    gm.eval("mira.applyDamage(5)", mira=camp.mira)
    members = [{"actor": camp.mira.id}, {"actor": ash.removeprefix("Actor.")}]
    gm.eval("group.update({ 'system.members': members })", group=group, members=members)
    gm.eval("group.shortRest({ dialog: false, autoRest: true, autoHD: true })", group=group)
    expect(cards(ana, "Ash shares the short rest")).to_have_count(1)
    wait_for_hp(gm, ash, 6 + 7 + 2)

    hub = open_hub(ana, camp.mira)
    button(hub, "Bring in Action").click()
    ana.place(1.5, 9.5)
    expect(cards(ana, "Mira brings Ash in")).to_have_count(2)
    expect(hub).to_contain_text("15/47 hit points")
    assert gm.eval(f"[{ASH_TOKEN}.actor.statuses.has('dead'), {tokens_named('Ash')}]") == [False, 1]
    button(hub, "Dismiss Bonus action").click()
    gm.wait(f"!{ASH_TOKEN}")

    server.stop()
    ana.eval("mira.items.getName('Ranger').update({ 'system.levels': 6 })", mira=camp.mira)
    server.start()
    expect(hub).to_contain_text("23/55 hit points")
    ana.eval("mira.longRest({ dialog: false })", mira=camp.mira)
    expect(hub).to_contain_text("55/55 hit points")
    expect(cards(ana, "Ash shares the")).to_have_count(2)


def test_c5_a_potion_from_the_sheet_heals_it_on_the_map(table, world, camp, server):
    gm, ana = sit_down(table, camp, server)
    make_ash(gm, camp)
    handler = Handler(ana, camp)
    handler.bring_in(3, 5)
    hurt_ash(gm, 35)
    world.dice(d4=[2, 3])
    ana.eval(f"canvas.tokens.setTargets([{ASH_TOKEN}.id])")
    press_on_sheet(ana, camp.mira, "Red Tonic")
    button(ana.page, "Use Ability").click()
    roll_as_offered(ana)
    apply_last_roll(gm)
    handler.expect_hp(12 + 6)

    gm.close()
    ana.wait(f"!{CLIENT}.status().live && !game.users.activeGM")
    refusal = f"{CLIENT}.submit(intent).catch(({{ key }}) => game.i18n.localize(key))"
    assert "No GM is connected" in ana.eval(refusal, intent={"type": "direct", "companion": STEED})


@oldest_and_newest
def test_g1_one_character_has_all_three_kinds_at_once(table, world, camp, server):
    gm, ana = sit_down(table, camp, server)
    bind_fang(gm, camp)
    make_wisp(gm, camp)
    make_ash(gm, camp)
    handler = Handler(ana, camp)
    world.dice(d4=[2, 3], d8=3)
    track(gm, "Begin Combat")
    handler.bring_in(3, 6)
    cast(ana, camp.mira, "Wisp", (2, 4))
    expect(handler.row).to_contain_text("Wisp: 3 rounds")
    button(handler.command((5, 7)), "Ask the GM to allow it Bonus action").click()
    expect(card(ana, "Refused")).to_contain_text("Mira has already used their bonus action")

    track(gm, "Next Round")
    handler.command((5, 7))
    expect(card(ana, "Ash moves 10 ft")).to_be_visible()
    ana.drag(camp.mira_token, 1, 1)
    ana.wait("canvas.scene.tokens.getName('Wisp')._source.y <= y", y=camp.scene.pixels(0, 2)[1])
    for badge in ("Fang: Ferocity 5", "Wisp: 2 rounds", "Ash: 47/47"):
        expect(handler.row).to_contain_text(badge)
    ana.screenshot(f"story-three-kinds-{world.target}")

    gm.eval("mira.applyDamage(44)", mira=camp.mira)
    expect(card(ana, "Wisp is gone")).to_contain_text("its caster is incapacitated")
    track(gm, "End Combat")
    wait_for_ferocity(ana, camp, 0)
    assert square_of(ana, "Ash") == [5, 7]


def test_t8_her_creatures_follow_her_to_a_scene_that_the_gm_is_not_looking_at(table, world, camp, server):
    cave = world.scene(name="Cave")
    cave.token(camp.mira, 10, 6)
    gm, ana = sit_down(table, camp, server)
    make_wisp(gm, camp)
    make_ash(gm, camp)
    world.dice(d8=5)
    cast(ana, camp.mira, "Wisp", (2, 4))
    Handler(ana, camp).bring_in(3, 6)
    hurt_ash(gm, 7)

    ana.eval("cave.view()", cave=cave)
    panel = open_panel(ana)
    button(panel, "Bring along").first.click()
    expect(card(ana, "Ash comes along")).to_contain_text("Wisp comes along")
    wait_for_rulings(ana)
    names = "[clearing, cave].map((scene) => scene.tokens.map(({ name }) => name).sort())"
    left, arrived = gm.eval(names, clearing=camp.scene, cave=cave)
    assert (left, arrived) == (["Fang", "Goblin", "Goblin", "Mira"], ["Ash", "Mira", "Wisp"])
    expect(panel).to_contain_text("5 rounds left")
    expect(panel).to_contain_text("40/47 hit points")


def marked_up(word):
    return f"{word}<img src=x><u>[[1d4]] [[/r 1d6]] @UUID[Actor.x]{{y}}"


def expect_only_text(*clients):
    """Of all that the module draws: cards, windows, their titles, the tracker and notifications."""
    ours = ":is(.wildbond, .wildbond-window, .message-content, .flavor-text, #notifications)"
    for client in clients:
        markup = f"{ours} :is(img[src=x], u, a.inline-roll, a.content-link)"
        holders = "[...document.querySelectorAll(markup)].map((it) => it.parentElement.outerHTML)"
        assert client.eval(holders, markup=markup) == []


def test_names_full_of_markup_stay_text_through_a_whole_fight(table, world, camp, server):
    mira, fang, wisp, ash, kick = map(marked_up, ("Mira", "Fang", "Wisp", "Ash", "Kick"))
    for name, *documents in ((mira, camp.mira, camp.mira_token), (fang, camp.fang, camp.fang_token)):
        for document in documents:
            document["name"] = name
    camp.ana["name"] = marked_up("Ana")
    gm, ana = sit_down(table, camp, server)
    set_house_rules(gm, answer_seconds=600)
    bind_fang(gm, camp, 9, fang)
    note = {"target": "character", "outcome": "reminder", "text": marked_up("Note")}
    reminder = {"trigger": "arrives", "effect": note}
    ids = {"id": creatures.id_for("Wisp"), "spell": creatures.id_for("WispSpell")}
    summon = {"type": "summon-design", **ids, "caster": camp.mira.uuid, "name": wisp, "effects": [reminder]}
    ability = {"id": creatures.id_for("Kick"), "name": kick, "kind": "attack", "formula": "1d6"}
    steed = {"type": "commanded-design", "companion": STEED, "handler": camp.mira.uuid, "name": ash}
    steed |= {"description": marked_up("Grey"), "abilities": [ability | {"description": marked_up("Hard")}]}
    for design in (summon, steed):
        submit(ana, {"type": "propose", "design": design})
        draft = card(gm, f"Draft: {design['name']}")
        expect(draft).to_contain_text(marked_up("Ana"))
        button(draft, "Approve").click()
    ana.wait(f"{CLIENT}.panelView().creatures.length === 3")
    submit(ana, {"type": "cast", "summon": ids["id"]})
    expect(card(gm, "for the GM to rule on")).to_contain_text(marked_up("Note"))

    world.dice(d4=3, d20=[19, 18])
    track(gm, "Begin Combat")
    asked = window(ana, "Calm Your Companion")
    expect(asked).to_contain_text(fang)
    expect_only_text(gm, ana)
    button(asked, "Roll").click()
    handler = Handler(ana, camp)
    handler.bring_in(5, 6)
    order = handler.command((5, 5), kick, camp.fang_token, name=ash)
    expect(order).to_contain_text(f"{fang} is on your side")
    expect_only_text(ana)
    button(order, "Command Bonus action").click()
    expect(card(ana, f"{ash} uses {kick}")).to_contain_text(f"{fang} takes")
    ana.drag(ash_token(ana), 2, 9)
    expect(ana.page.locator("#notifications")).to_contain_text("Ash<img src=x>")
    expect_only_text(gm, ana)

    panel = open_panel(gm)
    for name in (fang, wisp, ash):
        button(panel, f"Edit {name}").dispatch_event("click")
    expect(gm.page.locator(".wildbond-window")).to_have_count(4)
    expect(open_hub(ana, camp.mira)).to_contain_text(f"Wildbond: {mira}")
    expect_only_text(gm, ana)
