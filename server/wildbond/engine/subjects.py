"""Whom an event concerns: which rulings must take turns, and who may ask for it."""

from wildbond.runtime.events import AnyEvent, Correction, Hindered, Orphaned, Outage
from wildbond.runtime.kind import KINDS, character_of, kind_of
from wildbond.runtime.situation import Situation, details
from wildbond_protocol import events
from wildbond_protocol.designs import Design
from wildbond_protocol.ledger import Draft, entry_key
from wildbond_protocol.messages import Sender


def _of_design(design: Design | None) -> set[str]:
    return {kind_of(design).subject(design)} if design else set()


def _of_actor(now: Situation, actor: str) -> set[str]:
    return _of_design(now.bound.get(actor)) if now.bearer(actor) == actor and actor in now.bound else {actor}


def subjects(event: AnyEvent, now: Situation) -> set[str]:
    """Two rulings that share a subject run one after the other."""
    match event:
        case events.TurnChanged():
            return {event.turn.combat}
        case events.CombatEnded():
            return {event.combat}
        case events.Propose():
            return _of_design(event.design)
        case events.Approve() | events.Reject() | events.Unbind() | Orphaned() | Hindered():
            draft = now.entry(Draft, event.design)
            return _of_design(now.design(event.design) or (draft.design if draft else None))
        case Outage():
            return {subject for missed in event.events for subject in subjects(missed, now)}
        case Correction():
            return set(event.subjects)
        case events.OverrideFerocity() | events.Attempted():
            # Neither waits behind an open question: the first may well be the GM's answer to it.
            return set()
    named = [getattr(event, role, None) for role in ("companion", "character", "caster", "actor")]
    if isinstance(event, events.Used) and event.activation not in ("action", "bonus"):
        # A reaction, such as Shield, spends nothing that the character's own rulings count.
        named = []
    found = {subject for actor in named if actor for subject in _of_actor(now, actor)}
    return found.union(*(kind.subjects(now, event) for kind in KINDS.values()))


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
