"""Options and fixtures that every kind of test shares."""

from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--scenes", type=Path, help="a folder of scenes exported from Foundry")
    parser.addoption("--actors", type=Path, help="a folder of actors exported from dnd5e")
    parser.addoption("--screenshots", type=Path, help="a folder for the browser tests' screenshots")


def _given_folder(request, option):
    folder = request.config.getoption(option)
    if folder is None:
        pytest.skip(f"needs {option}=DIR")
    return folder


@pytest.fixture(scope="session")
def scenes_dir(request):
    return _given_folder(request, "--scenes")


@pytest.fixture(scope="session")
def actors_dir(request):
    return _given_folder(request, "--actors")
