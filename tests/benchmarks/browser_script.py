"""The script that a player's tab has loaded: at the start, and after each thing that they first do."""

from playwright.sync_api import expect

from tests.benchmarks import browser
from tests.benchmarks.routes import report
from tests.browser.loading import kilobytes, scripts_requested
from tests.browser.screens import open_panel, submit, wait_for_ferocity

FILES, KILOBYTES = 57, 190


def be_asked(at):
    submit(at.gm, {"type": "override-ferocity", "companion": at.camp.fang.uuid, "value": 10})
    wait_for_ferocity(at.ana, at.camp, 10)
    at.gm.eval("void await game.combat.nextTurn()")
    expect(at.ana.page.locator(".wildbond-asking")).to_be_visible()


def main():
    with browser.packaged() as (seats, _):
        at = browser.open_table(seats)
        scripts = scripts_requested(at.ana)
        report("a player's script at the start, in files", "", len(scripts), f"<= {FILES}")
        report("a player's script at the start, in KB", "", kilobytes(scripts), f"<= {KILOBYTES}")
        for first, act in (
            ("roll", browser.time_a_turn),
            ("question", be_asked),
            ("look at the panel", lambda at: open_panel(at.ana)),
        ):
            act(at)
            print(
                f"| after their first {first} | {len(scripts)} files, {kilobytes(scripts):.0f} KB |",
                flush=True,
            )
