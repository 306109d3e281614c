"""What the panel, the tracker and the token HUD show, and a form's preview."""

from collections.abc import Iterator

from msgspec.structs import replace

from wildbond.board import Board
from wildbond.engine.reconcile import BoardLookup, board_of
from wildbond.rules.commanded import command, field, numbers, riding
from wildbond.rules.common import economy
from wildbond.rules.common.binding import design_name, draft_buttons
from wildbond.rules.common.describing import describe
from wildbond.rules.common.design_problems import problems
from wildbond.rules.common.senses import sees
from wildbond.rules.summons import duration
from wildbond.rules.wild import dying, prey, temper
from wildbond.rules.wild.calming import calm_button
from wildbond.rules.wild.forecast import forecast
from wildbond.rules.wild.turn import ferocity_buttons
from wildbond.runtime.lines import Secret, Term, line
from wildbond.runtime.situation import Situation, character_of, details
from wildbond_protocol.cards import Button, Line
from wildbond_protocol.designs import CommandedDesign, Design, SummonDesign, WildDesign
from wildbond_protocol.events import BringAlong, BringIn, Direct, Dismiss, Ride
from wildbond_protocol.ledger import ActiveSummon, Draft, Fielded, Paused, Rampaging, entry_key
from wildbond_protocol.messages import Inquiry, Outlook, Preview
from wildbond_protocol.views import CreatureView, DraftView, Notice, Offer


def outlook(now: Situation, boards: BoardLookup, notices: list[Notice]) -> Outlook:
    creatures = []
    for design in now.designs():
        if character_of(design) not in now.actors:
            notices.append(
                Notice(line("notice.no-character", name=now.creature_name(design)), design=entry_key(design))
            )
        elif isinstance(design, SummonDesign) or design.companion in now.actors:
            creatures.append(_view(now, design, board_of(boards, now, design)))
            if isinstance(design, WildDesign) and prey.signature_attack(now, design) is None:
                notices.append(
                    Notice(line("wild.no-attack", name=now.creature_name(design)), design=entry_key(design))
                )
    drafts = tuple(_draft(now, draft) for draft in now.entries(Draft))
    return Outlook(tuple(creatures), drafts, tuple(notices), now.is_paused())


def preview(inquiry: Inquiry) -> Preview:
    design = inquiry.design
    slots = numbers.slots(design) if isinstance(design, CommandedDesign) else 0
    lines = describe(Situation(inquiry.facts), design)
    return Preview(inquiry.id, tuple(lines), tuple(problems(design, inquiry.facts)), slots)


def _owners(now: Situation, design: Design) -> tuple[str, ...]:
    character = now.actors.get(character_of(design))
    return details(character).owners if character else ()


def _draft(now: Situation, draft: Draft) -> DraftView:
    title = line("draft.by", name=design_name(now, draft.design), author=draft.author)
    lines = (title, *describe(now, draft.design))
    return DraftView(
        entry_key(draft.design), draft.design, _owners(now, draft.design), lines, draft_buttons(draft)
    )


def _view(now: Situation, design: Design, board: Board | None) -> CreatureView:
    body, key = now.body(design), entry_key(design)
    view = CreatureView(
        key=key,
        kind="wild",
        name=now.creature_name(design),
        character=character_of(design),
        owners=_owners(now, design),
        actor=body.actor.uuid if body else getattr(design, "companion", None),
        token=body.token.uuid if body else None,
        paused=now.entry(Paused, key) is not None,
    )
    if isinstance(design, WildDesign):
        view = _wild(now, design, board, view)
    elif isinstance(design, SummonDesign):
        view = _summon(now, design, view)
    else:
        view = _commanded(now, design, board, view)
    if not now.is_away(design):
        return view
    along = Button(line("button.bring-along"), BringAlong(view.character), gm_only=False, on_hud=True)
    buttons = view.buttons if isinstance(design, WildDesign) else (along, *view.buttons)
    return replace(view, lines=(*view.lines, line("view.away")), buttons=buttons)


def _wild(now: Situation, design: WildDesign, board: Board | None, view: CreatureView) -> CreatureView:
    actor, value = now.actors[design.companion], temper.ferocity(now, design)
    dc = temper.calm_dc(now, max(value, now.rules.threshold))
    lines = [
        line("view.dc", skill=Term(temper.calm_skill(now, design)), dc=dc, threshold=now.rules.threshold)
    ]
    if now.entry(Rampaging, design.companion):
        lines.append(line("view.rampaging"))
    if dying.is_dying(now, actor):
        lines.append(line("dying.count", successes=actor.vitals.successes, failures=actor.vitals.failures))
    calm = (calm_button(design),) if value >= now.rules.threshold else ()
    return replace(
        view,
        present=not now.is_away(design),
        ferocity=value,
        badge=line("view.ferocity", name=view.name, ferocity=value),
        lines=tuple(lines),
        forecast=forecast(board, now, design),
        buttons=ferocity_buttons(design, value) + calm,
    )


def _summon(now: Situation, design: SummonDesign, view: CreatureView) -> CreatureView:
    active = now.entry(ActiveSummon, design.id)
    if active is None or active.left is None:
        return replace(view, kind="summon", lines=(line("view.uncast"),))
    unit = duration.unit(design, active.left)
    return replace(
        view,
        kind="summon",
        present=True,
        badge=line("view.time-badge", name=design.name, count=active.left, unit=unit),
        lines=(
            line("view.time", count=active.left, unit=unit),
            line("view.concentrating", name=now.actors[design.caster].name),
        ),
        buttons=duration.time_buttons(design),
    )


def _commanded(
    now: Situation, design: CommandedDesign, board: Board | None, view: CreatureView
) -> CreatureView:
    actor, fielded = now.actors[design.companion], now.entry(Fielded, design.companion)
    state = "view.off-field" if fielded is None else "view.ridden" if fielded.ridden_at else "view.on-field"
    stats = line(
        "view.stats", hp=actor.vitals.hp, max=actor.max_hp, ac=actor.ac or 0, speed=round(actor.speeds.walk)
    )
    targets = _targets(now, design, board) if fielded else ()
    return replace(
        view,
        kind="commanded",
        flies=actor.speeds.fly > 0,
        present=fielded is not None,
        badge=line("view.hp-badge", name=design.name, hp=actor.vitals.hp, max=actor.max_hp)
        if fielded
        else None,
        lines=(line(state), stats),
        offers=tuple(
            Offer(a.id, a.name, a.description, a.range, targets if command.needs_target(a) else ())
            for a in command.usable(design)
        ),
        buttons=tuple(_handler_buttons(now, design, fielded)),
    )


def _targets(now: Situation, design: CommandedDesign, board: Board | None) -> tuple[tuple[str, str], ...]:
    """Nearest first, and only those that the handler or the companion can see."""
    me, handler = now.body(design), now.figure_of(design.handler)
    named: list[tuple[str, str | Secret]]
    if me and board:
        eyes = [me, handler] if handler and not now.is_away(design) else [me]
        around = sorted(now.creatures_around(me), key=lambda other: board.distance(me.place, other.place))
        seen = [other for other in around if other in eyes or any(sees(board, eye, other) for eye in eyes)]
        named = [(other.actor.uuid, other.name) for other in seen]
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
