"""The GM's word on a wild companion (G3), and what is mended when its facts drift."""

from collections.abc import Iterator

from msgspec.structs import replace

from wildbond.board import Board
from wildbond.rules.common.guard import while_it_can_act
from wildbond.rules.common.identity import refuse_if_in_doubt
from wildbond.rules.wild import prey, temper
from wildbond.rules.wild.rampage import end_rampage, rampage
from wildbond.runtime.events import AnyEvent, WildDrifted, WildTurnStarted
from wildbond.runtime.lines import line
from wildbond.runtime.ruling import Refused, Ruling
from wildbond.runtime.situation import Situation
from wildbond_protocol.commands import SetFerocity
from wildbond_protocol.designs import WildDesign
from wildbond_protocol.events import Calm, ForceRampage, OverrideFerocity
from wildbond_protocol.ledger import Rampaging


def _begin(ruling: Ruling, companion: str, title: str) -> WildDesign:
    ruling.card.begin(title, ruling.now.name(companion), companion)
    design = ruling.now.entry(WildDesign, companion)
    if design is None:
        raise Refused(line("refused.unbound"))
    return design


def override_ferocity(ruling: Ruling, event: OverrideFerocity) -> None:
    design = _begin(ruling, event.companion, "override")
    before = temper.ferocity(ruling.now, design)
    ruling.do(SetFerocity(design.companion, event.value))
    ruling.card.say("wild.ferocity", before=before, after=event.value)


def calm(ruling: Ruling, event: Calm) -> None:
    design = _begin(ruling, event.companion, "override")
    end_rampage(ruling, design, reset=False)
    value = temper.ferocity(ruling.now, design)
    ruling.card.say("calm.by-gm", name=ruling.now.name(design.companion), ferocity=value)


def force_rampage(ruling: Ruling, event: ForceRampage) -> None:
    design = _begin(ruling, event.companion, "forced-rampage")
    if ruling.now.is_incapacitated(ruling.actor(design.companion)):
        raise Refused(line("refused.incapacitated", name=ruling.now.name(design.companion)))
    refuse_if_in_doubt(ruling, design.caregiver)
    if ruling.now.is_away(design):
        raise Refused(line("hindered.away", name=ruling.now.name(design.companion)))
    with while_it_can_act(ruling, design, None):
        rampage(ruling, design)


def cuts_short(order: AnyEvent, other: AnyEvent) -> bool:
    """Calming it or forcing a rampage takes the place of what is left of its open turn."""
    return (
        isinstance(order, Calm | ForceRampage)
        and isinstance(other, WildTurnStarted | ForceRampage)
        and order.companion == other.companion
    )


def reconcile(now: Situation, design: WildDesign, board: Board | None) -> Iterator[WildDrifted]:
    unarmed = prey.signature_attack(now, design) is None
    if now.entry(Rampaging, design.companion) or unarmed != now.last_seen(design.companion).told_no_attack:
        yield WildDrifted(design.companion)


def drifted(ruling: Ruling, event: WildDrifted) -> None:
    design = ruling.now.entry(WildDesign, event.companion)
    if design is None:
        return
    name, seen = ruling.now.name(design.companion), ruling.now.last_seen(design.companion)
    ruling.card.begin("wild", name, design.companion)
    ruling.card.final = True
    if ruling.now.entry(Rampaging, design.companion):
        end_rampage(ruling, design)
    unarmed = prey.signature_attack(ruling.now, design) is None
    if unarmed and not seen.told_no_attack:
        ruling.card.say("wild.no-attack", name=name)
    if unarmed != seen.told_no_attack:
        ruling.record(replace(seen, told_no_attack=unarmed), not_undoable=True)
