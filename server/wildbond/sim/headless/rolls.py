"""dnd5e's rolls, with the advantage and extra damage that the standing orders give."""

import re
from collections.abc import Mapping
from typing import assert_never

from msgspec.structs import replace

from wildbond.sim.headless import system
from wildbond.sim.headless.dice import BadFormula, Dice
from wildbond.sim.headless.documents import ActorDocument, Documents, Gone, Item
from wildbond.sim.headless.identity import WhoIsWho
from wildbond_protocol.answers import Answer, Failed, Rolled
from wildbond_protocol.commands import DamagePart
from wildbond_protocol.designs import RollMode, Score
from wildbond_protocol.facts import Bonus
from wildbond_protocol.questions import RollAttack, RollCheck, RollDamage, RollDeathSave, RollDice, RollSave
from wildbond_protocol.views import ActorOrders, RollOrder

Roll = RollDice | RollCheck | RollSave | RollDeathSave | RollAttack | RollDamage

_EDGES = {1: " with advantage", 0: "", -1: " with disadvantage"}
_D20S = {"2d20kh": 1, "1d20": 0, "2d20kl": -1}
_MODES: dict[int, RollMode] = {1: "advantage", 0: "normal", -1: "disadvantage"}


def purpose_of(roll: Roll) -> str:
    match roll:
        case RollDice() | RollDamage():
            return roll.purpose
        case RollCheck():
            return "calm"
        case RollSave():
            return "concentration" if roll.ability == "concentration" else "save"
        case RollDeathSave():
            return "death"
        case RollAttack():
            return "attack"


def orders_for_attack(
    orders: Mapping[str, ActorOrders], attacker: str, target: str | None
) -> list[RollOrder]:
    """The roll orders that apply. With no target, only those that hold against anybody."""
    found: list[RollOrder] = []
    for role, party, other in (("attacker", attacker, target), ("target", target, attacker)):
        rolls = orders[party].rolls if party and party in orders else ()
        found += [o for o in rolls if o.role == role and (o.others is None or other in o.others)]
    return found


class Roller:
    """`asked` lists every roll made, in order, as a scenario's result names it."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.asked: list[str] = []

    def answer(
        self,
        documents: Documents,
        orders: Mapping[str, ActorOrders],
        roll: Roll,
        ability: Score | None = None,
    ) -> Answer:
        try:
            return self._answer(WhoIsWho(documents).need(roll.actor), orders, roll, ability)
        except Gone as gone:
            return Failed("gone", str(gone))
        except BadFormula as error:
            return Failed("error", str(error))

    def attack(
        self, actor: ActorDocument, item: Item, orders: list[RollOrder], asked: RollAttack | None = None
    ) -> Rolled:
        kinds: set[str] = {order.kind for order in orders}
        if asked:
            given = {kind for kind in ("advantage", "disadvantage") if getattr(asked, kind)}
            kinds = {asked.mode} if asked.mode else kinds | given
        return self._attack_roll(actor, item.bonus, ("advantage" in kinds) - ("disadvantage" in kinds))

    def _attack_roll(self, actor: ActorDocument, bonus: int, edge: int) -> Rolled:
        self.asked.append(f"attack{_EDGES[edge]}")
        total, face = self.dice.d20("attack", actor.name, bonus, edge)
        return Rolled(total, face, critical=face == 20, fumble=face == 1, mode=_MODES[edge])

    def damage(
        self, purpose: str, actor: ActorDocument, source: Item | RollOrder, critical: bool
    ) -> DamagePart:
        self.asked.append(purpose)
        total = self.dice.roll(purpose, actor.name, source.formula, critical).total
        return DamagePart(max(total, 0), source.damage_type)

    def _answer(
        self, actor: ActorDocument, orders: Mapping[str, ActorOrders], roll: Roll, ability: Score | None
    ) -> Answer:
        match roll:
            case RollDice(purpose="attack"):
                die, modifier = re.split("(?=[-+])", roll.formula)
                return self._attack_roll(actor, int(modifier), _D20S[die])
            case RollDice():
                self.asked.append(roll.purpose)
                return Rolled(self.dice.roll(roll.purpose, actor.name, roll.formula, roll.critical).total)
            case RollCheck():
                return self._check(actor, roll, ability or roll.abilities[0])
            case RollSave():
                purpose = purpose_of(roll)
                self.asked.append(f"{purpose} DC {roll.dc}")
                bonus = system.modifier(actor, "con" if roll.ability == "concentration" else roll.ability)
                return Rolled(*self.dice.d20(purpose, actor.name, bonus))
            case RollDeathSave():
                return self._death_save(actor)
            case RollAttack():
                return self.attack(
                    actor,
                    _activity(actor, roll.activity),
                    orders_for_attack(orders, roll.actor, roll.target),
                    roll,
                )
            case RollDamage():
                item = _activity(actor, roll.activity)
                formula = " + ".join(filter(None, (item.formula, *[item.upcast] * roll.scaling)))
                part = self.damage(roll.purpose, actor, replace(item, formula=formula), roll.critical)
                return Rolled(part.amount, critical=roll.critical, parts=(part,))
            case _:
                assert_never(roll)

    def _check(self, actor: ActorDocument, roll: RollCheck, ability: Score) -> Rolled:
        self.asked.append(f"calm DC {roll.dc}")
        skill = actor.skills.get(roll.skill, Bonus())
        throw = self.dice.d20("calm", actor.name, skill.flat + system.modifier(actor, ability), skill.edge)
        return Rolled(throw.total, throw.face, ability)

    def _death_save(self, actor: ActorDocument) -> Answer:
        vitals = actor.vitals
        if vitals.hp > 0 or max(vitals.successes, vitals.failures) >= 3:
            return Failed("refused", f"{actor.name} has no death save to make.")
        self.asked.append("death")
        throw = self.dice.d20("death", actor.name)
        return Rolled(throw.total, throw.face or throw.total)


def _activity(actor: ActorDocument, activity: str) -> Item:
    item = actor.items.get(activity.split(".")[0])
    if item is None:
        raise Gone(activity)
    return item.rider_damage if item.rider_damage and item.rider_damage.id == activity else item
