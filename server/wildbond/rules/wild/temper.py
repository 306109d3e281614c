"""The numbers of W2 to W4, shared by the turn itself and its forecast."""

from wildbond.board import Board
from wildbond.rules.common.growth import level_of
from wildbond.rules.common.senses import ADJACENT, notices_off_the_map, sees_or_hears, senses
from wildbond.runtime.situation import Figure, Situation, details
from wildbond_protocol.designs import Score, WildDesign
from wildbond_protocol.facts import Actor, Bonus, Combat

GAIN_DIE = 4
# W15: the gain's bonus from each of the caregiver's levels on.
BEASTHEART_BONUS = {5: 1, 10: 3, 15: 5}
# Advantage is worth a little over 3 on a d20.
EDGE_WORTH = 3


def ferocity(now: Situation, design: WildDesign) -> int:
    actor = now.actors.get(design.companion)
    return details(actor).ferocity if actor else 0


def adjacent_foes(board: Board, now: Situation, design: WildDesign, me: Figure) -> int:
    """W2: tokens linked to one actor count once."""
    near = [other for other in now.creatures_around(me) if board.within(me.place, other.place, ADJACENT)]
    relations = now.relations(design, near)
    foes = [other for other in near if relations[other.token.uuid] == "enemy"]
    return len({foe.actor.uuid for foe in foes if senses(board, now, me, foe)})


def gain_bonus(now: Situation, design: WildDesign) -> int:
    grows = design.growth and design.traits.preset == "beastheart" and design.caregiver in now.actors
    level = level_of(now, design) if grows else 0
    earned = max((bonus for lowest, bonus in BEASTHEART_BONUS.items() if level >= lowest), default=0)
    return design.traits.gain_bonus + earned


def gain(die: int, foes: int, bonus: int) -> int:
    return max(0, die + foes + bonus)


def calm_dc(now: Situation, value: int) -> int:
    return now.rules.calm_base + value


def calm_skill(now: Situation, design: WildDesign) -> str:
    return "ani" if design.traits.preset == "beastheart" else now.rules.calm_skill


def calm_bonuses(now: Situation, design: WildDesign, caregiver: Actor) -> dict[Score, Bonus]:
    """The caregiver's whole bonus with each ability that the check allows, the best first."""
    allowed: tuple[Score, ...] = ("wis",) if design.traits.preset == "beastheart" else ("wis", "int", "cha")
    skill = details(caregiver).skills.get(calm_skill(now, design), Bonus())

    def with_skill(check: Bonus) -> Bonus:
        edge = check.edge + skill.edge
        return Bonus(
            check.flat + skill.flat,
            1 if edge > 0 else -1 if edge < 0 else 0,
            check.approximate or skill.approximate,
        )

    bonuses = {score: with_skill(details(caregiver).checks.get(score, Bonus())) for score in allowed}
    return dict(sorted(bonuses.items(), key=lambda pair: -(pair[1].flat + EDGE_WORTH * pair[1].edge)))


def able_caregiver(now: Situation, design: WildDesign) -> Actor | None:
    caregiver = now.actors.get(design.caregiver)
    return caregiver if caregiver and not now.is_incapacitated(caregiver) else None


def notices_caregiver(board: Board | None, now: Situation, design: WildDesign) -> bool:
    """W4: it must see or hear them. Feeling their footsteps is not enough."""
    me, caregiver = now.body(design), now.figure_of(design.caregiver)
    if board and me and caregiver:
        return sees_or_hears(board, now, me, caregiver)
    return notices_off_the_map(now.actors[design.companion], now.actors[design.caregiver])


def combat_of_pair(now: Situation, design: WildDesign) -> Combat | None:
    return now.combat_of(design.caregiver) or now.combat_of(design.companion)
