"""A creature's row in the panel."""

from tests.browser.screens import button


def unfolded(panel, name):
    """The row, with its details open."""
    row = panel.get_by_role("region", name=name)
    button(row, f"Details of {name}").click()
    return row
