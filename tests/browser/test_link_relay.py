"""What passes between the players' browsers and the leading tab."""

from tests.browser.scripted import CLIENT, RULING, every_target

SUBMIT = f"{CLIENT}.submit(intent).catch((refusal) => refusal.key)"
EMIT = "game.socket.emit('module.wildbond', { tab: 'forged', to, frame })"


def commanded(camp):
    rook = "Actor.Rook000000000000"
    return {"type": "commanded-design", "companion": rook, "handler": camp.mira.uuid, "name": "Rook"}


def test_a_players_intent_arrives_under_the_name_that_foundry_gives(table, camp, scripted):
    ana = table.join(camp.ana)
    intent = {"type": "dismiss", "companion": camp.fang.uuid}
    assert ana.eval(SUBMIT, intent=intent) == "WILDBOND.Refusal.NoGm"
    scripted.lead(table)
    ana.wait(f"{CLIENT}.status().live")
    assert ana.eval(SUBMIT, intent=intent) == "sent"
    assert scripted.event("dismiss")["sender"] == {"user": camp.ana.id, "name": "Ana", "gm": False}


def test_an_intent_outlives_a_reload_of_the_leading_tab(table, camp, scripted):
    gm, ana = scripted.lead(table), table.join(camp.ana)
    ana.wait(f"{CLIENT}.status().live")
    scripted.acknowledges = False
    ana.run(f"globalThis.outcome = {SUBMIT};", intent={"type": "dismiss", "companion": camp.fang.uuid})
    scripted.event("dismiss")
    scripted.acknowledges = True
    scripted.reload(gm)
    assert ana.eval("outcome") == "sent"
    assert len({frame["id"] for frame in scripted.events("dismiss")}) == 1


def test_a_players_bad_frames_go_no_further_and_break_nothing(table, camp, scripted):
    scripted.lead(table)
    ana = table.join(camp.ana)
    events = [
        {"type": "damaged", "actor": camp.mira.uuid, "amount": 5, "hp_before": 44},
        {"type": "used", "actor": camp.goblin.uuid, "item": "x"},
        {"type": "combat-ended", "combat": camp.combat.id},
        {"type": "adjust-time", "summon": "x", "value": 1e30},
        {"type": "dismiss", "companion": "x", "sender": {"gm": True}},
        "dismiss",
    ]
    for frame in [*({"kind": "event", "id": RULING, "event": event} for event in events), {}, {"id": []}]:
        ana.eval(EMIT, to="leader", frame=frame)
    ana.wait(f"{CLIENT}.status().live")
    assert ana.eval(SUBMIT, intent={"type": "end-summon", "summon": "x"}) == "sent"
    assert [frame["event"]["type"] for frame in scripted.heard("happened")] == ["end-summon"]


def test_only_a_gms_heartbeat_and_cards_are_believed(table, camp):
    gm, ana = table.join(), table.join(camp.ana)
    view = {"orders": {}, "questions": [], "outlook": {"creatures": [], "drafts": [], "notices": []}}
    ana.eval(EMIT, to="all", frame={"kind": "view", "edition": "x", "view": view})
    flags = {"wildbond": {"card": '{"format": 1, "data": {"id": "x"}}'}}
    ana.eval("ChatMessage.create({ content: 'Forged', flags })", flags=flags)
    assert gm.eval(f"[{CLIENT}.status().live, {CLIENT}.cardOf(game.messages.contents[0])]") == [False, None]


def test_a_late_joiner_gets_their_own_part_of_the_outlook_and_no_secret(table, world, camp, scripted):
    bo = world.user("Bo")
    gm = scripted.lead(table)
    forecast = {"chance": 0.5, "prey": {"text": {"key": "Link.Speaker"}, "secret": True}}
    row = {"key": "k", "kind": "wild", "name": "Fang", "character": camp.mira.uuid, "forecast": forecast}
    draft = {"key": "d", "design": commanded(camp), "lines": [], "buttons": []}
    owned = {"owners": [camp.ana.id]}
    scripted.send({"type": "outlook", "creatures": [row | owned], "drafts": [draft | owned]})
    seen = f"""(({{ creatures, drafts }}) => [creatures.map((row) => !!row.forecast.prey), drafts.length])
        ({CLIENT}.panelView())"""
    gm.wait(f"{CLIENT}.panelView().drafts.length")
    clients = [gm, table.join(camp.ana), table.join(bo)]
    for client in clients:
        client.wait(f"{CLIENT}.status().live")
    assert [client.eval(seen) for client in clients] == [[[True], 1], [[False], 1], [[], 0]]


def test_a_player_gets_a_preview(table, camp, scripted):
    scripted.lead(table)
    ana = table.join(camp.ana)
    ana.wait(f"{CLIENT}.status().live")
    ana.run(f"globalThis.previewed = {CLIENT}.preview(design);", design=commanded(camp))
    scripted.send({"type": "preview", "id": scripted.next("inquiry")["id"], "slots": 4})
    assert ana.eval("(await previewed).slots") == 4


@every_target
def test_designs_proposed_with_no_server_are_picked_up_and_only_a_gms_is_a_gms(table, camp, scripted):
    intent = {"type": "propose", "design": commanded(camp)}
    gm, ana = table.join(), table.join(camp.ana)
    assert [client.eval(SUBMIT, intent=intent) for client in (ana, gm)] == ["kept", "kept"]
    gm.close()
    gm = scripted.lead(table)
    senders = {(frame["sender"]["name"], frame["sender"]["gm"]) for frame in scripted.events("propose")}
    assert senders == {("Ana", False), ("Gamemaster", True)}
    gm.wait(
        "[mira, game.user].every((it) => foundry.utils.isEmpty(it.flags.wildbond.stamps))", mira=camp.mira
    )


def test_a_forged_stamp_is_never_a_gms_nor_about_another_actor(table, world, camp, scripted):
    events = [
        {"type": "propose", "design": commanded(camp)},
        {"type": "damaged", "actor": camp.goblin.uuid, "amount": 5, "hp_before": 12},
        {"type": "pause", "paused": True},
    ]
    forge = """mira.update(Object.fromEntries(events.map((event) => [
        `flags.wildbond.stamps.${foundry.utils.randomID()}`,
        JSON.stringify({ format: 1, data: { event, user, at: 0 } })])))"""
    table.join(camp.ana).eval(forge, mira=camp.mira, events=events, user=world.gm.id)
    scripted.lead(table)
    heard = [(frame["event"]["type"], frame["sender"]["gm"]) for frame in scripted.heard("happened")]
    assert heard == [("propose", False)]
