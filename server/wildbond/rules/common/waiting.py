"""A draft that waits for the GM: what its card says, and what is left of it once it waits no longer."""

from msgspec.structs import replace

from wildbond.rules.common.comparison import changes
from wildbond.rules.common.designs import describe
from wildbond.runtime.lines import line
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Situation
from wildbond_protocol.cards import Button, Line
from wildbond_protocol.events import Approve, Reject
from wildbond_protocol.ledger import Draft, ReturnCause, ReturnedDraft, entry_key, returned_subject


def buttons(draft: Draft) -> tuple[Button, ...]:
    """Each names the draft, so that neither decides a later one unseen."""
    key = entry_key(draft.design)
    return (
        Button(line("button.approve"), Approve(key, draft.id)),
        Button(line("button.reject"), Reject(key, draft.id)),
    )


def review(now: Situation, draft: Draft) -> list[Line]:
    """All that the GM needs in order to decide."""
    return [*describe(now, draft.design), *changes(now, draft.design)]


def card_lines(now: Situation, draft: Draft) -> list[Line]:
    return [line("draft.waits", author=draft.author), *review(now, draft)]


def close(ruling: Ruling, before: Situation, draft: Draft, *decision: Line) -> None:
    """Put the decision on the draft's card, in place of its buttons. It was made on the facts `before`."""
    ruling.card.rewrite(draft.id, [*decision, *review(before, draft)])


def handed_back(ruling: Ruling, draft: Draft, cause: ReturnCause, reason: str = "") -> ReturnedDraft:
    """The entry that keeps it for its author. One that they have there already is their later work."""
    later = ruling.now.entry(ReturnedDraft, returned_subject(entry_key(draft.design), draft.author))
    returned = ReturnedDraft(ruling.id, draft.design, draft.author, cause, reason)
    return replace(returned, design=later.design) if later else returned
