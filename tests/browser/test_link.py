"""Pairing, the address, and who leads."""

import pytest

from tests.browser.harness.permissions import GAMEMASTER
from tests.browser.harness.server import free_port
from tests.browser.scripted import CLIENT, ScriptedServer, every_target, wait_for_state

SET = "game.settings.set('wildbond', key, value)"


@every_target
def test_a_gm_pairs_and_a_player_hears_the_heartbeat_while_it_lasts(table, camp, server):
    ana = table.join(camp.ana)
    wait_for_state(ana, "no-gm")
    gm = table.join()
    wait_for_state(gm, "off", "no-code")
    gm.eval(SET, key="address", value=server.address)
    gm.eval(SET, key="code", value="not the code")
    wait_for_state(gm, "off", "wrong-code")
    gm.eval(SET, key="code", value=server.code)
    wait_for_state(gm, "leading")
    wait_for_state(ana, "relayed")
    server.kill()
    wait_for_state(gm, "off", "not-running")
    wait_for_state(ana, "no-gm")
    server.start()
    wait_for_state(ana, "relayed")


@every_target
@pytest.mark.parametrize("second", ["tab", "gm"])
def test_one_of_two_leads_and_the_other_takes_over(table, world, server, second):
    other = world.user("Co-GM", role=GAMEMASTER) if second == "gm" else None
    first = table.join(server=server)
    wait_for_state(first, "leading")
    waiting = table.join(other, server=server)
    wait_for_state(waiting, "standby")
    waiting.wait(f"{CLIENT}.status().live")
    first.close()
    wait_for_state(waiting, "leading")


def test_a_player_never_connects(table, camp, scripted):
    table.join(camp.ana, server=scripted)
    scripted.lead(table)
    assert [hello["user"] for hello in scripted.heard("hello")] == ["Gamemaster"]


def test_the_address_is_used_exactly_as_typed(table, scripted):
    gm = scripted.lead(table)
    gm.run("globalThis.WebSocket = class { constructor(url) { globalThis.asked = url; } close() {} };")
    gm.eval(SET, key="address", value="ws://localhost:1/Some/Path")
    assert gm.wait("globalThis.asked") == "ws://localhost:1/Some/Path"


def test_a_pairing_link_pasted_as_the_address_pairs(table, scripted):
    table.join().eval(SET, key="address", value=f"{scripted.address}/#PASTED-CODE")
    assert scripted.next("hello")["code"] == "PASTED-CODE"


def test_a_new_address_closes_the_old_socket(table, scripted):
    gm = scripted.lead(table)
    elsewhere = ScriptedServer()
    gm.eval(SET, key="address", value=elsewhere.address)
    elsewhere.next("sync")
    scripted.until(lambda: scripted.closed)
    assert len(scripted.heard("hello")) == 1
    elsewhere.stop()


def test_a_socket_that_the_browser_forbids_is_explained(table, scripted):
    gm = scripted.lead(table)
    gm.run("globalThis.WebSocket = class { constructor() { throw new DOMException('', 'SecurityError'); } };")
    gm.eval(f"{CLIENT}.reconnect()")
    wait_for_state(gm, "off", "mixed-content")


def test_an_address_that_is_no_address_or_has_no_server_is_explained(table):
    gm = table.join(settings={"wildbond.code": "code", "wildbond.address": "127.0.0.1:1"})
    wait_for_state(gm, "off", "bad-address")
    gm.eval(SET, key="address", value=f"ws://127.0.0.1:{free_port()}")
    wait_for_state(gm, "off", "not-running")


def test_the_two_addresses_tell_which_browser_policy_is_in_the_way(table):
    cases = [
        ("ws://127.0.0.1:30017", "http://localhost:30000", "not-running"),
        ("ws://192.168.1.5:30017", "http://192.168.1.9:30000", "not-running"),
        ("ws://127.0.0.1:30017", "https://table.example", "local-network"),
        ("ws://127.0.0.1:30017", "http://table.example:30000", "insecure-page"),
        ("ws://192.168.1.5:30017", "http://203.0.113.7:30000", "insecure-page"),
        ("ws://192.168.1.5:30017", "https://table.example", "mixed-content"),
        ("wss://rules.example", "https://table.example", "not-running"),
    ]
    gm = table.join()
    websocket = "(await import('/modules/wildbond/scripts/leader/link/websocket.mjs'))"
    why = f"{websocket}.whyUnreachable(address, new URL(page))"
    assert [(address, page, gm.eval(why, address=address, page=page)) for address, page, _ in cases] == cases
    assert "local network permission" in gm.eval("game.i18n.localize('WILDBOND.Cause.local-network')")
    assert "permission" not in gm.eval("game.i18n.localize('WILDBOND.Cause.insecure-page')")


def test_a_socket_that_never_greets_is_never_shown_as_connected(table, scripted):
    scripted.greeting = None
    gm = table.join(server=scripted)
    scripted.next("hello")
    assert gm.eval(f"{CLIENT}.status()") == {"state": "connecting", "cause": None, "live": False}
    wait_for_state(gm, "off", "no-greeting")


@pytest.mark.parametrize("code", ["update-module", "update-server"])
def test_a_server_of_another_version_says_which_to_update(table, scripted, code):
    scripted.greeting = {"type": "problem", "code": code}
    wait_for_state(table.join(server=scripted), "off", code)


def test_a_standby_that_hears_no_leader_is_in_a_copied_world(table, scripted):
    scripted.greeting |= {"lead": False}
    gm = table.join(server=scripted)
    hello = scripted.next("hello", where=lambda frame: frame["lineage"])
    assert hello["lineage"] == gm.eval(f"{CLIENT}.ledger().lineage")


def test_a_ledger_of_a_newer_format_is_left_alone(table, world, scripted):
    newer = '{"format": 2, "entries": {}}'
    world.setting("wildbond.ledger", newer)
    gm = table.join(server=scripted)
    wait_for_state(gm, "off", "newer-ledger")
    assert any("newer version" in message for message in gm.notifications())
    assert (gm.eval("game.settings.get('wildbond', 'ledger')"), scripted.frames) == (newer, [])


def test_the_gm_is_warned_when_concentration_is_not_tracked(table, world, scripted):
    world.setting("dnd5e.disableConcentration", True)
    assert any("Concentration tracking" in message for message in scripted.lead(table).notifications())
