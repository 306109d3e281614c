"""The packaged module, and the tests' hold on the rules when they run in a browser."""

import io
import os
import shutil
import time
import zipfile
from contextlib import suppress
from pathlib import Path

from tests.browser.harness.seats import VIEWPORT, Seats
from tests.browser.screens import CLIENT, button
from tools import runtime
from wildbond.install import module

#: Python starts in a second or two, and in many more on a busy machine.
PATIENCE_MS = 120_000


def built_runtime():
    """Built once for each set of pins. The Python source is added afresh whenever the module is packed."""
    folder = runtime.BUILD / f"runtime-{runtime.PYODIDE.version}-{runtime.MSGSPEC.version}"
    if not folder.exists():
        draft = folder.with_name(f"draft-{os.getpid()}")
        runtime.build_runtime(draft)
        # Another process may have finished first.
        with suppress(OSError):
            draft.rename(folder)
        shutil.rmtree(draft, ignore_errors=True)
    return folder


def unpack_module(folder):
    """The zip that WILDBOND_MODULE_ZIP names, or else one that is packed from the checkout."""
    source = os.environ.get("WILDBOND_MODULE_ZIP") or io.BytesIO(module.archive(runtime=built_runtime()))
    with zipfile.ZipFile(source) as archive:
        archive.extractall(folder)
    return folder


class TappedSeats(Seats):
    def new_context(self):
        context = self._browser.new_context(viewport=VIEWPORT, ignore_https_errors=True)
        context.add_init_script(path=Path(__file__).with_name("tap.js"))
        return context


def state_is(client, state):
    client.wait(f"{CLIENT}.status().state === state", state=state)


def rules_worker(client):
    """Playwright's handle on the worker, once it is running the rules."""
    state_is(client, "leading")
    return [worker for worker in client.page.workers if worker.url.endswith("/rules.mjs")][-1]


def open_setup(gm):
    if not gm.page.locator("#wildbond-setup").count():
        gm.eval("void await game.settings.sheet.render({ force: true })")
        button(gm.page, "Open set-up").last.click()
        gm.page.locator("#settings-config [data-action=close]").dispatch_event("click")
    return gm.page.locator("#wildbond-setup")


def close_setup(gm):
    gm.page.locator("#wildbond-setup [data-action=close]").click()


def was_told(client, words):
    client.wait("ui.notifications.history.some(({ message }) => message.includes(words))", words=words)


class Caught:
    def __init__(self, client):
        self.client = client
        self._number = client.eval("(globalThis.handled ??= []).push(tap.caught.shift()) - 1")

    def deliver(self):
        self.client.run("handled[number].deliver();", number=self._number)

    def release(self):
        self.client.run("handled[number].release();", number=self._number)

    def cut(self):
        """Loses the frame and all behind it, and makes the link again."""
        self.client.run(
            f"const client = {CLIENT}; handled[number].cut(); client.reconnect();", number=self._number
        )


class InBrowser:
    """Takes the place of the server and of its proxy in the tests that were written for those."""

    # The browser is paired, and the world's choice counts for more.
    address, code = "ws://127.0.0.1:1", "unused"

    def __init__(self, table):
        self._table = table
        table.world.setting("wildbond.rulesPlace", "browser")

    def _gms(self):
        tabs = [client for client in self._table.clients if not client.page.is_closed()]
        return [client for client in tabs if client.user.id == self._table.world.gm.id]

    def kill(self):
        """The worker dies, and no other can start."""
        self._table.expect_error("The test (killed it|lets no worker start)")
        for gm in self._gms():
            gm.run("tap.write('down', true); tap.kill();")
            gm.wait(f"{CLIENT}.status().cause")
            gm.page.evaluate("document.getElementById('notifications').replaceChildren()")

    stop = kill

    def start(self):
        for gm in self._gms():
            gm.run(f"tap.write('down', false); {CLIENT}.reconnect();")

    def restart(self):
        self.kill()
        self.start()

    def catch(self, *names):
        self._gms()[0].eval("tap.write('wanted', names)", names=names)

    def caught(self):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while time.monotonic() < deadline:
            for gm in self._gms():
                if gm.eval("tap.caught.length"):
                    return Caught(gm)
            time.sleep(0.02)
        raise AssertionError("Still waiting for " + str(self._gms()[0].eval("tap.read('wanted')")))


def borrow(namespace, source, *, without=()):
    """Makes another file's tests and fixtures this file's too, to be run with this folder's fixtures."""
    for name, value in vars(source).items():
        is_fixture = type(value).__name__ == "FixtureFunctionDefinition"
        if (name.startswith("test_") or is_fixture) and name not in without:
            namespace[name] = value
