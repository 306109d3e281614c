"""S8: saving a design. A GM's takes effect at once, and a player's is a draft until the GM approves it.

Typed work is never dropped. A design that is sent comes into force, waits, or goes back to its author as a
`ReturnedDraft`. Only the author ends it, by sending another for that creature or by discarding it.
"""

from wildbond.rules.common import waiting
from wildbond.rules.common.binding import begin, bind
from wildbond.rules.common.designs import problems
from wildbond.runtime.lines import line
from wildbond.runtime.ruling import Refused, Ruling, Stopped
from wildbond_protocol.designs import Design
from wildbond_protocol.events import Approve, DiscardDraft, Propose, Reject
from wildbond_protocol.ledger import Draft, ReturnCause, ReturnedDraft, entry_key, returned_subject

MAX_DRAFTS = 100
MAX_RETURNED_EACH = 50


def _author(ruling: Ruling) -> str:
    return ruling.options.sender.name if ruling.options.sender else ""


def _own_returned(ruling: Ruling, key: str) -> tuple[ReturnedDraft, ...]:
    found = ruling.now.entry(ReturnedDraft, returned_subject(key, _author(ruling)))
    return (found,) if found else ()


def _refuse_problems(ruling: Ruling, design: Design) -> None:
    if found := problems(ruling.now, design):
        ruling.card.lines += found[1:]
        raise Refused(found[0])


def propose(ruling: Ruling, event: Propose) -> None:
    sender, design = ruling.options.sender, event.design
    by_player = sender is not None and not sender.gm
    begin(ruling, "draft" if by_player else "bound", design)
    try:
        _refuse_problems(ruling, design)
        (_put_before_gm if by_player else _save)(ruling, design)
    except (Refused, Stopped) as stop:
        # A GM's macro still has its design. A form that has closed does not.
        if by_player or event.keep or ruling.options.late:
            _keep(ruling, design, _cause_of(stop))
        raise


def _cause_of(stop: Refused | Stopped) -> ReturnCause:
    if isinstance(stop, Stopped):
        return "failed"
    return "no-room" if stop.reason.key.endswith("too-many-drafts") else "refused"


def _keep(ruling: Ruling, design: Design, cause: ReturnCause) -> None:
    author = _author(ruling)
    theirs = [each for each in ruling.now.entries(ReturnedDraft) if each.author == author]
    if len(theirs) >= MAX_RETURNED_EACH and not _own_returned(ruling, entry_key(design)):
        ruling.card.say("draft.not-kept", author=author, limit=MAX_RETURNED_EACH)
        return
    ruling.record(ReturnedDraft(ruling.id, design, author, cause))
    ruling.card.say("draft.returned", author=author)


def _put_before_gm(ruling: Ruling, design: Design) -> None:
    now, key = ruling.now, entry_key(design)
    draft, older = Draft(ruling.id, design, _author(ruling)), now.entry(Draft, key)
    if older is None and len(now.entries(Draft)) >= MAX_DRAFTS:
        raise Refused(line("refused.too-many-drafts", limit=MAX_DRAFTS))
    anothers = (
        [waiting.handed_back(ruling, older, "replaced")] if older and older.author != draft.author else []
    )
    ruling.record(draft, *anothers, drop=_own_returned(ruling, key))
    ruling.card.lines += waiting.card_lines(ruling.now, draft)
    ruling.card.buttons += waiting.buttons(draft)
    if older:
        waiting.close(ruling, now, older, line("draft.replaced", author=draft.author))


def _save(ruling: Ruling, design: Design) -> None:
    """The GM's own edit. A draft goes on waiting, and is now compared with this."""
    draft = ruling.now.entry(Draft, entry_key(design))
    own = _own_returned(ruling, entry_key(design))
    if draft and draft.design == design:
        _accept(ruling, draft, *own)
        return
    bind(ruling, design, own)
    if draft:
        ruling.card.say("draft.still-waits", author=draft.author)
        lines = [line("draft.compared-anew"), *waiting.card_lines(ruling.now, draft)]
        ruling.card.rewrite(draft.id, lines, waiting.buttons(draft))


def _accept(ruling: Ruling, draft: Draft, *drop: ReturnedDraft) -> None:
    before = ruling.now
    bind(ruling, draft.design, (draft, *drop))
    waiting.close(ruling, before, draft, line("draft.approved"))


def _to_decide(ruling: Ruling, title: str, event: Approve | Reject) -> Draft:
    """The draft that the GM read, if it is the one that waits."""
    draft = ruling.now.entry(Draft, event.design)
    if draft is None or event.draft not in (None, draft.id):
        ruling.card.private = True
        raise Refused(line("refused.draft-changed" if draft else "refused.no-draft"))
    begin(ruling, title, draft.design)
    return draft


def approve(ruling: Ruling, event: Approve) -> None:
    draft = _to_decide(ruling, "approved", event)
    _refuse_problems(ruling, draft.design)
    _accept(ruling, draft)


def reject(ruling: Ruling, event: Reject) -> None:
    draft, reason = _to_decide(ruling, "rejected", event), event.reason.strip()
    ruling.record(waiting.handed_back(ruling, draft, "turned-down", reason), drop=(draft,))
    ruling.card.say("draft.rejected")
    if reason:
        ruling.card.say("draft.reason", reason=reason)
    ruling.card.say("draft.returned", author=draft.author)
    waiting.close(ruling, ruling.now, draft, *ruling.card.lines)


def discard(ruling: Ruling, event: DiscardDraft) -> None:
    ruling.record(drop=_own_returned(ruling, event.design), not_undoable=True)
