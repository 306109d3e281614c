"""What the tests of the module's screens share. Creatures are made through the client, to spare the forms."""

from playwright.sync_api import expect

from tests.browser.harness.creatures import id_for

CLIENT = "(await import('/modules/wildbond/scripts/client/index.mjs'))"
DRAWINGS = "canvas.controls.children.filter((child) => child instanceof PIXI.Graphics).length"
SUMMON_ID, SPELL_ID = id_for("Wisp"), id_for("WispSpell")
STEED = f"Actor.{id_for('Ash')}"


def wait_until_live(*clients):
    for client in clients:
        client.wait(f"{CLIENT}.status().live")


def sit_down(table, camp, server):
    """The GM and Ana, once both hear the rules."""
    clients = table.join(server=server), table.join(camp.ana)
    wait_until_live(*clients)
    return clients


def sit_down_alone(table, server):
    gm = table.join(server=server)
    wait_until_live(gm)
    return gm


def submit(client, intent):
    client.eval(f"{CLIENT}.submit(intent)", intent=intent)


def stored(client, kind):
    """Waits for the ledger's first entry of this type."""
    return client.wait(f"{CLIENT}.entriesOf(kind)[0]", kind=kind)


def wait_until_gone(client, kind):
    client.wait(f"{CLIENT}.entriesOf(kind).length === 0", kind=kind)


def _make(gm, design, name):
    submit(gm, {"type": "propose", "design": design})
    expect(card(gm, f"Setting up {name}")).to_be_visible()
    gm.wait(f"{CLIENT}.panelView().creatures.some((view) => view.name === name)", name=name)


def bind_fang(gm, camp, ferocity=0, name="Fang"):
    attack = f"{id_for('Bite')}.{id_for('attack')}"
    design = {"type": "wild-design", "companion": camp.fang.uuid, "caregiver": camp.mira.uuid}
    _make(gm, design | {"attack": attack}, name)
    if ferocity:
        submit(gm, {"type": "override-ferocity", "companion": camp.fang.uuid, "value": ferocity})
        wait_for_ferocity(gm, camp, ferocity)


def wait_for_ferocity(client, camp, value):
    client.wait(f"{CLIENT}.ferocityOf(fang) === wanted", fang=camp.fang, wanted=value)


def make_wisp(gm, camp, **fields):
    design = {"type": "summon-design", "id": SUMMON_ID, "spell": SPELL_ID, "caster": camp.mira.uuid}
    _make(gm, design | {"name": "Wisp", **fields}, "Wisp")


def cast_wisp(client):
    submit(client, {"type": "cast", "summon": SUMMON_ID})
    wait_for_summon(client)


def wait_for_summon(client):
    """Its token and ledger entry come a moment before the orders, without which damage goes unnoticed.

    The outlook follows the orders.
    """
    client.wait(f"{CLIENT}.panelView().creatures.some((view) => view.kind === 'summon' && view.present)")


def make_ash(gm, camp, *traits):
    kick = {"id": id_for("Kick"), "name": "Kick", "kind": "attack", "formula": "1d6"}
    design = {"type": "commanded-design", "companion": STEED, "handler": camp.mira.uuid, "name": "Ash"}
    more = [{"id": id_for(kind), "name": kind, "kind": kind} for kind in traits]
    _make(gm, design | {"abilities": [kick | {"description": "Both hind hooves."}, *more]}, "Ash")


def set_house_rules(gm, **rules):
    submit(gm, {"type": "set-house-rules", "rules": {"type": "house-rules", **rules}})
    stored(gm, "house-rules")


def begin_combat(gm, camp):
    gm.eval("combat.startCombat()", combat=camp.combat)


def cards(client, words):
    return client.page.locator(".message-content .wildbond-card", has_text=words)


def card(client, words):
    """The latest chat card with these words."""
    return cards(client, words).last


def unfold(within):
    """Opens a card's menu, which has the rarer overrides, and all of a quiet turn's."""
    within.locator(".wildbond-menu > summary").click()
    return within


def window(client, title):
    titled = client.page.locator(".window-title", has_text=title)
    return client.page.locator(".wildbond-window", has=titled)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def open_panel(client):
    client.page.locator("[data-tool=wildbond]").click()
    return client.page.locator("#wildbond-panel")


def open_hub(client, actor):
    """By the paw on the actor's sheet, which is then closed."""
    sheet = client.open_sheet(actor)
    sheet.locator(".wildbond-open").click()
    sheet.locator("[data-action=close]").dispatch_event("click")
    return window(client, "Wildbond:")


def open_form(client, actor, maker, title):
    hub = open_hub(client, actor)
    button(hub, maker).click()
    hub.locator("[data-action=close]").dispatch_event("click")
    return window(client, title)


def fill(form, answers):
    """Answers by label: words are typed or picked, and True ticks a box."""
    for label, answer in answers.items():
        control = form.get_by_label(label, exact=True)
        if answer is True:
            control.check()
        elif control.evaluate("(it) => it.localName") == "select":
            control.select_option(label=answer)
        else:
            control.fill(str(answer))


def entry(form, name):
    return form.get_by_role("group", name=name, exact=True)


def tracker_row(client, token):
    return client.page.locator(f"[data-combatant-id='{token.id}']")


def look(client, name):
    """Checks that every word on the screen was found, and takes its picture in both themes."""
    expect(client.page.locator("body")).not_to_contain_text("WILDBOND.")
    for theme in ("light", "dark"):
        client.set_theme(theme)
        client.screenshot(f"{name}-{theme}")
