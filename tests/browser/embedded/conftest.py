"""In this folder the module is the unpacked zip, and `server` is the rules in the GM's browser."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.embedded.hosting import PATIENCE_MS, InBrowser, TappedSeats, unpack_module
from tests.browser.harness import table as tables
from tests.browser.harness.server import RulesServer
from tests.browser.harness.site import Site


def pytest_collection_modifyitems(config, items):
    """Python is slow to start and knows nothing of Foundry's versions, so each test runs as one of them."""
    seen, spare = set(), []
    for item in reversed(items):
        given = getattr(item, "callspec", None) and item.callspec.params
        if given and "target" in given and Path(__file__).parent in item.path.parents:
            case = (item.originalname, repr({name: given[name] for name in given if name != "target"}))
            spare += [item] * (case in seen)
            seen.add(case)
    config.hook.pytest_deselected(items=spare)
    items[:] = [item for item in items if item not in spare]


@pytest.fixture(scope="session")
def unpacked(browser, tmp_path_factory):
    if not (shutil.which("npm") or os.environ.get("WILDBOND_MODULE_ZIP")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("packaging the module needs Node.js")
    return unpack_module(tmp_path_factory.mktemp("module"))


@pytest.fixture(scope="session")
def seats(browser, unpacked):
    with Site(unpacked) as site:
        yield TappedSeats(browser, site)
        site.shutdown()


@pytest.fixture(autouse=True)
def patience(browser, monkeypatch):
    usual = tables.PATIENCE_MS
    monkeypatch.setattr(tables, "PATIENCE_MS", PATIENCE_MS)
    expect.set_options(timeout=PATIENCE_MS)
    yield
    expect.set_options(timeout=usual)


@pytest.fixture
def server(table):
    return InBrowser(table)


@pytest.fixture
def real_server(tmp_path):
    running = RulesServer(tmp_path)
    running.start()
    yield running
    running.kill()
    print(running.output)
