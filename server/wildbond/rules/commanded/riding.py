"""C9: a handler who rides. The two tokens stay together however one of them is moved."""

from collections.abc import Iterator

from msgspec.structs import replace

from wildbond.board import Board
from wildbond.rules.commanded import numbers
from wildbond.rules.commanded.field import begin, leave, on_field, on_handlers_scene, set_down
from wildbond.rules.common.movement import TINY
from wildbond.rules.common.placing import CharacterMoved, jump, occupied
from wildbond.rules.common.senses import ADJACENT
from wildbond.runtime.events import AnyEvent, CompanionDrifted, NumbersChanged
from wildbond.runtime.kind import tell_kinds
from wildbond.runtime.lines import line
from wildbond.runtime.ruling import Refused, Ruling
from wildbond.runtime.situation import Figure, Situation
from wildbond_protocol.cards import Line
from wildbond_protocol.designs import CommandedDesign
from wildbond_protocol.events import Ride
from wildbond_protocol.ledger import Fielded
from wildbond_protocol.scene import Place


def rider_of(now: Situation, design: CommandedDesign) -> Figure | None:
    fielded, mount = now.entry(Fielded, design.companion), now.body(design)
    return (
        now.figure_of(design.handler, mount.token.scene) if fielded and fielded.ridden_at and mount else None
    )


def unrideable(now: Situation, design: CommandedDesign) -> Line | None:
    mount, rider = now.actors[design.companion], now.actors[design.handler]
    if down := next((actor for actor in (rider, mount) if now.is_incapacitated(actor)), None):
        return line("refused.incapacitated", name=now.name(down.uuid))
    if mount.size == TINY < rider.size or rider.size - mount.size > 1:
        return line("refused.too-small", name=design.name)
    lacks_it = now.rules.riding_needs_ability and not numbers.has(design, "ride")
    return line("refused.cannot-carry", name=design.name) if lacks_it else None


def ride(ruling: Ruling, event: Ride) -> None:
    design = begin(ruling, event.companion)
    fielded, now = on_field(ruling, design), ruling.now
    mount, handler = now.body(design), now.figure_of(design.handler)
    if mount is None or handler is None or now.is_away(design):
        raise Refused(line("refused.no-tokens", name=design.name))
    if event.mounted == (fielded.ridden_at is not None):
        raise Refused(line("refused.mounted" if event.mounted else "refused.not-mounted", name=design.name))
    if not event.mounted:
        ruling.require(
            set_down(ruling, design, fielded),
            line("refused.no-room", name=handler.name, character=design.name),
        )
        _set_ridden(ruling, design, fielded, None)
        return
    for other in now.entries(CommandedDesign):
        if other.handler == design.handler and rider_of(now, other):
            raise Refused(line("refused.mounted", name=other.name))
    ruling.forbid(unrideable(now, design))
    scene = mount.token.scene
    near = ruling.survey(
        "near", scene, bool, lambda board: board.can_touch(handler.place, mount.place, ADJACENT)
    )
    ruling.require(near, line("refused.too-far-to-mount", name=design.name))
    if seat := ruling.survey("seat", scene, Place, lambda board: board.seat(mount.place, handler.place)):
        ruling.do(jump(handler.token, seat))
        tell_kinds(ruling, CharacterMoved(design.handler))
    _set_ridden(ruling, design, replace(fielded, mounted_at=mount.place.elevation), mount.place)


def _set_ridden(ruling: Ruling, design: CommandedDesign, fielded: Fielded, place: Place | None) -> None:
    ruling.record(replace(fielded, ridden_at=place))
    numbers.refresh(ruling, design)
    ruling.card.begin("commanded", design.name, design.companion)
    if design.handler not in ruling.now.actors:
        ruling.card.say("ride.rider-gone", name=design.name)
        return
    speed = round(numbers.sheet(ruling.now, design).speeds.walk)
    key = "ride.mounts" if place else "ride.dismounts"
    ruling.card.say(key, handler=ruling.now.name(design.handler), name=design.name, speed=speed)


def _stand_in(now: Situation, design: CommandedDesign) -> Figure | None:
    """T8: a token that the GM has put on the handler's scene, where its own is not."""
    return on_handlers_scene(now, design) if now.body(design) is None or now.is_away(design) else None


def has_drifted(board: Board | None, now: Situation, design: CommandedDesign, fielded: Fielded) -> bool:
    mount, rider = now.body(design), rider_of(now, design)
    if _stand_in(now, design):
        return True
    if mount is None:
        return fielded.token is not None
    if fielded.ridden_at is None or board is None:
        return False
    return rider is None or mount.place != fielded.ridden_at or not board.overlaps(mount.place, rider.place)


def reconcile(now: Situation, design: CommandedDesign, board: Board | None) -> Iterator[AnyEvent]:
    fielded = now.entry(Fielded, design.companion)
    if fielded and has_drifted(board, now, design, fielded):
        yield CompanionDrifted(design.companion)
    if numbers.is_outdated(now, design):
        yield NumbersChanged(design.companion, numbers.sheet(now, design))


def drifted(ruling: Ruling, event: CompanionDrifted) -> None:
    now = ruling.now
    design, fielded = now.entry(CommandedDesign, event.companion), now.entry(Fielded, event.companion)
    if design is None or fielded is None:
        return
    ruling.card.final = True
    mount, rider = now.body(design), rider_of(now, design)
    if stand_in := _stand_in(now, design):
        take_token(ruling, fielded, stand_in.token.uuid, not_undoable=True)
    elif mount is None:
        if fielded.token:
            leave(ruling, design)
    elif ruling.survey(
        "apart", mount.token.scene, bool, lambda board: has_drifted(board, now, design, fielded)
    ):
        if rider and mount.place != fielded.ridden_at:
            _carry(ruling, fielded, mount, rider)
        elif rider and not now.combat_of(design.handler):
            _steer(ruling, design, fielded, mount, rider)
        else:
            # In a fight a mount moves only on command, so a rider who moves has got off.
            set_down(ruling, design, fielded)
            _set_ridden(ruling, design, fielded, None)


def take_token(ruling: Ruling, fielded: Fielded, token: str | None, not_undoable: bool = False) -> None:
    """The companion is this token from now on, and is still ridden if it was."""
    figure = ruling.now.figures.get(token or "")
    ridden_at = figure.place if figure and fielded.ridden_at else None
    ruling.record(replace(fielded, token=token, ridden_at=ridden_at), not_undoable=not_undoable)


def _carry(ruling: Ruling, fielded: Fielded, mount: Figure, rider: Figure) -> None:
    """A mount that was moved takes its rider along."""
    seat = ruling.survey("seat", mount.token.scene, Place, lambda b: b.seat(mount.place, rider.place))
    if seat and seat != rider.place:
        ruling.do(jump(rider.token, seat), not_undoable=True)
    note_position(ruling, fielded, not_undoable=True)


def _steer(ruling: Ruling, design: CommandedDesign, fielded: Fielded, mount: Figure, rider: Figure) -> None:
    """Outside combat a mount follows its rider, who stays on the side of every wall where they were put."""
    others = occupied(ruling.now, mount, rider.token.uuid)
    if place := ruling.survey(
        "under", mount.token.scene, Place, lambda b: b.under(mount.place, rider.place, others)
    ):
        ruling.do(jump(mount.token, place), not_undoable=True)
        note_position(ruling, fielded, not_undoable=True)
    else:
        ruling.card.say("ride.no-room", name=design.name, handler=rider.name)
        set_down(ruling, design, fielded)
        _set_ridden(ruling, design, fielded, None)


def note_position(ruling: Ruling, fielded: Fielded, not_undoable: bool = False) -> None:
    if mount := ruling.now.figures.get(fielded.token or ""):
        ruling.record(replace(fielded, ridden_at=mount.place), not_undoable=not_undoable)
