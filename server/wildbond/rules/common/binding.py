"""Designs coming into force and going out of it. A player's takes effect only when the GM approves it."""

from wildbond.rules.common.designs import describe, problems
from wildbond.runtime.events import Orphaned
from wildbond.runtime.kind import bearer_of, character_of, kind_of
from wildbond.runtime.lines import line
from wildbond.runtime.ruling import Refused, Ruling
from wildbond.runtime.situation import Situation
from wildbond_protocol.cards import Button
from wildbond_protocol.designs import Design
from wildbond_protocol.events import Approve, Propose, Reject, Unbind
from wildbond_protocol.ledger import Draft, LastSeen, Paused, entry_key, subject_in

MAX_DRAFTS = 100


def draft_buttons(draft: Draft) -> tuple[Button, ...]:
    key = entry_key(draft.design)
    return Button(line("button.approve"), Approve(key, draft.id)), Button(line("button.reject"), Reject(key))


def _begin(ruling: Ruling, title: str, design: Design | None) -> Design:
    ruling.card.final = True
    if design is None:
        ruling.card.private = True
        raise Refused(line("refused.no-draft" if title in ("approved", "rejected") else "refused.unbound"))
    # A villain's creatures are no news for the players.
    character = ruling.now.actors.get(character_of(design))
    by_gm = ruling.options.sender is None or ruling.options.sender.gm
    ruling.card.private = by_gm and character is not None and character.kind != "character"
    ruling.card.begin(title, ruling.now.creature_name(design), character_of(design))
    return design


def _refuse_problems(ruling: Ruling, design: Design) -> None:
    if found := problems(ruling.now, design):
        ruling.card.lines += found[1:]
        raise Refused(found[0])


def propose(ruling: Ruling, event: Propose) -> None:
    sender = ruling.options.sender
    by_player = sender is not None and not sender.gm
    design = _begin(ruling, "draft" if by_player else "bound", event.design)
    _refuse_problems(ruling, design)
    if sender is None or sender.gm:
        _bind(ruling, design)
        return
    if len(ruling.now.entries(Draft)) >= MAX_DRAFTS:
        raise Refused(line("refused.too-many-drafts", limit=MAX_DRAFTS))
    draft = Draft(ruling.id, design, sender.name)
    ruling.record(draft)
    ruling.card.say("draft.waits", author=sender.name)
    ruling.card.lines += describe(ruling.now, design)
    ruling.card.buttons += draft_buttons(draft)


def approve(ruling: Ruling, event: Approve) -> None:
    draft = ruling.now.entry(Draft, event.design)
    design = _begin(ruling, "approved", draft.design if draft else None)
    if draft and event.draft not in (None, draft.id):
        raise Refused(line("refused.draft-changed"))
    _refuse_problems(ruling, design)
    _bind(ruling, design)


def reject(ruling: Ruling, event: Reject) -> None:
    draft = ruling.now.entry(Draft, event.design)
    _begin(ruling, "rejected", draft.design if draft else None)
    ruling.record(drop=(draft,) if draft else ())
    ruling.card.say("draft.rejected")


def _bind(ruling: Ruling, design: Design) -> None:
    """The documents come first, so that the ledger never names what is not there."""
    bound = kind_of(design).bind(ruling, design)
    draft = ruling.now.entry(Draft, entry_key(design))
    design = bound if isinstance(bound, Design) else design
    ruling.record(design, drop=(draft,) if draft else ())
    ruling.card.lines += describe(ruling.now, design)


def is_orphan(now: Situation, design: Design) -> bool:
    """A companion outlives its character, so that the GM can give it another."""
    return bearer_of(design) not in now.actors


def unbind(ruling: Ruling, event: Unbind | Orphaned) -> None:
    found = ruling.now.design(event.design)
    if isinstance(event, Orphaned) and not (found and is_orphan(ruling.now, found)):
        return
    design = _begin(ruling, "unbound", found)
    kind_of(design).unbind(ruling, design)
    own = LastSeen(subject_in(event.design))
    ruling.record(drop=(design, Paused(event.design), Draft("", design), own))
    ruling.card.say("draft.orphaned" if isinstance(event, Orphaned) else "draft.unbound")
