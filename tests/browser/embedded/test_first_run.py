"""A new GM with the zip and nothing else, on each kind of host."""

import ssl
from contextlib import ExitStack

import pytest
import trustme
from playwright.sync_api import expect

from tests.browser.embedded.hosting import TappedSeats, close_setup
from tests.browser.harness.chromium import INSECURE_HOST
from tests.browser.harness.site import Site
from tests.browser.harness.table import Table
from tests.browser.playing import roll_when_asked, track, wait_for_hp
from tests.browser.screens import button, card, look, tracker_row, window

WATCH_THE_PAGE = """
    globalThis.lights = new Set();
    new MutationObserver(() => lights.add(document.querySelector(".wildbond-light")?.textContent))
      .observe(document, { subtree: true, childList: true, characterData: true });
    globalThis.sockets = [];
    globalThis.WebSocket = class extends WebSocket { constructor(url) { super(url); sockets.push(url); } };"""


def bind_in_the_setup(gm):
    setup = window(gm, "Set-up")
    setup.get_by_label("Beast").select_option(label="Fang")
    button(setup, "Bind it to a caregiver…").click()
    form = window(gm, "Wild Companion")
    form.get_by_label("Caregiver", exact=True).select_option(label="Mira")
    button(form, "Save").click()
    expect(setup).to_contain_text("Bound: Fang.")


@pytest.fixture
def hosted(browser, unpacked, world, request):
    """Gives a table at a site of its own, and every address that each browser asked for, by its seat."""
    with ExitStack() as stack:

        def serve(**options):
            site = stack.enter_context(Site(unpacked, **options))
            stack.callback(site.shutdown)
            return site

        class WatchedSeats(TappedSeats):
            def new_context(self):
                context, addresses = super().new_context(), []
                context.add_init_script(WATCH_THE_PAGE)
                context.on("request", lambda sent: addresses.append(sent.url))
                asked.append(addresses)
                return context

            def give_back(self, seat):
                seat.context.close()

        def sit_at(site):
            table = Table(WatchedSeats(browser, site), world, request.config.getoption("--screenshots"))
            stack.callback(lambda: errors.extend(table.close()))
            return table

        asked, errors = [], []
        yield serve, sit_at, asked
    assert errors == []


def test_a_new_gm_enables_the_module_and_reaches_a_rampage_over_plain_http(hosted, world, camp):
    serve, sit_at, asked = hosted
    site = serve(host=INSECURE_HOST, prefix="/tables/vtt")
    site.types[".wasm"] = "application/octet-stream"
    table = sit_at(site)
    gm = table.join()
    setup = window(gm, "Set-up")
    expect(setup.get_by_label("Beast")).to_be_visible()
    expect(setup.get_by_label("Pairing link")).to_be_hidden()
    gm.screenshot("browser-starting")
    ana = table.join(camp.ana)
    expect(setup).to_contain_text("Wildbond is running")
    look(gm, "browser-setup")
    bind_in_the_setup(gm)
    close_setup(gm)

    world.dice(d4=[4, 4, 4], d20=[2, 15], d6=1)
    track(gm, "Begin Combat")
    for ferocity in (4, 8):
        expect(tracker_row(ana, camp.mira_token)).to_contain_text(f"Fang: Ferocity {ferocity}")
        track(gm, "Next Round")
    roll_when_asked(ana, "Calm Your Companion", "DC 17")
    expect(card(ana, "The rampage is over")).to_be_visible()
    wait_for_hp(ana, camp.mira, 44 - (1 + 3) - 12 // 2)
    look(gm, "browser-rampage")

    assert gm.eval("[isSecureContext, sockets.length]") == [False, 1]
    assert len(gm.eval("[...lights].filter((words) => /starting… \\d+%/.test(words))")) >= 3
    ours, standin = f"{site.url}/modules/wildbond/", f"{site.origin}/standin/"
    allowed = (ours, standin, f"{site.url}/game?", f"{site.url}/icons/", f"{site.url}/systems/")
    by_gm, by_ana = asked
    assert [address for address in by_gm + by_ana if not address.startswith(allowed)] == []
    assert f"{ours}runtime/pyodide.asm.wasm" in by_gm
    assert [address for address in by_ana if "/runtime/" in address or "/worker/" in address] == []


def test_it_runs_over_https_with_the_modules_files_on_another_origin(hosted, camp):
    serve, sit_at, _ = hosted
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(tls)
    site = serve(tls=tls)
    site.module_host = serve(tls=tls)
    gm = sit_at(site).join()
    expect(window(gm, "Set-up")).to_contain_text("Wildbond is running")
    bind_in_the_setup(gm)
    assert "/modules/wildbond/runtime/pyodide.asm.wasm" in site.module_host.requested


@pytest.mark.parametrize("file", ["runtime/pyodide.asm.wasm", "runtime/rules.zip", "worker/rules.mjs"])
def test_a_file_that_the_host_lacks_is_reported_at_once(hosted, camp, file):
    serve, sit_at, _ = hosted
    site = serve()
    site.missing = file
    table = sit_at(site)
    table.expect_error("404|could not be loaded")
    gm = table.join()
    expect(window(gm, "Set-up")).to_contain_text("rules could not start in this browser")
    gm.screenshot("browser-no-start")
