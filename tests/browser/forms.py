"""What the tests of the creature forms share."""

from playwright.sync_api import expect

from tests.browser.screens import button, stored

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
