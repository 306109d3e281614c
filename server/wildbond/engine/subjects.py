"""Whom an event concerns: which rulings must take turns, and who may ask for it."""

from wildbond.rules.wild.spending import price_of
from wildbond.runtime import events as internal
from wildbond.runtime.events import AnyEvent
from wildbond.runtime.situation import Situation, character_of, details
from wildbond_protocol import events
from wildbond_protocol.designs import CommandedDesign, Design, SummonDesign, WildDesign
from wildbond_protocol.ledger import Draft, entry_key
from wildbond_protocol.messages import Sender


def _keeper(now: Situation, actor: str) -> str:
    """A commanded companion takes turns with its handler. A wild one is on its own."""
    commanded = now.entry(CommandedDesign, actor)
    return commanded.handler if commanded else actor


def _design_keeper(design: Design | None) -> set[str]:
    if design is None:
        return set()
    return {design.companion if isinstance(design, WildDesign) else character_of(design)}


def subjects(event: AnyEvent, now: Situation) -> set[str]:
    """Two rulings that share a subject run one after the other."""
    match event:
        case events.TurnChanged():
            return {event.turn.combat}
        case events.CombatEnded():
            return {event.combat}
        case events.Propose():
            return _design_keeper(event.design)
        case events.Approve() | events.Reject() | events.Unbind() | internal.Orphaned():
            draft = now.entry(Draft, event.design)
            return _design_keeper(now.design(event.design) or (draft.design if draft else None))
        case events.Used():
            # A reaction, such as Shield, must not cut short the question of whether a hit landed.
            user = [_keeper(now, event.actor)] if event.activation in ("action", "bonus") else []
            price = price_of(now, event.item)
            return {*user, *([price[0].companion] if price else [])}
        case events.OverrideFerocity() | events.Attempted():
            # Neither waits behind an open question: the first may well be the GM's answer to it.
            return set()
    if summon := getattr(event, "summon", None):
        return _design_keeper(now.entry(SummonDesign, summon))
    named = (getattr(event, role, None) for role in ("companion", "character", "caster", "actor"))
    return {_keeper(now, actor) for actor in named if actor}


def may_ask(sender: Sender | None, event: AnyEvent, now: Situation) -> bool:
    """A player acts only for characters that they own. The module has checked who made a report."""
    if sender is None or sender.gm or not isinstance(event, events.Intent):
        return True
    if isinstance(event, events.GmIntent):
        return False
    characters = subjects(event, now)
    if isinstance(event, events.Propose):
        key = entry_key(event.design)
        draft = now.entry(Draft, key)
        replaced = (event.design, now.design(key), draft.design if draft else None)
        characters = {character_of(design) for design in replaced if design}
    return all(each in now.actors and sender.user in details(now.actors[each]).owners for each in characters)
