"""Designs coming into force and going out of it. How a player's gets that far is in `drafts.py`."""

from wildbond.rules.common import growth, waiting
from wildbond.rules.common.designs import describe
from wildbond.runtime.events import Orphaned
from wildbond.runtime.kind import bearer_of, character_of, kind_of
from wildbond.runtime.lines import line
from wildbond.runtime.ruling import Refused, Ruling
from wildbond.runtime.situation import Situation
from wildbond_protocol.designs import Design
from wildbond_protocol.events import Unbind
from wildbond_protocol.ledger import Draft, Entry, LastSeen, Paused, subject_in


def begin(ruling: Ruling, title: str, design: Design) -> None:
    ruling.card.final = True
    # A villain's creatures are no news for the players.
    character = ruling.now.actors.get(character_of(design))
    by_gm = ruling.options.sender is None or ruling.options.sender.gm
    ruling.card.private = by_gm and character is not None and character.kind != "character"
    ruling.card.begin(title, ruling.now.creature_name(design), character_of(design))


def bind(ruling: Ruling, design: Design, drop: tuple[Entry, ...]) -> None:
    """The documents come first, so that the ledger never names what is not there."""
    bound = kind_of(design).bind(ruling, design)
    design = bound if isinstance(bound, Design) else design
    ruling.record(design, drop=drop)
    ruling.card.lines += describe(ruling.now, design)


def is_orphan(now: Situation, design: Design) -> bool:
    """A companion outlives its character, so that the GM can give it another."""
    return bearer_of(design) not in now.actors


def unbind(ruling: Ruling, event: Unbind | Orphaned) -> None:
    before, design = ruling.now, ruling.now.design(event.design)
    if isinstance(event, Orphaned) and not (design and is_orphan(before, design)):
        return
    if design is None:
        ruling.card.private = True
        raise Refused(line("refused.unbound"))
    begin(ruling, "unbound", design)
    growth.shed(ruling, design)
    kind_of(design).unbind(ruling, design)
    own = LastSeen(subject_in(event.design))
    draft = ruling.now.entry(Draft, event.design)
    returned = [waiting.handed_back(ruling, draft, "unbound")] if draft else []
    ruling.record(*returned, drop=(design, Paused(event.design), Draft("", design), own))
    ruling.card.say("draft.orphaned" if isinstance(event, Orphaned) else "draft.unbound")
    if draft:
        waiting.close(ruling, before, draft, line("draft.outlived", author=draft.author))
