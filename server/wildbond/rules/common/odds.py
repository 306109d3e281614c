"""T9: what gives an attack advantage or disadvantage, and makes its hit critical."""

from collections.abc import Iterator
from typing import NamedTuple

from wildbond.board import Board
from wildbond.rules.common.orders import standing_orders
from wildbond.rules.common.senses import ADJACENT, sees
from wildbond.runtime.lines import Term
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import UNSEEN, Figure, Situation
from wildbond_protocol.base import Struct
from wildbond_protocol.designs import Design, RollMode
from wildbond_protocol.facts import Actor

HELPLESS = ("paralyzed", "petrified", "stunned", "unconscious")
DEFENCELESS = ("paralyzed", "unconscious")
# An older tab would roll a plain d20, whatever the card said.
FIRST_PROTOCOL = 2


class Reason(Struct, frozen=True):
    """`why` is a term, or where it was `given`, the name of the ability or summon that gave it."""

    mode: RollMode
    why: str
    given: bool = False


class Odds(Struct, frozen=True):
    """`critical` is the condition for which any hit is a critical one."""

    reasons: tuple[Reason, ...] = ()
    critical: str | None = None

    def gives(self, mode: RollMode) -> bool:
        return any(reason.mode == mode for reason in self.reasons)

    @property
    def mode(self) -> RollMode:
        if self.gives("advantage") == self.gives("disadvantage"):
            return "normal"
        return "advantage" if self.gives("advantage") else "disadvantage"


class Attacker(NamedTuple):
    """`melee` is None for an effect, which is a shot at all but a neighbour.

    `orders` are the roles in which standing orders join the roll.
    """

    design: Design | None
    melee: bool | None
    orders: tuple[str, ...] = ("attacker", "target")


class _Footing(NamedTuple):
    """How the two stand to each other. `near` is None where nobody can tell."""

    near: bool | None
    sees: bool
    is_seen: bool
    is_crowded: bool = False
    sees_its_fear: bool = True


def conditions(actor: Actor) -> set[str]:
    """dnd5e 5 sets no condition at 0 hit points."""
    is_out = "sleeping" in actor.statuses or actor.vitals.hp <= 0 < actor.max_hp
    return {*actor.statuses, *(["unconscious"] if is_out else [])}


def applies(now: Situation) -> bool:
    return now.facts.protocol >= FIRST_PROTOCOL and not now.rules.conditions_by_dnd5e


def weigh(ruling: Ruling, attacker: Attacker, target: str) -> Odds | None:
    """None at a table that cannot roll it so."""
    now, design, other = ruling.now, attacker.design, ruling.actor(target)
    if now.facts.protocol < FIRST_PROTOCOL:
        return None
    me = now.body(design) if design else None
    actor = now.actors.get((design and now.actor_of(design)) or "")
    there = [figure for figure in now.tokens_of(target) if me and figure.token.scene == me.token.scene]

    def odds(footing: _Footing, board: Board | None) -> Odds:
        given = tuple(_given(now, attacker, actor, target, board, me))
        if not applies(now):
            return Odds(given)
        critical = next((c for c in DEFENCELESS if footing.near and c in conditions(other)), None)
        return Odds((*_reasons(now, actor, other, footing), *given), critical)

    def look(board: Board) -> Odds | None:
        return odds(_on_the_map(board, now, attacker, me, there), board) if me else None

    found = ruling.survey("odds", me.token.scene, Odds, look) if me and there else None
    return found or odds(_Footing(attacker.melee, _could_see(actor, other), _could_see(other, actor)), None)


def tell(ruling: Ruling, odds: Odds) -> None:
    for reason in odds.reasons:
        why = reason.why if reason.given else Term(f"why-{reason.why}")
        ruling.card.say("attack.advantage" if reason.mode == "advantage" else "attack.disadvantage", why=why)
    if odds.reasons and odds.mode == "normal":
        ruling.card.say("attack.cancel")


def _could_see(me: Actor | None, other: Actor | None) -> bool:
    return not (me and "blinded" in me.statuses) and not (other and UNSEEN.intersection(other.statuses))


def _on_the_map(
    board: Board, now: Situation, attacker: Attacker, me: Figure, there: list[Figure]
) -> _Footing:
    def is_near(other: Figure) -> bool:
        return board.within(me.place, other.place, ADJACENT)

    # Of several tokens that share an actor, it is the nearest that is attacked.
    target = min(there, key=lambda figure: board.distance(me.place, figure.place))
    shoots = not is_near(target) if attacker.melee is None else not attacker.melee
    beside = [other for other in now.creatures_around(me) if is_near(other)] if shoots else []
    relations = now.relations(attacker.design, beside) if attacker.design else {}
    foes = (other for other in beside if relations.get(other.token.uuid) == "enemy")
    feared = me.actor.imposed_by.get("frightened", ())
    in_view = (f for actor in feared for f in now.tokens_of(actor) if f.token.scene == me.token.scene)
    return _Footing(
        is_near(target),
        sees(board, now, me, target),
        sees(board, now, target, me),
        any(not now.is_incapacitated(foe.actor) and sees(board, now, foe, me) for foe in foes),
        not feared or any(sees(board, now, me, figure) for figure in in_view),
    )


def _reasons(now: Situation, me: Actor | None, target: Actor, footing: _Footing) -> Iterator[Reason]:
    mine, theirs, speeds = set(me.statuses if me else ()), conditions(target), target.speeds
    can_dodge = any((speeds.walk, speeds.fly, speeds.swim, speeds.climb)) and not now.is_incapacitated(target)
    is_its_grappler = me is not None and target.uuid in me.imposed_by.get("grappled", ())
    advantage = {
        **{f"target-{each}": each in theirs for each in (*HELPLESS, "restrained")},
        "target-prone": "prone" in theirs and footing.near,
        "unseen": not footing.is_seen,
    }
    disadvantage = {
        **{each: each in mine for each in ("poisoned", "prone", "restrained")},
        "frightened": "frightened" in mine and footing.sees_its_fear,
        "grappled": "grappled" in mine and now.facts.edition == 2024 and not is_its_grappler,
        "target-unseen": not footing.sees,
        "crowded": footing.is_crowded,
        "target-prone-far": "prone" in theirs and footing.near is False,
        "target-dodging": "dodging" in theirs and footing.is_seen and can_dodge,
    }
    yield from (Reason("advantage", why) for why, holds in advantage.items() if holds)
    yield from (Reason("disadvantage", why) for why, holds in disadvantage.items() if holds)


def _given(
    now: Situation,
    attacker: Attacker,
    actor: Actor | None,
    target: str,
    board: Board | None,
    me: Figure | None,
) -> Iterator[Reason]:
    """What abilities and summons have granted (C7, S8)."""
    if actor is None or not attacker.orders:
        return
    orders = standing_orders(now, lambda scene: board if me and scene == me.token.scene else None).actors
    for role, holder, other in (("attacker", actor.uuid, target), ("target", target, actor.uuid)):
        for order in orders[holder].rolls if role in attacker.orders and holder in orders else ():
            if (
                order.kind != "damage"
                and order.role == role
                and (order.others is None or other in order.others)
            ):
                yield Reason(order.kind, order.source, given=True)
