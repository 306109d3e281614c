"""C1, C3 and C5: bringing a commanded companion in, its leaving, and its rests."""

from msgspec.structs import replace

from wildbond.board import Board
from wildbond.rules.commanded import numbers
from wildbond.rules.common import attacks, economy, uses
from wildbond.rules.common.identity import refuse_if_in_doubt
from wildbond.rules.common.placing import CharacterMoved, free_place, jump, occupied, put_on_map
from wildbond.runtime.kind import tell_kinds
from wildbond.runtime.lines import line
from wildbond.runtime.ruling import Refused, Ruling, Stopped
from wildbond.runtime.situation import Figure, Situation, is_at_zero
from wildbond_protocol.cards import Line
from wildbond_protocol.commands import Consume, RemoveToken, SetStatus, SetVitals
from wildbond_protocol.designs import CommandedDesign
from wildbond_protocol.events import BringIn, ConditionChanged, Dismiss, Rested
from wildbond_protocol.facts import Vitals
from wildbond_protocol.ledger import Fielded
from wildbond_protocol.scene import Place

SPACES_BY_SIZE = {"tiny": 0.5, "sm": 1, "med": 1, "lg": 2, "huge": 3, "grg": 4}


def begin(ruling: Ruling, companion: str) -> CommandedDesign:
    design = ruling.now.entry(CommandedDesign, companion)
    if design is None or design.handler not in ruling.now.actors:
        raise Refused(line("refused.unbound"))
    ruling.card.begin("commanded", design.name, companion)
    return design


def on_field(ruling: Ruling, design: CommandedDesign) -> Fielded:
    fielded = ruling.now.entry(Fielded, design.companion)
    if fielded is None:
        raise Refused(line("refused.not-here", name=design.name))
    return fielded


def too_hurt(now: Situation, design: CommandedDesign) -> Line | None:
    actor = now.actors.get(design.companion)
    return line("refused.no-hit-points", name=design.name) if actor and is_at_zero(actor) else None


def on_handlers_scene(now: Situation, design: CommandedDesign) -> Figure | None:
    """T8: its token there, whoever put it there."""
    handler = now.figure_of(design.handler)
    return now.figure_of(design.companion, handler.token.scene) if handler else None


def bring_in(ruling: Ruling, event: BringIn) -> None:
    design = begin(ruling, event.companion)
    if ruling.now.entry(Fielded, design.companion):
        raise Refused(line("refused.already-here", name=design.name))
    refuse_if_in_doubt(ruling, design.handler)
    ruling.forbid(too_hurt(ruling.now, design))
    economy.require(ruling, design.handler, "action")
    numbers.refresh(ruling, design)
    actor = ruling.actor(design.companion)
    if "dead" in actor.statuses and actor.vitals.hp > 0:
        # dnd5e 6 can mark an NPC dead at 0 hit points, where this one only leaves.
        ruling.do(SetStatus(actor.uuid, "dead", False))
    # The GM may have dragged it onto the map already.
    standing = on_handlers_scene(ruling.now, design)
    spaces = SPACES_BY_SIZE[design.size]
    size = replace(event.place or Place(0, 0), width=spaces, height=spaces)
    token = (
        standing.token.uuid if standing else put_on_map(ruling, design, size, wanted=event.place is not None)
    )
    if event.usage and design.bring_in_item:
        _pay(ruling, Consume(design.handler, design.bring_in_item, event.usage), None if standing else token)
    ruling.record(Fielded(design.companion, token))
    economy.spend(ruling, design.handler, "action")
    ruling.card.say("commanded.arrives", handler=ruling.now.name(design.handler), name=design.name)


def _pay(ruling: Ruling, price: Consume, placed: str | None) -> None:
    """Nothing is paid until its token stands, and if the item cannot pay, the token goes again."""
    try:
        ruling.do(price)
    except Stopped as stop:
        ruling.card.final = True
        if placed:
            ruling.do(RemoveToken(placed))
        if stop.failure.reason == "refused" and stop.failure.detail:
            raise Refused(line("refused.item-cannot-pay", why=stop.failure.detail)) from None
        raise


def leave(ruling: Ruling, design: CommandedDesign) -> None:
    fielded = ruling.now.entry(Fielded, design.companion)
    if fielded is None:
        return
    if fielded.token:
        ruling.do(RemoveToken(fielded.token))
    ruling.record(drop=(fielded,))
    if fielded.ridden_at:
        ruling.card.say("ride.set-down", handler=ruling.now.name(design.handler))
        set_down(ruling, design, fielded)
        numbers.refresh(ruling, design)


def set_down(ruling: Ruling, design: CommandedDesign, fielded: Fielded) -> bool:
    """However a ride ends, the rider is left on the ground, in a space of their own. False if there is none.

    A map does not say where the ground is, so a flier's rider returns to the height at which they mounted.
    """
    now = ruling.now
    rider, mount = now.figure_of(design.handler), now.body(design)
    if rider is None or now.is_away(design):
        return True
    height = rider.place.elevation
    ground = min(height, fielded.mounted_at) if numbers.has(design, "fly") else height
    lowered = replace(rider.place, elevation=ground)

    def find(board: Board) -> tuple[Place, ...]:
        if board.fits(lowered, occupied(now, rider)):
            return (lowered,)
        is_on_it = mount is not None and board.overlaps(mount.place, lowered)
        anchor = mount if mount and is_on_it else Figure(replace(rider.token, place=lowered), rider.actor)
        place = free_place(board, now, anchor, lowered, rider.token.uuid)
        return (place,) if place else ()

    places = ruling.survey("beside", rider.token.scene, tuple[Place, ...], find)
    place = places[0] if places else lowered
    if place != rider.place and (places != () or mount is None):
        ruling.do(jump(rider.token, place))
        tell_kinds(ruling, CharacterMoved(design.handler))
        if ground != height:
            ruling.card.tell_gm(
                "ride.comes-down", handler=rider.name, before=f"{height:g}", after=f"{ground:g}"
            )
    return places != ()


def bind(ruling: Ruling, design: CommandedDesign) -> None:
    """A token that has grown may no longer fit where it stands."""
    before = ruling.now.body(design)
    numbers.build(ruling, design)
    now, me = ruling.now, ruling.now.body(design)
    if before and me and me.place.width > before.place.width:
        rider = now.figure_of(design.handler) if on_field(ruling, design).ridden_at else None
        ignored = rider.token.uuid if rider else None

        def find(board: Board) -> Place | None:
            fits = board.fits(me.place, occupied(now, me, ignored))
            return None if fits else free_place(board, now, before, me.place, ignored)

        if place := ruling.survey("beside", me.token.scene, Place, find):
            ruling.do(jump(me.token, place))


def dismiss(ruling: Ruling, event: Dismiss) -> None:
    design = begin(ruling, event.companion)
    on_field(ruling, design)
    economy.require(ruling, design.handler, "bonus")
    ruling.card.say("commanded.dismissed", handler=ruling.now.name(design.handler), name=design.name)
    leave(ruling, design)
    economy.spend(ruling, design.handler, "bonus")


def follow_hit_points(ruling: Ruling, event: ConditionChanged) -> None:
    """C3: at 0 it leaves, with no death saves."""
    design = ruling.now.entry(CommandedDesign, event.actor)
    if design is None or ruling.now.is_paused(design):
        return
    at_zero = is_at_zero(ruling.actor(design.companion))
    if at_zero == ruling.now.last_seen(design.companion).at_zero:
        return
    if at_zero and ruling.now.entry(Fielded, design.companion):
        ruling.card.begin("commanded", design.name, design.companion)
        ruling.card.say("commanded.drops", name=design.name)
        leave(ruling, design)
    ruling.record(replace(ruling.now.last_seen(design.companion), at_zero=at_zero), not_undoable=True)


def rested(ruling: Ruling, event: Rested) -> None:
    for design in ruling.now.entries(CommandedDesign):
        if design.handler == event.actor and design.companion in ruling.now.actors:
            _share_rest(ruling, design, event)
            if uses.restored_by(ruling.now, design.companion, event.kind) and not ruling.now.is_paused(
                design
            ):
                ruling.card.begin("commanded", design.name, design.companion)
                uses.rest(ruling, design.companion, event.kind)


def _share_rest(ruling: Ruling, design: CommandedDesign, event: Rested) -> None:
    """A rest that is heard of late does not heal the wounds that came after it."""
    hp, card = ruling.actor(design.companion).vitals.hp, ruling.card
    wounds_since = max(0, event.hit_points.get(design.companion, hp) - hp)
    paused = ruling.now.is_paused(design)
    if not paused:
        numbers.refresh(ruling, design)
    actor = ruling.actor(design.companion)
    healable = actor.max_hp - wounds_since - actor.vitals.hp
    if healable <= 0 or (event.kind == "short" and event.regained == 0):
        return
    card.begin("commanded", design.name, actor.uuid)
    if paused:
        card.say("commanded.rest-paused", name=design.name)
    elif event.kind == "long":
        ruling.do(SetVitals(actor.uuid, Vitals(actor.vitals.hp + healable)))
        card.say(
            "commanded.long-rest", name=design.name, before=actor.vitals.hp, hp=actor.vitals.hp + healable
        )
    else:
        card.say("commanded.short-rest", name=design.name, rolled=event.regained)
        attacks.heal(ruling, actor.uuid, min(event.regained, healable) if wounds_since else event.regained)
