"""Options and fixtures that every kind of test shares."""

import os
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# Containers often switch Python's bytecode cache off. The tests start hundreds of servers, and each would
# then spend most of its start-up compiling.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--scenes", type=Path, help="a folder of scenes exported from Foundry")
    parser.addoption("--actors", type=Path, help="a folder of actors exported from dnd5e")
    parser.addoption("--creatures", type=Path, help="a folder of dnd5e's NPCs as JSON, to count their riders")
    parser.addoption(
        "--srd", type=Path, help="a folder of dnd5e's beasts and spells as JSON, to try as items"
    )
    parser.addoption("--screenshots", type=Path, help="a folder for the browser tests' screenshots")


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    """The whole suite runs on every core. Tests chosen by path run in this process, unless `-n` is given."""
    is_worker = hasattr(config, "workerinput")
    if not (is_worker or config.option.file_or_dir) and config.getoption("numprocesses", None) is None:
        config.option.numprocesses = "auto"
        # Small batches, so that the slow browser tests at the end are shared out evenly.
        config.option.maxschedchunk = 8


def pytest_collection_modifyitems(config, items):
    """Browser tests of exported actors are left out, not skipped, so that a skip always means no browser."""
    for option, fixture in (
        ("--actors", "actors_dir"),
        ("--creatures", "creatures_dir"),
        ("--srd", "srd_dir"),
    ):
        if config.getoption(option) is None:
            config.hook.pytest_deselected(items=[item for item in items if fixture in item.fixturenames])
            items[:] = [item for item in items if fixture not in item.fixturenames]


@pytest.fixture(scope="session")
def scenes_dir(request):
    return request.config.getoption("--scenes") or pytest.skip("needs --scenes=DIR")


@pytest.fixture(scope="session")
def actors_dir(request):
    return request.config.getoption("--actors")


@pytest.fixture(scope="session")
def srd_dir(request):
    return request.config.getoption("--srd")


@pytest.fixture(scope="session")
def creatures_dir(request):
    return request.config.getoption("--creatures")
