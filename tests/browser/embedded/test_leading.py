"""Where the rules run, and which tab runs them."""

from playwright.sync_api import expect

from tests.browser.embedded.hosting import close_setup, open_setup, state_is, was_told
from tests.browser.harness.permissions import GAMEMASTER
from tests.browser.playing import track, wait_for_rulings
from tests.browser.screens import (
    CLIENT,
    bind_fang,
    button,
    card,
    look,
    set_house_rules,
    sit_down,
    sit_down_alone,
    wait_for_ferocity,
    window,
)

PLACE = "game.settings.get('wildbond', 'rulesPlace')"
STATE = f"{CLIENT}.status().state"


def next_round(gm, camp, ferocity):
    track(gm, "Next Round" if gm.eval("game.combat.started") else "Begin Combat")
    wait_for_ferocity(gm, camp, ferocity)
    wait_for_rulings(gm)


def test_of_two_gms_who_start_together_one_leads_and_the_other_takes_over(table, world, camp, server):
    second = world.user("Co-GM", role=GAMEMASTER)
    world.setting("wildbond.rulesPlace", "server")
    gms = [table.join(server=server), table.join(second, server=server)]
    gms[0].eval("game.settings.set('wildbond', 'rulesPlace', 'browser')")
    for gm in gms:
        gm.wait(f"{CLIENT}.status().live")
    leader, other = sorted(gms, key=lambda gm: gm.eval(STATE))
    state_is(other, "standby")
    assert [leader.eval(STATE), other.eval("tap.worker")] == ["leading", None]
    table.join(camp.ana)
    set_house_rules(leader, answer_seconds=600)
    bind_fang(other, camp, 6)
    world.dice(d4=[1, 4, 1])
    next_round(other, camp, 7)
    track(other, "Next Round")
    expect(card(other, "Ferocity 7 → 11")).to_contain_text("Waiting")

    leader.close()
    state_is(other, "leading")
    expect(card(other, "Ferocity 7 → 11")).to_contain_text("the rest is the GM's to decide")
    was_told(other, "yours to finish")
    look(other, "browser-lost-ruling")
    track(other, "Next Round")
    wait_for_ferocity(other, camp, 12)
    assert world.rolled == [(4, 1), (4, 4), (4, 1)]


def test_a_frozen_leader_loses_the_lead_and_does_not_rule_when_it_wakes(table, world, camp, server):
    second = world.user("Co-GM", role=GAMEMASTER)
    frozen = sit_down_alone(table, server)
    bind_fang(frozen, camp)
    other = table.join(second, server=server)
    state_is(other, "standby")
    tools = frozen.page.context.new_cdp_session(frozen.page)
    tools.send("Debugger.enable")
    tools.send("Debugger.pause")
    world.dice(d4=[2, 3])
    track(other, "Begin Combat")
    state_is(other, "leading")
    wait_for_ferocity(other, camp, 2)
    tools.send("Debugger.disable")
    state_is(frozen, "standby")
    next_round(frozen, camp, 5)
    assert world.rolled == [(4, 2), (4, 3)]


def test_a_hidden_tab_whose_timers_stand_still_keeps_the_rules_running(table, world, camp, server):
    gm, ana = sit_down(table, camp, server)
    ana.run("globalThis.beats = 0;")
    ana.run("game.socket.on('module.wildbond', (it) => (beats += it.frame?.kind === 'beat'));")
    gm.run("globalThis.setTimeout = () => 0;")
    ana.wait("beats >= 3")


def test_a_world_that_has_used_a_server_stays_there_until_the_gm_moves_it_either_way(
    table, world, camp, real_server
):
    gm, ana = sit_down(table, camp, real_server)
    close_setup(gm)
    set_house_rules(gm, answer_seconds=600)
    bind_fang(gm, camp)
    world.dice(d4=[1, 2, 3, 4, 1])
    next_round(gm, camp, 1)
    assert gm.eval(f"[{PLACE}, tap.starts]") == ["server", 0]

    real_server.stop()
    button(gm.page, "Wildbond is not connected").click()
    setup = window(gm, "Set-up")
    expect(setup).to_contain_text("The Wildbond server does not answer")
    look(gm, "browser-carry-on")
    assert gm.eval("tap.starts") == 0
    button(setup, "Carry on in this browser").click()
    state_is(gm, "leading")
    close_setup(gm)
    real_server.start()
    next_round(gm, camp, 3)

    setup = open_setup(gm)
    setup.get_by_text("Run the rules on a server instead").click()
    look(gm, "browser-to-server")
    button(setup, f"Move the rules to {real_server.address}").click()
    gm.wait(f"{PLACE} === 'server' && !tap.worker && {STATE} === 'leading'")
    close_setup(gm)
    next_round(gm, camp, 6)
    track(gm, "Next Round")
    expect(window(ana, "Calm Your Companion")).to_be_visible()

    # The question that the server had open is left to the GM, and the server never takes it up again.
    setup = open_setup(gm)
    setup.get_by_text("Run the rules in this browser instead").click()
    button(setup, "Move the rules to this browser").click()
    expect(card(ana, "Ferocity 6 → 10")).to_contain_text("the rest is the GM's to decide")
    setup.get_by_text("Run the rules on a server instead").click()
    setup.get_by_label("Pairing link").fill(real_server.link)
    button(setup, "Connect").click()
    gm.wait(f"{PLACE} === 'server' && !tap.worker && {CLIENT}.panelView().creatures.length")
    gm.eval(f"{CLIENT}.submit({{ type: 'bring-along', character }})", character=camp.mira.uuid)
    expect(card(ana, "Refused")).to_be_visible()
    expect(card(ana, "Ferocity 6 → 10")).to_contain_text("the rest is the GM's to decide")
    assert ana.eval(f"{CLIENT}.questions()") == []
    assert world.rolled == [(4, 1), (4, 2), (4, 3), (4, 4)]


def test_a_world_from_before_the_choice_stays_on_its_server_in_a_browser_that_never_paired(table, world):
    world.setting("wildbond.ledger", '{"format": 1, "last_write": "earlier", "entries": {}}')
    gm = table.join()
    gm.wait(f"{CLIENT}.status().cause === 'no-code'")
    expect(button(window(gm, "Set-up"), "Carry on in this browser")).to_be_visible()
    assert gm.eval(f"[{PLACE}, tap.starts]") == ["server", 0]
