"""C9: a handler who rides. The two tokens stay together however one of them is moved."""

from msgspec.structs import replace

from wildbond.board import Board
from wildbond.rules.commanded import numbers
from wildbond.rules.commanded.field import begin, leave, on_field
from wildbond.rules.happenings import CompanionDrifted
from wildbond.rules.lines import line
from wildbond.rules.placing import call_summons, free_place, jump
from wildbond.rules.ruling import Refused, Ruling
from wildbond.rules.senses import ADJACENT
from wildbond.rules.situation import Figure, Situation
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
    scene = mount.token.scene
    if event.mounted:
        ruling.forbid(unrideable(now, design))
        near = ruling.survey(
            "near", scene, bool, lambda board: board.can_touch(handler.place, mount.place, ADJACENT)
        )
        ruling.require(near, line("refused.too-far-to-mount", name=design.name))
        place = ruling.survey("seat", scene, Place, lambda board: board.seat(mount.place, handler.place))
    else:
        place = ruling.survey(
            "beside",
            scene,
            Place,
            lambda board: free_place(board, now, mount, handler.place, handler.token.uuid),
        )
    if place:
        ruling.do(jump(handler.token, place))
        call_summons(ruling, design.handler)
    _set_ridden(ruling, design, fielded, mount.place if event.mounted else None)


def _set_ridden(ruling: Ruling, design: CommandedDesign, fielded: Fielded, place: Place | None) -> None:
    ruling.record(replace(fielded, ridden_at=place))
    numbers.refresh(ruling, design)
    speed = round(numbers.sheet(ruling.now, design).speeds.walk)
    ruling.report.begin("commanded", design.name, design.companion)
    key = "ride.mounts" if place else "ride.dismounts"
    ruling.report.say(key, handler=ruling.now.name(design.handler), name=design.name, speed=speed)


def has_drifted(board: Board | None, now: Situation, design: CommandedDesign, fielded: Fielded) -> bool:
    mount, rider = now.body(design), rider_of(now, design)
    if mount is None:
        return fielded.token is not None
    if fielded.ridden_at is None or board is None:
        return False
    return rider is None or mount.place != fielded.ridden_at or not board.overlaps(mount.place, rider.place)


def drifted(ruling: Ruling, event: CompanionDrifted) -> None:
    now = ruling.now
    design, fielded = now.entry(CommandedDesign, event.companion), now.entry(Fielded, event.companion)
    if design is None or fielded is None:
        return
    ruling.report.final = True
    mount, rider = now.body(design), rider_of(now, design)
    if mount is None:
        if fielded.token:
            leave(ruling, design)
    elif ruling.survey(
        "apart", mount.token.scene, bool, lambda board: has_drifted(board, now, design, fielded)
    ):
        if rider is None or (mount.place == fielded.ridden_at and now.combat_of(design.handler)):
            # In a fight a mount moves only on command, so a rider who moves has got off.
            _set_ridden(ruling, design, fielded, None)
        else:
            _reunite(ruling, fielded, mount, rider)


def _reunite(ruling: Ruling, fielded: Fielded, mount: Figure, rider: Figure) -> None:
    """A mount that was moved carries its rider. Outside combat, one whose rider was moved goes along."""

    def look(board: Board) -> tuple[Place, Place]:
        at = rider.place
        under = board.snap(Place(at.x, at.y, mount.place.width, mount.place.height, at.elevation, at.level))
        stands = under if mount.place == fielded.ridden_at else mount.place
        return stands, board.seat(stands, rider.place)

    places = ruling.survey("together", mount.token.scene, tuple[Place, Place], look)
    for figure, place in zip((mount, rider), places or (), strict=False):
        if figure.place != place:
            ruling.do(jump(figure.token, place), lasting=True)
    note_position(ruling, fielded, lasting=True)


def note_position(ruling: Ruling, fielded: Fielded, lasting: bool = False) -> None:
    if mount := ruling.now.figures.get(fielded.token or ""):
        ruling.record(replace(fielded, ridden_at=mount.place), lasting=lasting)
