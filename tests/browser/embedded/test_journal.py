"""The journal in the browser's storage: what it outlasts, and what happens when the storage fails."""

import base64
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.embedded.hosting import TappedSeats, open_setup, rules_worker, state_is, was_told
from tests.browser.harness.chromium import ARGUMENTS, find_browser
from tests.browser.harness.seats import VIEWPORT
from tests.browser.harness.table import Table
from tests.browser.playing import roll_when_asked, track, wait_for_hp, wait_for_rulings
from tests.browser.screens import (
    bind_fang,
    button,
    card,
    set_house_rules,
    sit_down_alone,
    submit,
    wait_for_ferocity,
    window,
)
from tests.server.process import wildbond

CHECK = "Calm Your Companion"
DATABASE = "wildbond /test-world"
IN_STORE = """
    const done = (request) => new Promise((onsuccess) => Object.assign(request, { onsuccess }));
    const opening = indexedDB.open(name, version ?? undefined);
    await done(opening);
    const database = opening.result;
    if (page) await done(database.transaction("journal", "readwrite").objectStore("journal").put(page, 0));
    database.close();"""
STORE_FORMAT_1 = """
    const opening = indexedDB.open(name, 1);
    await new Promise((onsuccess) => Object.assign(opening, { onsuccess }));
    const store = opening.result.transaction("journal", "readwrite").objectStore("journal");
    const bytes = Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0));
    store.clear();
    for (let at = 0; at < bytes.length; at += 4096) store.put(bytes.slice(at, at + 4096), at / 4096);
    store.put({ writer: "an earlier tab", save: 1 }, "head");
    await new Promise((oncomplete) => Object.assign(store.transaction, { oncomplete }));
    opening.result.close();"""


def set_ferocity(gm, camp, value):
    submit(gm, {"type": "override-ferocity", "companion": camp.fang.uuid, "value": value})
    wait_for_ferocity(gm, camp, value)
    wait_for_rulings(gm)


def undo_after_a_reload(gm, camp, old, new):
    gm.reload()
    state_is(gm, "leading")
    button(card(gm, f"{old} → {new}"), "Undo").click()
    wait_for_ferocity(gm, camp, old)


def test_an_open_question_and_undo_outlast_a_closed_browser(browser, seats, world, camp, tmp_path):
    class OnDisk(TappedSeats):
        """The first to sit down has a browser of their own, whose profile stays when it is closed."""

        launched = False

        def new_context(self):
            if self.launched:
                return super().new_context()
            self.launched = True
            return browser.browser_type.launch_persistent_context(
                tmp_path / "profile", executable_path=find_browser(), args=ARGUMENTS, viewport=VIEWPORT
            )

        def give_back(self, seat):
            seat.context.close()

    world.setting("wildbond.rulesPlace", "browser")
    table = Table(OnDisk(browser, seats.site), world, None)
    gm = table.join(settings={"wildbond.code": "unused"})
    state_is(gm, "leading")
    ana = table.join(camp.ana)
    set_house_rules(gm, answer_seconds=600)
    bind_fang(gm, camp, 9)
    world.dice(d4=3, d20=[2, 15], d6=1)
    track(gm, "Begin Combat")
    expect(window(ana, CHECK)).to_be_visible()
    assert table.close() == []

    table = Table(OnDisk(browser, seats.site), world, None)
    gm, ana = table.join(), table.join(camp.ana)
    roll_when_asked(ana, CHECK, "DC 17")
    expect(card(gm, "The rampage is over")).to_contain_text("Mira takes 10 damage")
    button(card(gm, "The rampage is over"), "Undo").click()
    wait_for_hp(gm, camp.mira, 44)
    wait_for_ferocity(gm, camp, 9)
    assert gm.notifications() == []
    assert table.close() == []


def test_storage_that_is_cleared_or_full_in_play_is_reported_and_nothing_is_lost(table, camp, server):
    gm = sit_down_alone(table, server)
    bind_fang(gm, camp, 1)
    tools = gm.page.context.new_cdp_session(gm.page)
    origin = {"origin": gm.eval("location.origin")}
    tools.send("Storage.clearDataForOrigin", origin | {"storageTypes": "indexeddb"})
    set_ferocity(gm, camp, 2)
    was_told(gm, "storage was cleared")

    rules_worker(gm).evaluate("""() => {
        self.put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    set_ferocity(gm, camp, 3)
    was_told(gm, "has no room")
    set_ferocity(gm, camp, 4)
    rules_worker(gm).evaluate("void (IDBObjectStore.prototype.put = self.put)")
    was_told(gm, "saving its journal again")
    assert len(gm.notifications()) == 3
    undo_after_a_reload(gm, camp, 3, 4)
    for old, new in ((2, 3), (1, 2)):
        button(card(gm, f"{old} → {new}"), "Undo").click()
        wait_for_ferocity(gm, camp, old)


@pytest.mark.parametrize(
    ("mishap", "words"),
    [
        ("indexedDB.deleteDatabase(name);", "has no Wildbond journal"),
        (f"const [version, page] = [null, new Uint8Array(4096).fill(7)]; {IN_STORE}", "It was damaged"),
        (f"const [version, page] = [2, null]; {IN_STORE}", "written by a newer version"),
    ],
    ids=["cleared", "damaged", "newer"],
)
def test_a_journal_that_is_of_no_use_at_the_start_is_reported_and_the_fight_goes_on(
    table, camp, server, mishap, words
):
    table.expect_error("journal: It was damaged")
    gm = sit_down_alone(table, server)
    bind_fang(gm, camp, 1)
    server.kill()
    gm.run(mishap, name=DATABASE)
    server.start()
    was_told(gm, words)
    state_is(gm, "leading")
    set_ferocity(gm, camp, 2)
    if "damaged" in words:
        undo_after_a_reload(gm, camp, 1, 2)
    assert gm.eval("indexedDB.databases()") == [{"name": DATABASE, "version": 2 if "newer" in words else 1}]


def test_a_journal_that_a_browser_stored_in_format_1_opens_whole(table, server):
    stored = Path(__file__).parents[2] / "formats" / "journal-2.sqlite"
    gm = sit_down_alone(table, server)
    server.kill()
    gm.run(STORE_FORMAT_1, name=DATABASE, file=base64.b64encode(stored.read_bytes()).decode())
    server.start()
    state_is(gm, "leading")
    setup = open_setup(gm)
    setup.get_by_text("Report a bug").click()
    with gm.page.expect_download() as download:
        button(setup, "Save the rulings").click()
    worlds = json.loads(download.value.path().read_bytes())["worlds"]
    assert 30 in [len(world["rulings"]) for world in worlds]


def test_a_browser_that_blocks_storage_keeps_its_journal_in_memory(table, camp, server):
    blocking = """import "./rules.mjs?real";
        indexedDB.open = () => { throw new DOMException("", "SecurityError"); };"""
    gm = table.join(module=False)
    gm.page.context.route(
        "**/worker/rules.mjs", lambda it: it.fulfill(body=blocking, content_type="text/javascript")
    )
    try:
        gm = sit_down_alone(table, server)
    finally:
        gm.page.context.unroute_all()
    was_told(gm, "does not let Wildbond save")
    bind_fang(gm, camp, 1)
    button(card(gm, "0 → 1"), "Undo").click()
    wait_for_ferocity(gm, camp, 0)


def test_the_saved_rulings_replay_whether_or_not_the_rules_are_running(table, world, camp, server, tmp_path):
    gm = sit_down_alone(table, server)
    bind_fang(gm, camp, 9)
    world.dice(d4=3, d20=[2, 15], d6=1)
    track(gm, "Begin Combat")
    expect(card(gm, "The rampage is over")).to_be_visible()
    wait_for_rulings(gm)
    standby = table.join(server=server)
    state_is(standby, "standby")
    for tab in (gm, standby):
        setup = open_setup(tab)
        setup.get_by_text("Report a bug").click()
        with tab.page.expect_download() as download:
            button(setup, "Save the rulings").click()
        file = tmp_path / download.value.suggested_filename
        download.value.save_as(file)
        (rulings,) = [len(found["rulings"]) for found in json.loads(file.read_bytes())["worlds"]]
        assert rulings >= 3
        assert wildbond("replay", file).stdout == f"Rulings replayed: {rulings} the same, 0 different.\n"
    gm.screenshot("browser-export")
