"""Holds a part of the page to axe-core's rules for accessibility."""

from axe_playwright_python.sync_playwright import Axe


def check(client, selector):
    """Fails with each rule that is broken within `selector`, and where. The rest is the stand-in's."""
    found = Axe().run(client.page, selector)
    assert found.violations_count == 0, found.generate_report()
