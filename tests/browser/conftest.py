"""Fixtures for the browser tests. See tests/standin/README.md."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.harness.camp import build_camp
from tests.browser.harness.chromium import ARGUMENTS, HOW_TO_GET_ONE, find_browser
from tests.browser.harness.seats import Seats
from tests.browser.harness.server import RulesServer
from tests.browser.harness.site import Site
from tests.browser.harness.table import PATIENCE_MS, Table
from tests.browser.harness.world import TARGETS, World
from tests.browser.scripted import ScriptedServer


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Browser tests go last: Playwright keeps an event loop running, which asyncio tests cannot share."""
    items.sort(key=lambda item: Path(__file__).parent in item.path.parents)


@pytest.fixture(scope="session")
def browser():
    path = find_browser()
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(HOW_TO_GET_ONE)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=ARGUMENTS)


@pytest.fixture(scope="session")
def seats(browser):
    with Site() as site:
        yield Seats(browser, site)
        site.shutdown()


@pytest.fixture
def target():
    """The pair of versions. Parametrize `target` over `TARGETS` to run a test as each."""
    return os.environ.get("WILDBOND_TARGET", TARGETS[0])


@pytest.fixture
def world(target):
    return World(target)


@pytest.fixture
def table(seats, world, request):
    opened = Table(seats, world, request.config.getoption("--screenshots"))
    yield opened
    if errors := opened.close():
        pytest.fail("Errors in the browser:\n" + "\n".join(errors), pytrace=False)


@pytest.fixture
def server(browser, tmp_path):
    """The real server, started. Its output is shown when the test fails."""
    running = RulesServer(tmp_path)
    running.start()
    yield running
    running.kill()
    print(running.output)


@pytest.fixture
def scripted():
    running = ScriptedServer()
    yield running
    running.stop()
    assert running.undecodable == []


@pytest.fixture
def camp(world):
    return build_camp(world)
