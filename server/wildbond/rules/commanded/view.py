"""A commanded companion's row in the panel."""

from collections.abc import Iterator

from msgspec.structs import replace

from wildbond.board import Board
from wildbond.rules.commanded import abilities, aiming, command, field, riding
from wildbond.rules.common import economy
from wildbond.rules.common.sense_rulings import panel_parts
from wildbond.runtime.lines import Secret, line
from wildbond.runtime.situation import Situation
from wildbond_protocol.cards import Button, Line
from wildbond_protocol.commanding import Offer
from wildbond_protocol.designs import Ability, CommandedDesign
from wildbond_protocol.events import BringIn, Direct, Dismiss, Ride
from wildbond_protocol.ledger import Fielded
from wildbond_protocol.views import CreatureView


def view(now: Situation, design: CommandedDesign, board: Board | None, row: CreatureView) -> CreatureView:
    actor, fielded = now.actors[design.companion], now.entry(Fielded, design.companion)
    state = "view.off-field" if fielded is None else "view.ridden" if fielded.ridden_at else "view.on-field"
    stats = line(
        "view.stats", hp=actor.vitals.hp, max=actor.max_hp, ac=actor.ac or 0, speed=round(actor.speeds.walk)
    )
    named = targets(now, design, board) if fielded else ()
    ruled, rule = panel_parts(now, now.body(design))
    return replace(
        row,
        kind="commanded",
        flies=actor.speeds.fly > 0,
        present=fielded is not None,
        badge=line("view.hp-badge", name=design.name, hp=actor.vitals.hp, max=actor.max_hp)
        if fielded
        else None,
        lines=(line(state), stats, *ruled),
        hit_points=(actor.vitals.hp, actor.max_hp),
        offers=tuple(_offer(now, design, it, named, board is not None) for it in abilities.usable(design)),
        buttons=(*_handler_buttons(now, design, fielded), *rule),
    )


def _offer(
    now: Situation,
    design: CommandedDesign,
    ability: Ability,
    named: tuple[tuple[str, str], ...],
    mapped: bool,
) -> Offer:
    found = abilities.profile(now, design, ability)
    most = len(named) if found.area and not mapped else min(found.targets, len(named))
    return Offer(
        ability.id,
        ability.name,
        found.description,
        found.range,
        named if most else (),
        most,
        found.area,
        found.uses,
        abilities.obstacle(now, design, ability),
    )


def targets(now: Situation, design: CommandedDesign, board: Board | None) -> tuple[tuple[str, str], ...]:
    """Nearest first, and only those that the handler or the companion can see."""
    me = now.body(design)
    named: list[tuple[str, str | Secret]]
    if me and board:
        named = [(other.actor.uuid, other.name) for other in aiming.in_sight(board, now, design, me)]
    else:
        combat = now.combat_of(design.handler)
        actors = (
            [row.actor for row in combat.rows if row.actor and not row.defeated]
            if combat
            else [design.handler]
        )
        named = [(actor, now.name(actor)) for actor in actors]
    public = {actor: name for actor, name in named if isinstance(name, str)}
    return tuple((public | {design.companion: design.name}).items())


def _handler_buttons(now: Situation, design: CommandedDesign, fielded: Fielded | None) -> Iterator[Button]:
    def priced(button: Button, price: economy.Price, refusal: Line | None = None) -> Button:
        refusal = refusal or economy.obstacle(now, design.handler, price)
        return replace(button, gm_only=False, on_hud=True, cost=line(f"view.costs-{price}"), refusal=refusal)

    companion = design.companion
    if fielded is None:
        needs_place = now.figure_of(design.handler) is not None
        bring_in = Button(line("button.bring-in"), BringIn(companion), "place" if needs_place else None)
        yield priced(bring_in, "action", field.too_hurt(now, design))
        return
    yield priced(
        Button(line("button.command"), Direct(companion), "command"), "bonus", command.unable(now, design)
    )
    yield priced(Button(line("button.dismiss"), Dismiss(companion)), "bonus")
    if fielded.token:
        mounts = fielded.ridden_at is None
        refusal = riding.unrideable(now, design) if mounts else None
        label = line("button.mount" if mounts else "button.dismount")
        yield Button(label, Ride(companion, mounts), gm_only=False, on_hud=True, refusal=refusal)
