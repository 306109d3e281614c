"""C7: what a commanded companion's ability needs, and what using it does."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from wildbond.rules.common import attacks
from wildbond.rules.common.effects import apply_effect, grant_buff
from wildbond.runtime.events import Source, Strike
from wildbond.runtime.lines import line
from wildbond.runtime.questions import roll
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Situation, details
from wildbond_protocol.cards import Line
from wildbond_protocol.designs import Ability, Area, CommandedDesign
from wildbond_protocol.ledger import entry_key
from wildbond_protocol.questions import RollDamage

ACTIVE_KINDS = frozenset({"attack", "advantage", "disadvantage", "heal", "invented"})


class Profile(NamedTuple):
    """How an ability is aimed. `targets` is how many creatures may be named: 1 for an area that is aimed.

    `uses` are those left and the most that it has. One that is `helpful` is meant for allies.
    """

    range: float
    area: Area | None
    targets: int
    uses: tuple[int, int] | None = None
    helpful: bool = False
    recharge: int | None = None
    description: str = ""


def profile(now: Situation, design: CommandedDesign, ability: Ability) -> Profile:
    helpful = ability.kind in ("heal", "advantage")
    targets = int(needs_target(ability))
    return Profile(ability.range, None, targets, helpful=helpful, description=ability.description)


def usable(design: CommandedDesign) -> list[Ability]:
    return [ability for ability in design.abilities if ability.kind in ACTIVE_KINDS]


def needs_target(ability: Ability) -> bool:
    if ability.kind != "invented":
        return True
    return (
        ability.effect is not None
        and ability.effect.target == "other"
        and ability.effect.outcome != "reminder"
    )


def obstacle(now: Situation, design: CommandedDesign, ability: Ability) -> Line | None:
    """Why it cannot be used now, whoever the target is."""
    items = details(now.actors[design.companion]).items
    if ability.kind in ("attack", "heal") and items is not None and ability.id not in items:
        return line("refused.item-deleted", name=design.name, ability=ability.name)
    return None


def use(ruling: Ruling, design: CommandedDesign, ability: Ability, targets: Sequence[str]) -> None:
    """`targets` are the actors that were named, or that its area has caught."""
    card, target = ruling.card, next(iter(targets), None)
    card.say("commanded.uses", name=design.name, ability=ability.name)
    source = Source(entry_key(design), design.name, design.handler, design.companion)
    if ability.kind == "invented":
        if effect := ability.effect:
            if effect.target in ("allies", "enemies") and effect.within is None:
                effect = replace(effect, within=ability.range)
            apply_effect(ruling, replace(source, name=ability.name), effect, target)
        else:
            card.say("effect.reminder", source=ability.name, text=ability.description)
    elif target is None:
        return
    elif ability.kind == "attack":
        attacks.strike(ruling, Strike(design.companion, ability.id, target))
    elif ability.kind == "heal":
        with ruling.fed_by(ruling.next_key("effect")):
            healing = roll(ruling, "effect", RollDamage("effect", design.companion, ability.id))
            attacks.heal(ruling, target, healing.total)
    elif ability.kind in ("advantage", "disadvantage"):
        grant_buff(ruling, source, ability.kind, target)
