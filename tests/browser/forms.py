"""What the tests of the creature forms share."""

from playwright.sync_api import expect

from tests.browser.playing import track, wait_for_rulings
from tests.browser.screens import button, card, stored, tracker_row, window

OPEN = "(await import('/modules/wildbond/scripts/ui/forms/open.mjs'))"


def save(form):
    button(form, "Save").click()
    expect(form).to_have_count(0)


def edit(client, kind):
    client.run(f"await {OPEN}.editDesign(design);", design=stored(client, kind))
    return client.page.locator(".wildbond-design")


def drop(form, uuid, kind="Item"):
    dragged = form.page.evaluate_handle(
        """(dragged) => {
          const data = new DataTransfer();
          data.setData("text/plain", JSON.stringify(dragged));
          return data;
        }""",
        {"type": kind, "uuid": uuid},
    )
    form.dispatch_event("drop", {"dataTransfer": dragged})


def newest(form):
    return form.locator(".wildbond-entry").last


def bring_in(client, camp, column, row):
    button(tracker_row(client, camp.mira_token), "Bring in Action").click()
    client.place(column, row)
    stored(client, "fielded")
    wait_for_rulings(client)


def aim(client, camp, ability):
    """The first of a command's two clicks. Gives the command window."""
    button(tracker_row(client, camp.mira_token), "Command Bonus action").click()
    order = window(client, "Command ")
    order.get_by_role("button", name=ability).click()
    return order


def command(client, camp, ability, token, caught=()):
    """An area is given only once its player has seen who is `caught` in it."""
    order = aim(client, camp, ability)
    client.hover(token)
    for name in caught:
        expect(order.get_by_role("status")).to_contain_text(name)
    client.page.mouse.down()
    client.page.mouse.up()
    expect(order).to_have_count(0)
    expect(card(client, ability)).to_be_visible()
    wait_for_rulings(client)


def next_round(gm):
    track(gm, "Next Round")
    wait_for_rulings(gm)
