"""The long stories, as they are played against the server."""

import pytest
from playwright.sync_api import expect

from tests.browser import test_story_commanded, test_story_summons, test_story_wild
from tests.browser.embedded.hosting import borrow, close_setup
from tests.browser.screens import window

for story in (test_story_wild, test_story_summons, test_story_commanded):
    borrow(globals(), story)


@pytest.fixture(autouse=True)
def nothing_to_pair(monkeypatch):
    def wait_instead(gm, _server):
        expect(window(gm, "Set-up")).to_contain_text("Wildbond is running")
        close_setup(gm)

    monkeypatch.setattr(test_story_wild, "pair", wait_instead)
