"""S7: a player moves their summon within its range, and on the caster's side of any wall."""

from collections.abc import Iterator

from msgspec.structs import replace

from wildbond.board import Board
from wildbond.rules.common.placing import jump, occupied
from wildbond.runtime.lines import line
from wildbond.runtime.ruling import Refused, Ruling
from wildbond.runtime.situation import Situation
from wildbond_protocol.designs import SummonDesign
from wildbond_protocol.events import MoveSummon
from wildbond_protocol.ledger import AllowedUse
from wildbond_protocol.scene import Place
from wildbond_protocol.views import ActorOrders


def is_movable(design: SummonDesign) -> bool:
    return design.range is not None


def orders(now: Situation, design: SummonDesign) -> Iterator[tuple[str, ActorOrders]]:
    """To drag it, its player has to own it, which would also let them use its items."""
    if is_movable(design) and (body := now.body(design)):
        no_items = line("refused.summon-item", name=design.name)
        allowed = tuple(entry.item for entry in now.entries(AllowedUse))
        yield body.actor.uuid, ActorOrders(moves_as=design.id, no_items=no_items, leave=allowed)


def is_in_range(board: Board, design: SummonDesign, caster: Place, place: Place) -> bool:
    if design.range is None:
        return True
    return board.within(caster, place, design.range) and not board.is_walled_off(caster, place)


def move(ruling: Ruling, event: MoveSummon) -> None:
    """It stands for a drag, which the player can as easily take back, so a legal one writes no card."""
    ruling.get_ready()
    now, design = ruling.now, ruling.now.entry(SummonDesign, event.summon)
    if design is None:
        raise Refused(line("refused.unbound"))
    ruling.card.begin("summon", design.name, design.caster)
    me, caster = now.body(design), now.figure_of(design.caster)
    if me is None:
        raise Refused(line("refused.not-here", name=design.name))
    if caster is None or now.is_away(design):
        raise Refused(line("refused.elsewhere", name=design.name))
    to, scene = event.place, me.token.scene
    wanted = replace(me.place, x=to.x, y=to.y, elevation=to.elevation, spaces=())
    place = ruling.survey("snap", scene, Place, lambda board: board.snap(wanted)) or wanted
    near = ruling.survey("in-range", scene, bool, lambda b: is_in_range(b, design, caster.place, place))
    feet = round(design.range or 0)
    too_far = line("refused.summon-too-far", name=design.name, caster=caster.name, feet=feet)
    ruling.require(near is not False, too_far)
    fits = ruling.survey("fits", scene, bool, lambda board: board.fits(place, occupied(now, me)))
    ruling.require(fits is not False, line("refused.summon-no-room", name=design.name))
    ruling.do(jump(me.token, place))
    if ruling.options.waived:
        ruling.card.say("allowed.move", name=design.name)
