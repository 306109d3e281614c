"""Keeps a summon true to what it depends on: its caster, its concentration, its token and the clock."""

from collections.abc import Iterator

from msgspec.structs import replace

from wildbond.board import Board
from wildbond.rules.common.placing import CharacterMoved, free_place, jump, occupied
from wildbond.rules.common.senses import ADJACENT
from wildbond.rules.summons import duration
from wildbond.rules.summons.active import summons_of, token_of
from wildbond.rules.summons.casting import roll_duration
from wildbond.rules.summons.ending import dispel
from wildbond.rules.summons.moving import is_in_range
from wildbond.runtime.events import SummonDrifted
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Situation, concentrations
from wildbond_protocol.commands import SetHidden
from wildbond_protocol.designs import SummonDesign
from wildbond_protocol.ledger import ActiveSummon
from wildbond_protocol.scene import Place


def _loss(now: Situation, active: ActiveSummon) -> str | None:
    caster = now.actors.get(active.caster)
    if caster is None:
        return "caster-deleted"
    held = concentrations(caster)
    if active.concentration not in held:
        return "other-spell" if held else "concentration"
    return "token-deleted" if active.token and token_of(now, active) not in now.figures else None


def _caster_moved(now: Situation, design: SummonDesign, active: ActiveSummon) -> bool:
    caster = now.figure_of(active.caster)
    return bool(caster and now.body(design) and not now.is_away(design) and caster.place != active.anchor)


def _caster_hides(now: Situation, active: ActiveSummon) -> bool:
    caster = now.figure_of(active.caster)
    return caster.token.hidden if caster and active.token else active.hidden


def reconcile(now: Situation, design: SummonDesign, board: Board | None) -> Iterator[SummonDrifted]:
    active = now.entry(ActiveSummon, design.id)
    if active and (
        _loss(now, active)
        or token_of(now, active) != active.token
        or active.left is None
        or _caster_hides(now, active) != active.hidden
        or duration.clock_is_behind(now, active)
        or _caster_moved(now, design, active)
    ):
        yield SummonDrifted(design.id)


def follow_caster(ruling: Ruling, event: CharacterMoved) -> None:
    for design, _ in list(summons_of(ruling.now, event.character)):
        ruling.follow(SummonDrifted(design.id))


def relocate(ruling: Ruling, design: SummonDesign, token: str | None) -> None:
    active, caster = ruling.now.entry(ActiveSummon, design.id), ruling.now.figure_of(design.caster)
    if active and caster:
        ruling.record(replace(active, token=token, anchor=caster.place))


def drifted(ruling: Ruling, event: SummonDrifted) -> None:
    now = ruling.now
    design, active = now.entry(SummonDesign, event.summon), now.entry(ActiveSummon, event.summon)
    if design is None or active is None:
        return
    if why := _loss(now, active):
        # Undo could not bring back what was lost, which is the event and not our answer to it.
        ruling.card.final = True
        dispel(ruling, design.id, why)
    elif (token := token_of(now, active)) != active.token:
        ruling.record(replace(active, token=token), not_undoable=True)
    elif active.left is None:
        ruling.card.begin("summon", design.name, design.caster)
        roll_duration(ruling, design, active)
    elif (hidden := _caster_hides(now, active)) != active.hidden and active.token:
        # G5. It follows the change and not the state, so that the GM can still reveal the summon alone.
        ruling.do(SetHidden(active.token, hidden), not_undoable=True)
        ruling.record(replace(active, hidden=hidden), not_undoable=True)
    elif duration.clock_is_behind(now, active):
        duration.follow_clock(ruling, design, active)
    elif _caster_moved(now, design, active):
        _stay_beside_caster(ruling, design, active)


def _stay_beside_caster(ruling: Ruling, design: SummonDesign, active: ActiveSummon) -> None:
    """S7. One that was put at a distance keeps its post, for as long as that is within its range."""
    ruling.get_ready()
    now = ruling.now
    caster, me = now.figure_of(active.caster), now.body(design)
    if caster is None or me is None:
        return

    def look(board: Board) -> Place | None:
        level = (me.place.elevation, me.place.level) == (caster.place.elevation, caster.place.level)
        is_free = board.fits(me.place, [caster.place, *occupied(now, me)])
        if level and is_free and board.can_touch(me.place, caster.place, ADJACENT):
            return None
        was_apart = active.anchor is not None and not board.within(active.anchor, me.place, ADJACENT)
        if design.range and was_apart and is_free and is_in_range(board, design, caster.place, me.place):
            return None
        return free_place(board, now, caster, me.place, ignoring=me.token.uuid)

    if place := ruling.survey("beside", me.token.scene, Place, look):
        ruling.do(jump(me.token, place))
    ruling.record(replace(active, anchor=caster.place))
