"""Designs coming into force and going out of it. A player's takes effect only when the GM approves it."""

from wildbond.rules.commanded import field, numbers
from wildbond.rules.common.describing import describe
from wildbond.rules.common.design_problems import problems
from wildbond.rules.common.placing import template_of
from wildbond.rules.summons.casting import price
from wildbond.rules.summons.ending import dispel
from wildbond.runtime.events import Orphaned
from wildbond.runtime.lines import line
from wildbond.runtime.ruling import Refused, Ruling
from wildbond.runtime.situation import Situation, character_of
from wildbond_protocol.cards import Button
from wildbond_protocol.commands import EraseSpell, Release, Tame, WriteSpell
from wildbond_protocol.designs import CommandedDesign, Design, SummonDesign, WildDesign
from wildbond_protocol.events import Approve, Propose, Reject, Unbind
from wildbond_protocol.ledger import Draft, Entry, Noticed, Paused, Rampaging, entry_key

MAX_DRAFTS = 100


def draft_buttons(draft: Draft) -> tuple[Button, ...]:
    key = entry_key(draft.design)
    return Button(line("button.approve"), Approve(key, draft.id)), Button(line("button.reject"), Reject(key))


def design_name(now: Situation, design: Design) -> str:
    figure = now.figures.get(design.from_token or "") if isinstance(design, WildDesign) else None
    return now.creature_name(design) or (figure.token.name if figure else "")


def _begin(ruling: Ruling, title: str, design: Design | None) -> Design:
    ruling.card.final = True
    if design is None:
        ruling.card.private = True
        raise Refused(line("refused.no-draft" if title in ("approved", "rejected") else "refused.unbound"))
    # A villain's creatures are no news for the players.
    character = ruling.now.actors.get(character_of(design))
    by_gm = ruling.terms.sender is None or ruling.terms.sender.gm
    ruling.card.private = by_gm and character is not None and character.kind != "character"
    ruling.card.begin(title, design_name(ruling.now, design), character_of(design))
    return design


def _refuse_problems(ruling: Ruling, design: Design) -> None:
    if found := problems(design, ruling.now.facts):
        ruling.card.lines += found[1:]
        raise Refused(found[0])


def propose(ruling: Ruling, event: Propose) -> None:
    sender = ruling.terms.sender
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
    key = entry_key(design)
    if isinstance(design, WildDesign):
        ruling.do(Tame(design, ruling.now.side(design)))
    elif isinstance(design, CommandedDesign):
        numbers.build(ruling, design)
    else:
        old = ruling.now.entry(SummonDesign, design.id)
        if old and (old.caster, old.spell) != (design.caster, design.spell):
            _unwrite(ruling, old)
        ruling.do(WriteSpell(design, price(design), template_of(design)))
    draft = ruling.now.entry(Draft, key)
    ruling.record(design, drop=(draft,) if draft else ())
    ruling.card.lines += describe(ruling.now, design)


def _unwrite(ruling: Ruling, design: SummonDesign) -> None:
    there = design.caster in ruling.now.actors
    dispel(ruling, design.id, "unbound" if there else "caster-deleted")
    if there:
        ruling.do(EraseSpell(design))


def is_orphan(now: Situation, design: Design) -> bool:
    """A companion outlives its character, so that the GM can give it another."""
    return (design.caster if isinstance(design, SummonDesign) else design.companion) not in now.actors


def unbind(ruling: Ruling, event: Unbind | Orphaned) -> None:
    found = ruling.now.design(event.design)
    if isinstance(event, Orphaned) and not (found and is_orphan(ruling.now, found)):
        return
    design = _begin(ruling, "unbound", found)
    leftovers: list[Entry] = [design, Paused(event.design), Draft("", design)]
    if isinstance(design, SummonDesign):
        _unwrite(ruling, design)
    else:
        leftovers += [Rampaging(design.companion), Noticed(design.companion)]
        if isinstance(design, CommandedDesign):
            field.leave(ruling, design)
        elif design.companion in ruling.now.actors:
            ruling.do(Release(design.companion))
    ruling.record(drop=tuple(leftovers))
    ruling.card.say("draft.orphaned" if isinstance(event, Orphaned) else "draft.unbound")
