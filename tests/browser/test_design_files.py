"""Duplicating a creature, exporting it, and importing it into a world that may lack what it refers to."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.forms import edit, save
from tests.browser.gallery import FILES, choose, glare, open_gallery, pick, stock_compendiums
from tests.browser.harness import axe, creatures
from tests.browser.harness.site import ROOT
from tests.browser.screens import (
    CLIENT,
    button,
    card,
    entry,
    look,
    sit_down,
    sit_down_alone,
    stored,
    submit,
    window,
)

FORMATS = ROOT / "tests" / "formats"
MARKUP = "<img src=x onerror=alert(1)> [[/r 1d6]]"


def offer(client, content, name="pet.json"):
    """Chooses a file in the gallery, which is open."""
    gallery = client.page.locator("#wildbond-gallery")
    with client.page.expect_file_chooser() as chooser:
        button(gallery, "Import a file…").click()
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    chooser.value.set_files({"name": name, "mimeType": "application/json", "buffer": content})
    return gallery


def imported(client, content):
    """The form, for the only character."""
    open_gallery(client)
    button(offer(client, content), "Look it over…").click()
    return client.page.locator(".wildbond-design")


def exported(client, kind):
    form = edit(client, kind)
    with client.page.expect_download() as download:
        button(form, "Export to a file").click()
    form.locator("[data-action=close]").click()
    return download.value.suggested_filename, json.loads(download.value.path().read_bytes())


def changed(name, /, **fields):
    return FILES[name] | {"design": FILES[name]["design"] | fields}


def test_a_format_1_file_opens_also_as_a_windows_editor_saves_it(table, world, camp, server):
    homebrew = world.add("Item", glare("Hard Stare"))
    gm = sit_down_alone(table, server)
    text = (FORMATS / "design-1.json").read_text("utf-8")
    form = imported(gm, text.replace("\n", "\r\n").encode("utf-8-sig"))
    expect(form).to_contain_text("so it uses this world's own Hard Stare")
    save(form)

    design = stored(gm, "commanded-design")
    assert (design["name"], design["handler"], design["grows"]) == ("Braisé", camp.mira.uuid, True)
    bite, breath, armor, stare = design["abilities"]
    assert (bite["formula"], armor["ac"], stare["item"]) == ("1d8 + @mod", 14, homebrew.uuid)
    assert (breath["area"]["shape"], breath["on_save"], breath["recharge"]) == ("cone", "half", 5)


def test_a_wild_companion_from_another_world_falls_back_on_the_compendiums(table, world, camp, server):
    stock_compendiums(world)
    gm = sit_down_alone(table, server)
    form = imported(gm, (FORMATS / "design-1-wild.json").read_bytes())
    expect(form).to_contain_text("It uses Brown Bear as the compendium has it")
    expect(form).to_contain_text("The caregiver does not have Horn, so that Ferocity action was left out.")
    look(gm, "import-notes")
    save(form)
    design = stored(gm, "wild-design")
    paid = gm.eval("costs.map(({ item }) => fromUuidSync(item).name)", costs=design["costs"])
    assert paid == ["Dreadful Glare", "Trample", "Deadly Leap", "Sabre"]
    assert design["attack"] == FILES["old-bramble"]["design"]["attack"]


def test_what_the_world_lacks_is_named_and_nothing_stands_in_silently(table, camp, server):
    gm = sit_down_alone(table, server)
    form = imported(gm, (FORMATS / "design-1-summon.json").read_bytes())
    expect(form).to_contain_text("This world does not have Owl, so the summon's token is just its picture.")
    expect(form).to_contain_text("This world does not have Poison Spray, so using it only reminds the GM.")
    save(form)
    design = stored(gm, "summon-design")
    effect = design["effects"][1]["effect"]
    assert (design["actor"], effect["outcome"], effect["text"]) == (None, "reminder", "Poison Spray")

    save(imported(gm, FILES["thistledown"]))
    flame = stored(gm, "commanded-design")["abilities"][2]
    assert (flame["kind"], flame["effect"], flame["item"]) == ("invented", None, None)

    imported(gm, FILES["sootpaw"])
    alert = gm.page.locator("#wildbond-gallery").get_by_role("alert")
    expect(alert).to_contain_text("This world does not have the actor Wolf. Bring it over")


@pytest.mark.parametrize(
    ("name", "kind"),
    [("Cinder", "commanded-design"), ("Barrow Lion", "summon-design"), ("Grumble", "wild-design")],
)
def test_an_export_names_no_character_and_comes_back_the_same(table, world, camp, server, name, kind):
    stock_compendiums(world)
    gm = sit_down_alone(table, server)
    open_gallery(gm)
    pick(gm, name, "Mira")
    first = stored(gm, kind)
    filename, file = exported(gm, kind)
    assert filename == f"wildbond-{name.lower().replace(' ', '-')}.json"
    assert camp.mira.id not in json.dumps(file)

    form = imported(gm, file)
    expect(form.locator(".wildbond-standing")).to_have_count(0)
    save(form)
    second = gm.wait(f"{CLIENT}.entriesOf(kind)[1]", kind=kind)

    def without_ids(design):
        text = json.dumps(design)
        ids = [design.get("companion"), design.get("id"), design.get("spell")]
        for made_up in filter(None, ids + [ability["id"] for ability in design.get("abilities", ())]):
            text = text.replace(made_up, "")
        return json.loads(text)

    assert second != first
    assert without_ids(second) == without_ids(first)


def test_a_duplicate_goes_to_another_character_and_not_to_the_first_ones_player(table, world, camp, server):
    stock_compendiums(world)
    odo = world.actor(creatures.caster())
    gm = sit_down_alone(table, server)
    open_gallery(gm)
    pick(gm, "Old Bramble", "Mira")
    bear = stored(gm, "wild-design")["companion"]
    submit(gm, {"type": "override-ferocity", "companion": bear, "value": 7})
    gm.wait(f"{CLIENT}.viewOf(bear)?.ferocity === 7", bear=bear)
    button(edit(gm, "wild-design"), "Duplicate…").click()
    gallery = gm.page.locator("#wildbond-gallery")
    choose(gallery, "Odo")
    look(gm, "duplicate")
    axe.check(gm, "#wildbond-gallery form")
    button(gallery, "Look it over…").click()
    save(window(gm, "Old Bramble (copy)"))

    first, copy = gm.wait(f"{CLIENT}.entriesOf('wild-design')[1] && {CLIENT}.entriesOf('wild-design')")
    assert (first["caregiver"], copy["caregiver"]) == (camp.mira.uuid, odo.uuid)
    assert [cost["item"].startswith(copy["companion"]) for cost in copy["costs"]] == [True] * 3
    actor = gm.eval("fromUuidSync(uuid)", uuid=copy["companion"])
    assert actor["name"] == "Old Bramble (copy)"
    sheets = "[a, b].map((uuid) => fromUuidSync(uuid).items.map((it) => [it.name, it.system.uses?.value]))"
    before, after = gm.eval(sheets, a=bear, b=copy["companion"])
    assert [name for name, _ in after] == [name for name, _ in before]
    assert not any(left for _, left in after)
    assert gm.wait(f"{CLIENT}.viewOf(uuid)", uuid=copy["companion"])["ferocity"] == 0
    assert not actor["ownership"].get(camp.ana.id)


@pytest.mark.parametrize(
    ("name", "kind"), [("Thistledown", "commanded-design"), ("Dewmother", "summon-design")]
)
def test_a_duplicate_has_the_edits_to_an_item_and_a_file_names_its_source(
    table, world, camp, server, name, kind
):
    stock_compendiums(world)
    gm = sit_down_alone(table, server)
    open_gallery(gm)
    pick(gm, name, "Mira")
    stored(gm, kind)
    copies = "game.actors.contents.flatMap(({ items }) => items.filter(({ flags }) => flags.wildbond?.copy))"
    gm.eval(f"{copies}[0].update({{ img: 'icons/edited.webp' }})")

    ((source, original),) = FILES[name.lower()]["references"].items()
    assert list(exported(gm, kind)[1]["references"].values()) == [original | {"source": source}]
    button(edit(gm, kind), "Duplicate…").click()
    button(gm.page, "Look it over…").click()
    save(gm.page.locator(".wildbond-design").last.filter(has_not_text="Duplicate"))
    gm.wait(f"{copies}.length === 2")
    assert gm.eval(f"{copies}.map(({{ img }}) => img)") == ["icons/edited.webp"] * 2


def test_a_wrong_huge_newer_or_hostile_file_is_refused_by_name(table, camp, server):
    gm = sit_down_alone(table, server)
    cinder, bite = FILES["cinder"], FILES["cinder"]["design"]["abilities"][0]
    refused = [
        (b"", "is damaged"),
        (json.dumps(cinder).encode()[:-40], "is damaged"),
        (b" " * 1_000_001, "is over 1 MB"),
        (json.dumps(cinder).encode("utf-16"), "is not saved as UTF-8"),
        (json.dumps(changed("cinder", name="Braisé"), ensure_ascii=False).encode("cp1252"), "as UTF-8"),
        (b"null", "is not a Wildbond creature"),
        (b"[" * 100_000 + b"]" * 100_000, "is not a Wildbond creature"),
        (creatures.wolf(), "is not a Wildbond creature"),
        (cinder | {"format": 2, "design": 7}, "was made by a newer Wildbond"),
        (cinder | {"format": "1"}, "“format”"),
        (cinder | {"design": None}, "“design”"),
        (cinder | {"design": {"type": "house-rules"}}, "“design.type”"),
        (cinder | {"design": {"type": "wild-design"}}, "“design.origin”"),
        (cinder | {"references": {"Item.x": {"name": 3}}}, "“references.Item.x.name”"),
        (changed("cinder", companion=camp.fang.uuid), "“design.companion”"),
        (changed("cinder", __proto__={"isGM": True}), "“design.__proto__”"),
        (changed("cinder", **{MARKUP: 1}), f"“design.{MARKUP}”"),
        (changed("cinder", name="x" * 257), "“design.name”"),
        (changed("cinder", abilities=[bite] * 33), "“design.abilities”"),
        (changed("cinder", abilities=[bite, bite | {"uses": 0}]), "“design.abilities.1.uses”"),
        (changed("cinder", abilities=[bite | {"area": {"shape": "cone"}}]), "“design.abilities.0.area.feet”"),
    ]
    gallery = open_gallery(gm)
    for number, (content, words) in enumerate(refused):
        offer(gm, content, f"<b>{number}.json")
        expect(gallery.get_by_role("alert")).to_contain_text(f"<b>{number}.json")
        expect(gallery.get_by_role("alert")).to_contain_text(words)
    look(gm, "import-refused")
    assert gm.eval(f"{CLIENT}.designs()") == []


def test_a_picture_on_another_host_is_kept_only_if_the_world_shows_it_already(table, camp, server):
    gm = sit_down_alone(table, server)
    known = "https://pictures.invalid/fang.png"
    # Nothing draws the actor here, so nothing asks for the picture.
    gm.run("fang.img = known;", fang=camp.fang, known=known)
    settle = """const { designFor } = await import('/modules/wildbond/scripts/ui/forms/importing.mjs');
        return (await designFor(file, mira)).design.img;"""
    paths = (known, "https://pictures.invalid/other.png", "\x01//pictures.invalid/other.png")
    kept = [gm.run(settle, file=changed("cinder", img=path), mira=camp.mira) for path in paths]
    assert kept == [known, "", ""]


def test_a_files_text_stays_text_and_its_picture_calls_on_no_other_host(table, camp, server):
    gm, ana = sit_down(table, camp, server)
    ability = {"name": MARKUP, "kind": "attack", "description": MARKUP, "formula": "1d6 +* ("}
    file = changed("cinder", name=MARKUP, description=MARKUP, img="//localhost/a.png", abilities=[ability])
    form = imported(ana, file | {"about": MARKUP})
    expect(form).to_contain_text("Its picture was left out")
    button(form, "Send to the GM").click()
    dice = entry(form, MARKUP).get_by_label("Dice")
    expect(dice).to_be_focused()
    dice.fill("1d6")
    button(form, "Send to the GM").click()
    button(card(gm, MARKUP), "Approve").click()
    design = stored(gm, "commanded-design")
    assert (design["name"], design["img"]) == (MARKUP, "")
    for client in (gm, ana):
        expect(client.page.locator("img[src=x]")).to_have_count(0)
