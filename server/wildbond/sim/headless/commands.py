"""Carries out the server's commands. The protocol's docstrings say what each must do."""

from copy import deepcopy
from itertools import pairwise
from math import hypot

from msgspec.structs import replace

from wildbond.sim.headless import items, sheets, system
from wildbond.sim.headless.documents import Documents, Gone, TokenDocument, scene_of, unlinked_actor
from wildbond.sim.headless.identity import WhoIsWho
from wildbond_protocol import commands as c
from wildbond_protocol.answers import Answer, Done, Failed, HpChanged, Paid
from wildbond_protocol.facts import Vitals
from wildbond_protocol.scene import Place

Stamped = c.Damage | c.Heal | c.Consume | c.Refund

SLOT = "slot"
PIXELS_OF_ROUNDING = 1.5


def carry_out(documents: Documents, request_id: str, command: c.Command) -> Answer:
    try:
        if isinstance(command, Stamped):
            return _once(documents, request_id, command)
        _write(documents, request_id, command)
    except Gone as gone:
        return Failed("gone", str(gone))
    return Done()


def _once(documents: Documents, request_id: str, command: Stamped) -> Answer:
    actor = WhoIsWho(documents).need(command.actor)
    if request_id in actor.applied:
        return actor.applied[request_id]
    before = actor.vitals
    answer: Answer = Done()
    match command:
        case c.Damage():
            amount = system.after_resistances(actor, command.parts)
            system.lose_hp(actor, amount)
            answer = HpChanged(amount, before, actor.vitals)
        case c.Heal():
            system.heal(actor, command.amount, command.temporary)
            answer = HpChanged(command.amount, before, actor.vitals)
        case c.Consume() if command.item not in actor.items:
            raise Gone(command.item)
        case c.Consume() if actor.slots is None:
            answer = Paid(upcast=_upcast(command))
        case c.Consume() if actor.slots:
            actor.slots -= 1
            answer = Paid(SLOT, _upcast(command))
        case c.Consume():
            return Failed("refused", f"{actor.name} has no spell slot left.")
        case c.Refund() if command.receipt == SLOT and actor.slots is not None:
            actor.slots += 1
    actor.applied[request_id] = answer
    return answer


def _upcast(command: c.Consume) -> int:
    """This table's `usage` is the slot's extra levels."""
    return int(command.usage) if command.usage.isdecimal() else 0


def _write(documents: Documents, request_id: str, command: c.Command) -> None:
    who = WhoIsWho(documents)
    match command:
        case c.Record():
            merged = {**documents.ledger.entries, **command.entries}
            entries = {key: entry for key, entry in merged.items() if entry is not None}
            documents.ledger = replace(documents.ledger, entries=entries, last_write=request_id)
        case c.SetFerocity():
            documents.own_form(who.need(command.actor)).ferocity = command.value
        case c.SetVitals():
            who.need(command.actor).vitals = command.vitals
        case c.SetStatus() if command.active or who.actor_for(command.actor):
            system.set_condition(who.need(command.actor), command.status, command.active)
        case c.AddEffect():
            for actor in who.forms_for(command.actor) or [who.need(command.actor)]:
                system.add_effect(actor, command.effect)
        case c.RemoveEffect():
            for actor in who.forms_for(command.actor):
                system.remove_effect(actor, command.effect)
        case c.Move():
            _move(documents, command)
        case c.PlaceToken():
            _place_token(documents, who, command)
        case c.SetHidden():
            documents.token(command.token).hidden = command.hidden
        case c.RemoveToken():
            documents.delete_token(command.token)
        case c.SetUses():
            items.set_uses(who.need(command.actor), command.uses, command.spent)
        case c.PostItem():
            documents.posted[request_id] = items.need(who.need(command.actor), command.item).name
        case c.Tame():
            sheets.tame(documents, command)
        case c.Grow():
            system.grow(who.need(command.actor), command.numbers)
        case c.Release():
            sheets.release(documents, command)
        case c.WriteSpell():
            sheets.write_spell(documents, command)
        case c.EraseSpell():
            sheets.erase_spell(documents, command)
        case c.Build():
            sheets.build(documents, command)


def _move(documents: Documents, command: c.Move) -> None:
    for token, leg in [(documents.token(leg.token), leg) for leg in command.legs]:
        if ahead := leg.waypoints if command.action == "displace" else _remaining(token.place, leg):
            # Foundry stops a token at its next waypoint while the game is paused.
            stops_short = documents.game_paused and command.action != "displace"
            token.place = ahead[0] if stops_short else ahead[-1]


def _remaining(place: Place, leg: c.Leg) -> tuple[Place, ...]:
    """A token that was put off its route stays there, as nobody has checked the way back for walls."""
    route = leg.waypoints
    if place in route:
        return route[route.index(place) + 1 :]
    for index, (start, end) in enumerate(pairwise((leg.start, *route))):
        if _lies_between(place, start, end):
            return route[index:]
    return ()


def _lies_between(place: Place, start: Place, end: Place) -> bool:
    dx, dy = end.x - start.x, end.y - start.y
    along = ((place.x - start.x) * dx + (place.y - start.y) * dy) / (dx * dx + dy * dy or 1)
    share = min(1, max(0, along))
    return hypot(start.x + share * dx - place.x, start.y + share * dy - place.y) <= PIXELS_OF_ROUNDING


def _place_token(documents: Documents, who: WhoIsWho, command: c.PlaceToken) -> None:
    if command.token in documents.tokens:
        return
    actor = who.need(command.actor) if command.linked else documents.actor(command.actor)
    if scene_of(command.token) not in documents.scenes:
        raise Gone(command.token)
    if not command.linked:
        actor = deepcopy(actor)
        actor.uuid = unlinked_actor(command.token, command.actor)
        actor.name, actor.kind, actor.max_hp = command.name, "npc", max(actor.max_hp, 1)
        actor.vitals = Vitals(actor.max_hp)
        documents.actors[actor.uuid] = actor
    documents.tokens[command.token] = TokenDocument(
        command.token, actor.uuid, command.name, command.place, command.disposition, command.hidden
    )
