"""The ready-made creatures in tests, and invented actors and items under the UUIDs that they refer to."""

import json

from playwright.sync_api import expect

from tests.browser.harness import creatures
from tests.browser.harness.site import ROOT
from tests.browser.screens import button

FILES = {
    path.stem: json.loads(path.read_bytes())
    for path in (ROOT / "foundry-module" / "creatures").glob("*.json")
}


def name_in(file):
    return file["design"].get("origin", file["design"])["name"]


def glare(name="Glare"):
    """One creature within 30 ft makes a DC 12 Wisdom save, or takes 2d6 psychic damage."""
    save = {
        "type": "save",
        "activation": {"type": "action"},
        "range": {"value": "30", "units": "ft", "override": True},
        "save": {"ability": ["wis"], "dc": {"calculation": "", "formula": "12"}},
        "damage": {"onSave": "none", "parts": [{"number": 2, "denomination": 6, "types": ["psychic"]}]},
    }
    activities = {creatures.id_for("save"): {"_id": creatures.id_for("save"), **save}}
    words = (
        "<section class='secret'><p>It blinks.</p></section><p>Its eyes &amp; @UUID[Item.x]{teeth} glow.</p>"
    )
    system = {"activities": activities, "description": {"value": words}}
    return {"_id": creatures.id_for(name), "name": name, "type": "feat", "system": system}


def _beast(attack):
    beast = creatures.wolf()
    if attack:
        bite, (item, activity) = beast["items"][0], attack.split(".")
        bite["_id"], bite["system"]["activities"] = item, {activity: {"_id": activity, "type": "attack"}}
    return beast


def stock_compendiums(world):
    """Before anyone joins. Every beast has the numbers of `creatures.wolf`, and every item is a `glare`."""
    for file in FILES.values():
        for uuid, reference in file.get("references", {}).items():
            _, system, pack, kind, document_id = uuid.split(".")
            own, pack = {"_id": document_id, "name": reference["name"]}, f"{system}.{pack}"
            if kind == "Actor":
                world.packed_actor(_beast(file["design"].get("attack")) | own, pack=pack)
            else:
                world.packed_item(glare() | own, pack=pack)


def open_gallery(client):
    client.run("await (await import('/modules/wildbond/scripts/ui/forms/open.mjs')).openGallery();")
    return client.page.locator("#wildbond-gallery")


def choose(gallery, *names):
    for name in names:
        gallery.locator(".wildbond-tile", has=gallery.page.get_by_text(name, exact=True)).click()


def pick(client, creature, character, press="Add it"):
    """In the gallery, which is open."""
    gallery = client.page.locator("#wildbond-gallery")
    choose(gallery, creature, character)
    button(gallery, press).click()
    expect(gallery).to_have_count(0)
