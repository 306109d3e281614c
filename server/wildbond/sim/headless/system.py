"""What dnd5e does to one actor. Like dnd5e 5, it sets no condition at 0 hit points."""

from collections.abc import Iterable

from msgspec.structs import replace

from wildbond.sim.headless.documents import SCORES, ActorDocument
from wildbond_protocol.commands import DamagePart
from wildbond_protocol.designs import Score
from wildbond_protocol.facts import ActiveEffect, Grown, Speeds, Vitals

INCAPACITATING = frozenset({"paralyzed", "petrified", "stunned", "unconscious"})
IMMOBILIZING = frozenset({"grappled", "paralyzed", "petrified", "restrained", "unconscious"})


def modifier(actor: ActorDocument, ability: Score | None) -> int:
    return (actor.scores[SCORES.index(ability)] - 10) // 2 if ability else 0


def proficiency(actor: ActorDocument) -> int:
    return actor.grown.proficiency if actor.grown else 2 + max(actor.level - 1, 0) // 4


def spell_attack(actor: ActorDocument) -> int:
    return proficiency(actor) + modifier(actor, actor.spell_ability)


def grow(actor: ActorDocument, numbers: Grown | None) -> None:
    """Only the numbers that growth set are put back, since a commanded companion's change beneath it."""
    if own := actor.before_growth:
        actor.max_hp, actor.ac = own.max_hp or actor.max_hp, own.ac or actor.ac
    actor.grown = actor.before_growth = numbers
    if numbers:
        actor.before_growth = Grown(0, numbers.max_hp and actor.max_hp, numbers.ac and actor.ac)
        actor.max_hp, actor.ac = numbers.max_hp or actor.max_hp, numbers.ac or actor.ac
    actor.vitals = replace(actor.vitals, hp=min(actor.vitals.hp, actor.max_hp))


def armor_class(actor: ActorDocument) -> int:
    return actor.ac + sum(effect.amount for effect in actor.effects if effect.kind == "armor")


def concentrations(actor: ActorDocument) -> list[ActiveEffect]:
    return [effect for effect in actor.effects if effect.kind == "concentration"]


def conditions(actor: ActorDocument) -> set[str]:
    imposed = (condition for effect in actor.effects for condition in effect.conditions)
    return {*actor.conditions, *imposed}


def statuses(actor: ActorDocument) -> tuple[str, ...]:
    """Its conditions, and those that they include."""
    found = conditions(actor)
    if found & INCAPACITATING:
        found.add("incapacitated")
    if concentrations(actor):
        found.add("concentrating")
    return tuple(sorted(found))


def live_speeds(actor: ActorDocument) -> Speeds:
    return Speeds() if IMMOBILIZING.intersection(conditions(actor)) else actor.speeds


def set_condition(actor: ActorDocument, condition: str, active: bool) -> None:
    if active == (condition in actor.conditions):
        return
    if not active:
        actor.conditions.remove(condition)
        return
    actor.conditions.append(condition)
    if condition == "unconscious":
        # dnd5e adds prone as an effect of its own, which stays when the creature wakes.
        set_condition(actor, "prone", True)


def after_resistances(actor: ActorDocument, parts: Iterable[DamagePart]) -> int:
    return sum(int(part.amount * actor.damage_factors.get(part.type, 1)) for part in parts)


def lose_hp(actor: ActorDocument, amount: int) -> None:
    vitals = actor.vitals
    absorbed = min(vitals.temp, amount)
    actor.vitals = replace(vitals, temp=vitals.temp - absorbed, hp=max(vitals.hp - amount + absorbed, 0))


def set_hp(actor: ActorDocument, hp: int) -> None:
    """Coming up from 0 clears the death saves."""
    hp = min(hp, actor.max_hp)
    revived = actor.vitals.hp == 0 and hp > 0
    actor.vitals = Vitals(hp, actor.vitals.temp) if revived else replace(actor.vitals, hp=hp)


def heal(actor: ActorDocument, amount: int, temporary: bool = False) -> None:
    if temporary:
        actor.vitals = replace(actor.vitals, temp=max(actor.vitals.temp, amount))
    else:
        set_hp(actor, actor.vitals.hp + amount)


def add_effect(actor: ActorDocument, effect: ActiveEffect) -> None:
    if all(other.id != effect.id for other in actor.effects):
        actor.effects.append(effect)
        if "unconscious" in effect.conditions:
            set_condition(actor, "prone", True)


def remove_effect(actor: ActorDocument, effect_id: str) -> None:
    actor.effects = [effect for effect in actor.effects if effect.id != effect_id]
