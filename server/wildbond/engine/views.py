"""What the panel, the tracker and the token HUD show, and a form's preview."""

from collections.abc import Iterator

from msgspec.structs import replace

from wildbond.board import Board
from wildbond.rules.common import waiting
from wildbond.rules.common.designs import describe, problems
from wildbond.rules.common.hindrances import hindrance
from wildbond.rules.common.orders import BoardLookup, board_of
from wildbond.runtime.kind import bearer_of, character_of, kind_of
from wildbond.runtime.lines import line
from wildbond.runtime.situation import Situation, details
from wildbond_protocol.designs import Design
from wildbond_protocol.ledger import Draft, Paused, entry_key
from wildbond_protocol.messages import Inquiry, Outlook, Preview
from wildbond_protocol.views import CreatureView, DraftView, Notice


def drawing_panel(now: Situation, boards: BoardLookup, notices: list[Notice]) -> Iterator[Outlook | None]:
    """It pauses with None before each creature, and ends with the panel."""
    creatures = []
    for design in now.designs():
        key = entry_key(design)
        if character_of(design) not in now.actors:
            notices.append(Notice(line("notice.no-character", name=now.creature_name(design)), design=key))
        elif bearer_of(design) in now.actors:
            yield None
            creatures.append(_view(now, design, board_of(boards, now, design)))
            notices += [Notice(text, design=key) for text in kind_of(design).notices(now, design)]
    drafts = tuple(_draft(now, draft) for draft in now.entries(Draft))
    yield Outlook(tuple(creatures), drafts, tuple(notices), now.is_paused())


def preview(inquiry: Inquiry) -> Preview:
    now, design = Situation(inquiry.facts), inquiry.design
    lines, found = describe(now, design), problems(now, design)
    return Preview(inquiry.id, tuple(lines), tuple(found), kind_of(design).slots(design))


def _owners(now: Situation, design: Design) -> tuple[str, ...]:
    character = now.actors.get(character_of(design))
    return details(character).owners if character else ()


def _draft(now: Situation, draft: Draft) -> DraftView:
    title = line("draft.by", name=now.creature_name(draft.design), author=draft.author)
    lines = (title, *waiting.review(now, draft))
    return DraftView(
        entry_key(draft.design), draft.design, _owners(now, draft.design), lines, waiting.buttons(draft)
    )


def _view(now: Situation, design: Design, board: Board | None) -> CreatureView:
    body, key = now.body(design), entry_key(design)
    view = CreatureView(
        key=key,
        kind="wild",
        name=now.creature_name(design),
        character=character_of(design),
        owners=_owners(now, design),
        actor=now.actor_of(design),
        token=body.token.uuid if body else None,
        paused=now.entry(Paused, key) is not None,
        secret=kind_of(design).is_secret(now, design),
    )
    view = kind_of(design).view(now, design, board, view)
    if now.is_away(design):
        view = replace(view, troubles=(*view.troubles, replace(line("view.away"), audience="players")))
    if found := hindrance(now, design):
        view = replace(view, troubles=(*view.troubles, found.text), cures=(*found.cures, *view.cures))
    return replace(view, lines=(*view.lines, *view.troubles), buttons=(*view.cures, *view.buttons))
