"""The rules in the browser, from the packaged module, with the browser's profile and cache on disk.

Times are by the wall clock, as a browser has no other. The sides of each ratio take turns.
"""

import statistics
import tempfile
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from playwright.sync_api import expect, sync_playwright

from tests.benchmarks import far_route, serving
from tests.benchmarks.routes import report
from tests.browser.embedded.hosting import PATIENCE_MS, rules_worker, state_is, unpack_module
from tests.browser.harness import table as tables
from tests.browser.harness.camp import build_camp
from tests.browser.harness.chromium import ARGUMENTS, find_browser
from tests.browser.harness.seats import VIEWPORT, Seats
from tests.browser.harness.server import RulesServer
from tests.browser.harness.site import Site
from tests.browser.harness.world import World
from tests.browser.screens import CLIENT, bind_fang, sit_down, submit, wait_for_ferocity
from tests.server.client import hello
from tests.server.fight import FANG, MIRA, record
from tools import runtime
from wildbond.net.limits import MIB
from wildbond_protocol.events import Attacked
from wildbond_protocol.messages import encode

STARTS, TURNS_TIMED, ROUTES = 5, 15, 15
TURNS, STRETCH, TOKENS = 2_000, 250, 6
FEROCITY = f"{CLIENT}.ferocityOf(fang)"
NOW = "performance.timeOrigin + performance.now()"

TIME_THE_START = """
    Object.defineProperty(globalThis, "standin", { configurable: true, set(standin) {
      Object.defineProperty(globalThis, "standin", { value: standin });
      globalThis.startTook = standin.started.then(() => new Promise((resolve) => {
        const ready = performance.now();
        const look = () => document.querySelector("[data-light=on]") && resolve(performance.now() - ready);
        new MutationObserver(look).observe(document, { subtree: true, attributes: true, childList: true });
      }));
    } });"""
BARE_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; loadPyodide().then(() => postMessage(0));'
START_BARE = """async () => {
    const began = performance.now();
    const worker = new Worker("/modules/wildbond/bare/worker.mjs", { type: "module" });
    await new Promise((resolve) => (worker.onmessage = resolve));
    worker.terminate();
    return performance.now() - began;
}"""
AWAIT_MESSAGE = f"""
    const log = document.querySelector("#chat .chat-log");
    const before = log.lastElementChild?.dataset.messageId;
    globalThis.shownAt = new Promise((resolve) => {{
      const watcher = new MutationObserver(() => {{
        const newest = log.lastElementChild;
        const isShown = newest.dataset.messageId !== before && newest.querySelector(selector);
        if (isShown) resolve({NOW}), watcher.disconnect();
      }});
      watcher.observe(log, {{ subtree: true, childList: true }});
    }});"""
# A card is first shown while its die is still to be rolled. It has its meter once the turn is ruled on.
RULED = ".wildbond-card .wildbond-meter"
START_ALONE = """async (journal) => {
    const worker = new Worker("/modules/wildbond/scripts/worker/rules.mjs", { type: "module" });
    let heard = [];
    let wake;
    worker.onmessage = ({ data }) => data.kind === "frame" && (heard.push(data.frame), wake?.());
    worker.postMessage({ kind: "start", runtimeBytes: 1, journal });
    worker.postMessage({ kind: "connect" });
    globalThis.exchange = async (frames, count) => {
      for (const frame of frames) worker.postMessage({ kind: "frame", frame });
      while (heard.length < count) await new Promise((resolve) => (wake = resolve));
      return heard.splice(0);
    };
}"""
PLAY = """async (text) => {
    for (const [frames, answers] of JSON.parse(text)) {
      if (String(await exchange(frames, answers.length)) !== String(answers)) return false;
    }
    return true;
}"""
MEMORY = "[pyodide._module.HEAPU8.length, pyodide.FS.stat('/journal/journal.sqlite').size]"
COUNT_RULINGS = """
import sqlite3
sqlite3.connect("/journal/journal.sqlite").execute("SELECT count(*) FROM cases").fetchone()[0]"""


class Profiles(Seats):
    """Each seat is a browser of its own."""

    def __init__(self, chromium, site, stack):
        super().__init__(chromium, site)
        self._stack = stack

    def new_context(self):
        folder = self._stack.enter_context(tempfile.TemporaryDirectory())
        context = self._browser.launch_persistent_context(
            folder, executable_path=find_browser(), args=ARGUMENTS, viewport=VIEWPORT
        )
        context.add_init_script(TIME_THE_START)
        return self._stack.enter_context(context)


def medians(repeats, *jobs):
    """After one round to warm up."""
    rounds = [[job() for job in jobs] for _ in range(repeats + 1)][1:]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def eventful_turn(table):
    serving.next_round(table)
    for total in (5, 15):
        table.report(Attacked(MIRA, total, target=FANG, ac=10))


def fill_journal(seats):
    """Plays a recorded fight straight to a worker, in the browser that the next GM will sit down at."""
    seat = seats.take()
    page = seat.tab({})
    with page.expect_worker() as started:
        page.evaluate(START_ALONE, "wildbond /test-world")
    page.evaluate("(frame) => exchange([frame], 1)", encode(hello("", world="test-world")).decode())
    opening, *turns = record(serving.crowded_table(TOKENS), TURNS, eventful_turn)
    sizes = []
    for stretch in [[opening], *(turns[at : at + STRETCH] for at in range(0, TURNS, STRETCH))]:
        script = [[[text.decode() for text in side] for side in each] for turn in stretch for each in turn]
        assert page.evaluate(PLAY, encode(script).decode()), "the worker's answers differ from the recording"
        sizes.append([size / MIB for size in started.value.evaluate(MEMORY)])
    heaps, files = zip(*sizes[1:], strict=True)
    print(f"Every {STRETCH} turns, in MiB. Heap: {' '.join(f'{size:.1f}' for size in heaps)}.", end=" ")
    print(f"Journal: {' '.join(f'{size:.1f}' for size in files)}.")
    measured = f"{heaps[-1]:.1f} + {files[-1]:.1f} MiB"
    report(f"the heap and the journal after {TURNS:,} turns", measured, heaps[-1] + files[-1], "<= 150")
    report(
        f"the heap, against that after {STRETCH} turns", f"{heaps[0]:.1f} MiB", heaps[-1] / heaps[0], "<= 1.1"
    )
    page.close()
    return seat


def open_table(seats, server=None, gms_seat=None, messages=()):
    """Mira is alone in the combat, so every Next Turn is a ruling."""
    world = World()
    camp = build_camp(world)
    del camp.combat["combatants"][1:]
    for message in messages:
        world.add("ChatMessage", message)
    if not server:
        world.setting("wildbond.rulesPlace", "browser")
    if gms_seat:
        seats._free.append(gms_seat)
    pairing = server or SimpleNamespace(address="ws://127.0.0.1:1", code="unused")
    gm, ana = sit_down(tables.Table(seats, world, None), camp, pairing)
    bind_fang(gm, camp)
    gm.eval("void await combat.startCombat()", combat=camp.combat)
    gm.wait(FEROCITY, fang=camp.fang)
    return SimpleNamespace(gm=gm, ana=ana, camp=camp)


def time_until_shown(at, act, selector):
    at.ana.run(AWAIT_MESSAGE, selector=selector)
    began = at.gm.run(f"const at = {NOW}; {act}; return at;")
    return at.ana.page.evaluate("shownAt") - began


def calm_down(at):
    submit(at.gm, {"type": "override-ferocity", "companion": at.camp.fang.uuid, "value": 0})
    wait_for_ferocity(at.ana, at.camp, 0)
    # The card of that override, and the facts that follow it, must be out of the way.
    at.gm.page.wait_for_timeout(400)


def next_turn(at):
    taken = time_until_shown(at, "document.querySelector('[data-action=nextTurn]').click()", RULED)
    at.ana.wait(FEROCITY, fang=at.camp.fang)
    at.gm.page.wait_for_timeout(200)
    return taken


def time_a_turn(at):
    calm_down(at)
    return next_turn(at)


def time_a_start(gm):
    gm.reload()
    taken = gm.page.evaluate("startTook")
    state_is(gm, "leading")
    return taken


def route_in(worker):
    for name in ("dungeons", "far_route"):
        source = Path(__file__).with_name(f"{name}.py").read_text("utf-8")
        write = "pyodide.FS.mkdirTree('tests/benchmarks'); pyodide.FS.writeFile(path, source);"
        worker.evaluate(f"([path, source]) => {{ {write} }}", [f"tests/benchmarks/{name}.py", source])
    worker.evaluate("pyodide.runPython('from tests.benchmarks import far_route')")
    return partial(worker.evaluate, "pyodide.runPython('far_route.milliseconds()')")


def compare(work, repeats, target, ours, theirs):
    ours, theirs = medians(repeats, ours, theirs)
    report(work, f"{ours:.1f} / {theirs:.1f} ms", ours / theirs, target)


def against_the_server():
    with packaged() as (seats, folder):
        server = RulesServer(folder)
        server.start()
        try:
            here, served = open_table(seats), open_table(seats, server)
            turns = partial(time_a_turn, here), partial(time_a_turn, served)
            compare("Next Turn to the card / the server", TURNS_TIMED, "<= 1.5", *turns)
        finally:
            server.kill()
        route = route_in(rules_worker(here.gm))
        compare("a far route / CPython", ROUTES, "<= 3", route, far_route.milliseconds)
        compare_starts("ready to running / a bare Pyodide", here.gm)


def compare_starts(work, gm):
    compare(work, STARTS, "<= 1.3", partial(time_a_start, gm), partial(gm.page.evaluate, START_BARE))


def long_journal():
    with packaged() as (seats, _):
        full, empty = open_table(seats, gms_seat=fill_journal(seats)), open_table(seats)
        rulings = rules_worker(full.gm).evaluate("(code) => pyodide.runPython(code)", COUNT_RULINGS)
        turns = partial(time_a_turn, full), partial(time_a_turn, empty)
        compare(f"Next Turn with {rulings:,} rulings / a new journal", TURNS_TIMED, "<= 1.2", *turns)
        compare_starts(f"ready to running with {rulings:,} rulings / a bare Pyodide", full.gm)


@contextmanager
def packaged():
    """Seats at a site that serves the packaged module, and a scratch folder."""
    tables.PATIENCE_MS = PATIENCE_MS
    expect.set_options(timeout=PATIENCE_MS)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        module = unpack_module(folder / "module")
        (module / "bare").mkdir()
        for name, content in (
            runtime.npm_package(runtime.PYODIDE) | {"worker.mjs": BARE_WORKER.encode()}
        ).items():
            (module / "bare" / name).write_bytes(content)
        site = stack.enter_context(Site(module))
        stack.callback(site.shutdown)
        chromium = stack.enter_context(sync_playwright()).chromium
        yield Profiles(chromium, site, stack), folder
