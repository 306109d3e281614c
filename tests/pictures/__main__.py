"""Takes the pictures of the manual's first fight: `python -m tests.pictures [FOLDER]`."""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser.harness.chromium import ARGUMENTS, HOW_TO_GET_ONE, find_browser
from tests.browser.harness.seats import Seats
from tests.browser.harness.server import RulesServer
from tests.browser.harness.site import ROOT, Site
from tests.browser.harness.table import PATIENCE_MS, Table
from tests.browser.harness.world import TARGETS, World
from tests.pictures.first_fight import FirstFight


def main(folder):
    expect.set_options(timeout=PATIENCE_MS)
    with tempfile.TemporaryDirectory() as scratch, Site() as site, sync_playwright() as playwright:
        path = find_browser() or sys.exit(HOW_TO_GET_ONE)
        seats = Seats(playwright.chromium.launch(executable_path=path, args=ARGUMENTS), site)
        server, table = RulesServer(Path(scratch)), Table(seats, World(TARGETS[-1]), None)
        server.start()
        try:
            FirstFight(table, server, folder).play()
        finally:
            errors = table.close()
            server.kill()
            site.shutdown()
    sys.exit("\n".join(errors) or None)


main(Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "docs" / "pictures")
