"""T5: what a wild companion's card tells the GM of creatures that it missed, by stealth or in the dark."""

import math
from collections.abc import Callable

from wildbond.board import Board
from wildbond.rules.common.sense_rulings import MAX_NAMED, offer_unnoticed
from wildbond.rules.common.senses import (
    ADJACENT,
    is_lost_in_the_dark,
    sees_or_hears,
    senses,
    would_sense_if_found,
)
from wildbond.runtime.lines import gm_line
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Figure
from wildbond_protocol.designs import WildDesign

Range = Callable[[Board], float]


def _nearest(board: Board, me: Figure, others: list[Figure], feet: float) -> list[Figure]:
    near = (other for other in others if board.within(me.place, other.place, feet))
    return sorted(near, key=lambda other: board.distance(me.place, other.place))


def _name_lurkers(ruling: Ruling, me: Figure, lurkers: list[Figure], feet: Range) -> None:
    now = ruling.now

    def look(board: Board) -> list[str]:
        near = _nearest(board, me, lurkers, feet(board))
        return [other.token.uuid for other in near if would_sense_if_found(board, now, me, other)][:MAX_NAMED]

    lurkers = [other for other in lurkers if now.ruled_sensing(me, other) is None]
    if lurkers:
        offer_unnoticed(ruling, me, ruling.survey("lurkers", me.token.scene, list[str], look) or ())


def _name_one_in_the_dark(
    ruling: Ruling, me: Figure, others: list[Figure], feet: Range, notices: Callable[..., bool]
) -> None:
    """A new Foundry scene is dark though the GM sees all of it, so the card says when that decided."""
    now = ruling.now

    def look(board: Board) -> str | None:
        if board.lighting.with_carried(now.carried_lights.get(me.token.scene, ())).is_all_lit:
            return None
        missed = (it for it in _nearest(board, me, others, feet(board)) if not notices(board, now, me, it))
        return next((it.token.uuid for it in missed if is_lost_in_the_dark(board, now, me, it)), None)

    if not now.rules.ignore_light and (token := ruling.survey("too-dark", me.token.scene, str, look)):
        told = gm_line("senses.too-dark", name=me.token.name, other=now.figures[token].token.name)
        if all(line.key != told.key for line in ruling.card.lines):
            ruling.card.lines.append(told)


def as_foes(ruling: Ruling, design: WildDesign, me: Figure) -> None:
    """W2: enemies beside it, which would have added to the gain."""
    lurkers = ruling.now.lurkers_around(me)
    relations = ruling.now.relations(design, lurkers)
    _name_lurkers(
        ruling, me, [it for it in lurkers if relations[it.token.uuid] == "enemy"], lambda _: ADJACENT
    )


def as_caregiver(ruling: Ruling, design: WildDesign) -> None:
    """W4: its caregiver, who would have had a check."""
    now = ruling.now
    me, caregiver = now.body(design), now.figure_of(design.caregiver)
    if me and caregiver and not now.is_incapacitated(caregiver.actor):
        if "hiding" in caregiver.actor.statuses and not caregiver.token.hidden:
            _name_lurkers(ruling, me, [caregiver], lambda _: math.inf)
        _name_one_in_the_dark(ruling, me, [caregiver], lambda _: math.inf, sees_or_hears)


def as_prey(ruling: Ruling, me: Figure, target: Figure | None) -> None:
    """W5: those that are no further than its target, or with none, at any distance."""

    def feet(board: Board) -> float:
        return board.distance(me.place, target.place) if target else math.inf

    _name_lurkers(ruling, me, ruling.now.lurkers_around(me), feet)
    _name_one_in_the_dark(ruling, me, ruling.now.creatures_around(me), feet, senses)
