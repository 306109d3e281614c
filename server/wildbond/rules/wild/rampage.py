"""A rampage, from its start to its end (W5 to W9).

While it lasts, the ledger holds `Rampaging`. However it ends, that goes, and Ferocity is reset, except that
a companion which the GM calms keeps its Ferocity, and the end of the combat leaves it for W10.
"""

from collections.abc import Callable

from wildbond.board import Board, Route
from wildbond.rules.common import attacks
from wildbond.rules.common.guard import Overtaken, give_up
from wildbond.rules.common.movement import Journey, is_move_skipped, journey, mover_for, travel
from wildbond.rules.wild import prey, temper
from wildbond.rules.wild.heading import heading
from wildbond.rules.wild.pursuit import Quarry
from wildbond.runtime.events import Strike, Verdict
from wildbond.runtime.lines import gm_line
from wildbond.runtime.questions import insist, options
from wildbond.runtime.ruling import Ruling, Stopped
from wildbond.runtime.situation import Figure, Situation
from wildbond_protocol.commands import SetFerocity
from wildbond_protocol.designs import WildDesign
from wildbond_protocol.events import ForceRampage, Revise
from wildbond_protocol.ledger import Rampaging
from wildbond_protocol.questions import Choose, Sketch

# The reasons for giving up after which it keeps its Ferocity.
KEEPS_FEROCITY = ("wild.combat-ended", "rampage.skipped")

FindRoute = Callable[[Board, Situation, Figure], Route]


def rampage(ruling: Ruling, design: WildDesign) -> None:
    ruling.get_ready()
    card, name = ruling.card, ruling.now.name(design.companion)
    if ruling.is_overruled("rampage"):
        card.say("calm.by-gm", name=name, ferocity=temper.ferocity(ruling.now, design))
        return
    card.offer_revision("calm", "rampage", "skip", common=True)
    card.withdraw(ForceRampage(design.companion))
    ruling.stakes["rampage"] = Verdict("calm", None, passed=False)
    with ruling.fed_by("rampage"):
        ruling.record(Rampaging(design.companion))
        try:
            _go_for_the_nearest(ruling, design)
        except (Overtaken, Stopped) as stop:
            end_rampage(ruling, design, reset=getattr(stop, "why", None) not in KEEPS_FEROCITY)
            raise
        end_rampage(ruling, design)


def end_rampage(ruling: Ruling, design: WildDesign, reset: bool = True) -> None:
    """W9, and W14's Ferocity that is left."""
    before = temper.ferocity(ruling.now, design)
    after = min(before, design.traits.left_after_rampage)
    if reset and after != before:
        ruling.do(SetFerocity(design.companion, after))
        ruling.card.say("rampage.over", before=before, after=after)
    ruling.record(drop=(Rampaging(design.companion),))


def _go_for_the_nearest(ruling: Ruling, design: WildDesign) -> None:
    """W5 and W6: whom it goes for. With no map, the GM says."""
    gm_picks = ruling.is_overruled("quarry")
    ruling.card.offer_revision("retarget", "quarry", "retarget", common=True)
    ruling.get_ready()
    now, name = ruling.now, ruling.now.name(design.companion)
    me = now.body(design)
    found = me and ruling.survey("quarry", me.token.scene, Quarry, lambda b: prey.quarry(b, now, design, me))
    if found:
        _go_for(
            ruling,
            design,
            prey.let_gm_pick(ruling, design) if gm_picks else prey.settle(ruling, design, found),
        )
    elif target := prey.ask_off_the_map(ruling, design):
        ruling.card.say("rampage.at", name=name, target=ruling.now.name(target))
        _attack(ruling, design, target, prey.is_ally_off_the_map(ruling.now, design, target))
    else:
        ruling.card.say("rampage.nobody", name=name)


def _go_for(ruling: Ruling, design: WildDesign, token: str | None) -> None:
    """W5 and W7: it moves up and attacks, or if that is too far, it Dashes. With no target, W8."""
    if token is None:
        _bolt(ruling, design)
        return

    def find(board: Board, now: Situation, me: Figure) -> Route:
        return prey.route_to(board, now, design, me, now.figures[token])

    if not _is_confirmed(ruling, design, find, token):
        return
    me, way = _plan(ruling, design, find, token)
    now, target, reach = ruling.now, _target(ruling, design, token), prey.reach(ruling.now, design)

    def is_one_move(board: Board) -> bool:
        return board.approach(mover_for(now, design, me), target.place, reach).stopped is None

    dashes = way.route.stopped or not ruling.survey("one-move", me.token.scene, bool, is_one_move)
    key = "rampage.at" if not dashes else "rampage.dashes" if way.route.waypoints else "rampage.stuck"
    ruling.card.say(
        key, name=me.name, target=prey.known_name(ruling, design, target) if dashes else target.name
    )
    if is_move_skipped(ruling, way):
        _bite(ruling, design, token, "rampage.out-of-reach")
        return
    travel(ruling, me, way)
    if not dashes:
        _bite(ruling, design, token, "rampage.stopped-short")


def _bite(ruling: Ruling, design: WildDesign, token: str, too_far: str) -> None:
    """The position is read again: Foundry may have stopped the token short, or the target moved."""
    me, target, reach = _ready(ruling, design), _target(ruling, design, token), prey.reach(ruling.now, design)
    if ruling.survey("reach", me.token.scene, bool, lambda b: b.can_touch(me.place, target.place, reach)):
        _attack(
            ruling, design, target.actor.uuid, ruling.now.relations(design, [target])[token] == "ally", token
        )
    else:
        ruling.card.say(too_far, name=me.name, target=prey.known_name(ruling, design, target))


def _attack(ruling: Ruling, design: WildDesign, target: str, is_ally: bool, token: str | None = None) -> None:
    """W5: the signature attack, with W14's share of its Ferocity as extra damage."""
    share = design.traits.ally_share if is_ally else design.traits.enemy_share
    extra = temper.ferocity(ruling.now, design) * share // 100
    if attack := prey.signature_attack(ruling.now, design):
        bite = Strike(design.companion, attack.id, target, extra, "bite")
        if not attacks.is_left_to_its_player(ruling, bite, token):
            attacks.strike(ruling, bite)
    else:
        ruling.card.say("wild.no-attack", name=ruling.now.name(design.companion))


def _bolt(ruling: Ruling, design: WildDesign) -> None:
    """W8."""
    ruling.card.say("rampage.senseless", name=ruling.now.name(design.companion))
    direction, word = heading(ruling, design, _ready(ruling, design))

    def find(board: Board, now: Situation, me: Figure) -> Route:
        return board.flee(mover_for(now, design, me), direction)

    if _is_confirmed(ruling, design, find, None):
        me, way = _plan(ruling, design, find, None)
        ruling.card.say("rampage.bolts", name=me.name, direction=word)
        if not is_move_skipped(ruling, way):
            travel(ruling, me, way)


def _is_confirmed(ruling: Ruling, design: WildDesign, find: FindRoute, token: str | None) -> bool:
    """Where the table asks first, show the GM the route. False if they sent it at another target."""
    if ruling.now.rules.automation.rampage != "ask":
        return True
    me, way = _plan(ruling, design, find, token)
    target = _target(ruling, design, token).name if token else ""
    prompt = gm_line("rampage.ask" if token else "rampage.ask-bolt", name=me.name, target=target)
    sketch = Sketch(me.token.scene, way.route.places, token)
    ruling.card.withdraw(retarget := Revise(ruling.id, "quarry", "retarget"))
    answer = insist(
        ruling, "confirm", Choose("confirm", prompt, options("go", "retarget", "skip"), sketch=sketch)
    )
    ruling.card.offer_revision("retarget", retarget.step, "retarget", common=True)
    if answer == "skip":
        give_up(ruling, "rampage.skipped", ferocity=temper.ferocity(ruling.now, design))
    if answer == "retarget":
        _go_for(ruling, design, prey.let_gm_pick(ruling, design))
    return answer == "go"


def _plan(ruling: Ruling, design: WildDesign, find: FindRoute, token: str | None) -> tuple[Figure, Journey]:
    me, now = _ready(ruling, design), ruling.now
    if token:
        _target(ruling, design, token)
    way = ruling.survey(
        "route", me.token.scene, Journey, lambda b: journey(b, now, design, me, find(b, now, me))
    )
    return me, way or give_up(ruling, "wild.no-board")


def _ready(ruling: Ruling, design: WildDesign) -> Figure:
    """The companion as it stands once other creatures have stopped moving, if it can still act."""
    ruling.get_ready()
    me = ruling.now.body(design)
    if me is None or ruling.now.is_incapacitated(me.actor):
        give_up(ruling, "rampage.cut-short", name=ruling.now.name(design.companion))
    return me


def _target(ruling: Ruling, design: WildDesign, token: str) -> Figure:
    target = ruling.now.figures.get(token)
    if target is None or not ruling.now.is_creature(target):
        give_up(ruling, "rampage.target-gone", name=ruling.now.name(design.companion))
    return target
