"""A scenario's creatures as documents, and as the designs that the forms would send."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from wildbond.sim.headless import system
from wildbond.sim.headless.documents import SCORES, ActorDocument, Documents, Item, TokenDocument
from wildbond.sim.headless.sheets import SIZES
from wildbond.sim.scenario import format
from wildbond.sim.scenario.features import Features, range_of
from wildbond.sim.scenario.words import BadScenario, fold
from wildbond_protocol import designs
from wildbond_protocol.facts import Bonus, Disposition, Speeds, Vitals
from wildbond_protocol.riders import Rider, RiderSave
from wildbond_protocol.scene import Place

WEAPON = "weapon0000000000"
DISPOSITIONS: dict[str, Disposition] = {"friendly": 1, "neutral": 0, "hostile": -1, "secret": -2}

_SIZE_NAMES: dict[float | str, Any] = {0.5: "tiny", "small": "sm", 1: "med", 2: "lg", 3: "huge", 4: "grg"}
_USUAL_EFFECTS: dict[str | None, tuple[designs.Trigger, designs.Target, designs.Outcome]] = {
    "follow-up": ("hits", "other", "damage"),
    "assist": ("attacks", "character", "advantage"),
    "retaliate": ("is-hit", "other", "damage"),
}
_MELEE = 5


@dataclass
class Member:
    """One creature of the file. `actor` and `token` are UUIDs, which for a summon name nothing."""

    name: str
    spec: format.Creature
    id: str
    actor: str
    character: "Member | None" = None
    token: str | None = None
    design: designs.Design | None = None

    @property
    def spaces(self) -> float:
        return 1 if self.spec.size == "small" else self.spec.size

    @property
    def side(self) -> str:
        return self.spec.side or (self.character.side if self.character else "friendly")

    @property
    def starts_off_the_map(self) -> bool:
        return bool(self.spec.summon or self.spec.commanded)


class Cast:
    def __init__(self, creatures: dict[str, format.Creature], features: Features) -> None:
        self._features = features
        self._members: dict[str, Member] = {}
        for number, (name, spec) in enumerate(creatures.items(), 1):
            readable_id = f"{re.sub('[^A-Za-z]', '', name)[:12]:0<12}{number:04}"
            self._members[fold(name)] = Member(name, spec, readable_id, f"Actor.{readable_id}")
        self.members = list(self._members.values())
        for member in self.members:
            try:
                self._relate(member)
            except BadScenario as error:
                raise error.within(f"creatures.{member.name}") from None

    def named(self, name: str, key: str = "who") -> Member:
        if fold(name) not in self._members:
            raise BadScenario(key, f'there is no creature called "{name}"')
        return self._members[fold(name)]

    def enter(self, documents: Documents, member: Member, place: Place | None) -> None:
        """Give it its actor, and with a place, its token."""
        if not member.spec.linked_to:
            is_character = any(other.character is member for other in self.members)
            documents.actors[member.actor] = _actor(
                member, member.spec.kind or ("npc", "character")[is_character]
            )
        if place:
            member.token = f"Scene.{documents.active_scene}.Token.{member.id}"
            documents.tokens[member.token] = TokenDocument(
                member.token,
                member.actor,
                member.name,
                place,
                DISPOSITIONS[member.side],
                member.spec.hidden,
                member.spec.creature,
            )

    def _relate(self, member: Member) -> None:
        spec = member.spec
        if spec.size not in _SIZE_NAMES:
            raise BadScenario("size", 'expected 0.5, "small", 1, 2, 3 or 4')
        if spec.max_hp is not None and spec.hp > spec.max_hp and not member.starts_off_the_map:
            raise BadScenario("hp", f"{spec.hp} is more than max_hp")
        if sum(map(bool, (spec.wild, spec.summon, spec.commanded, spec.linked_to))) > 1:
            raise BadScenario("", "a creature has at most one of wild, summon, commanded and linked_to")
        if spec.linked_to:
            member.actor = self._plain(spec.linked_to, "linked_to").actor
        elif spec.wild:
            member.character = self._plain(spec.wild.caregiver, "wild.caregiver")
            member.design = _wild(member, member.character, spec.wild)
        elif spec.summon:
            member.character = self._plain(spec.summon.caster, "summon.caster")
            member.design = _summon(member, member.character, spec.summon, self._features)
        elif spec.commanded:
            member.character = self._plain(spec.commanded.handler, "commanded.handler")
            member.design = _commanded(member, member.character, spec.commanded, self._features)

    def _plain(self, name: str, key: str) -> Member:
        other = self.named(name, key)
        if other.spec.wild or other.starts_off_the_map or other.spec.linked_to:
            raise BadScenario(key, f"{other.name} has a role already")
        return other


def _item_id(number: int) -> str:
    return f"item{number:012}"


def _add_rider(weapon: Item, rider: format.Rider) -> None:
    conditions = (rider.condition,) if rider.condition else ()
    damage = f"{weapon.id}.rider00000000000" if rider.damage else None
    if damage and rider.damage:
        weapon.rider_damage = Item(damage, weapon.name, formula=rider.damage, damage_type=rider.damage_type)
    if rider.save:
        save = RiderSave(rider.save, rider.dc, damage, rider.on_save, conditions)
        weapon.rider = Rider(weapon.name, rider.text, saves=(save,))
    else:
        weapon.rider = Rider(weapon.name, rider.text, conditions, damages=(damage,) if damage else ())


def _actor(member: Member, kind: Any) -> ActorDocument:
    spec = member.spec
    weapon = Item(WEAPON, "Attack", "attack", "special", spec.weapon.damage, spec.weapon.damage_type)
    weapon.bonus, weapon.reach = spec.weapon.bonus, spec.wild.reach if spec.wild else _MELEE
    if spec.weapon.rider:
        _add_rider(weapon, spec.weapon.rider)
    items = [Item(_item_id(n), item.name, activation=item.activation) for n, item in enumerate(spec.items)]
    factors = ((spec.resists, 0.5), (spec.vulnerable_to, 2), (spec.immune_to, 0))
    actor = ActorDocument(
        member.actor,
        member.name,
        Vitals(spec.hp, spec.temp_hp),
        max_hp=spec.hp if spec.max_hp is None else spec.max_hp,
        kind=kind,
        ac=spec.ac,
        size=SIZES[_SIZE_NAMES[spec.size]],
        level=spec.level,
        scores=_scores(member),
        speeds=Speeds(spec.speed, spec.fly, spec.swim, spec.climb),
        senses=spec.senses,
        ignores_difficult=spec.ignores_difficult,
        spell_ability=None if spec.spell_ability == "none" else spec.spell_ability,
        concentration_limit=spec.concentration_limit,
        slots=spec.slots,
        skills={
            skill: _skill(spec, skill) for skill in (*spec.skills, *spec.advantage_on, *spec.disadvantage_on)
        },
        damage_factors={damage: factor for types, factor in factors for damage in types},
        immunities=spec.never,
        items={item.id: item for item in (weapon, *items)},
        owners=(f"player{member.id[-4:]}",) if kind == "character" else (),
        ferocity=spec.wild.ferocity if spec.wild else 0,
        disposition=DISPOSITIONS[member.side],
        thing=spec.thing,
    )
    for condition in spec.conditions:
        system.set_condition(actor, condition, True)
    return actor


def _scores(member: Member) -> tuple[int, ...]:
    return member.spec.scores or (10,) * 6


def _skill(spec: format.Creature, skill: Any) -> Bonus:
    edge: Any = (skill in spec.advantage_on) - (skill in spec.disadvantage_on)
    return Bonus(spec.skills.get(skill, 0), edge)


def _named_side(member: Member, character: Member) -> designs.Side | None:
    """T3: the side that the GM names for a character who is on neither."""
    if character.side in ("friendly", "hostile"):
        return None
    return "hostile" if member.side == "hostile" else "friendly"


def _wild(member: Member, caregiver: Member, wild: format.Wild) -> designs.WildDesign:
    costs = tuple(
        designs.Cost(f"{owner.actor}.Item.{_item_id(n)}", item.cost, item.level)
        for owner in (member, caregiver)
        for n, item in enumerate(owner.spec.items)
        if item.cost is not None
    )
    attack, side = Item(WEAPON, "").activity, _named_side(member, caregiver)
    return designs.WildDesign(
        member.actor, caregiver.actor, attack, side=side, traits=wild.traits, costs=costs
    )


def _summon(
    member: Member, caster: Member, summon: format.Summon, features: Features
) -> designs.SummonDesign:
    effects = []
    for number, effect in enumerate(summon.effects, 1):
        key = f"summon.effects[{number}]"
        trigger = effect.trigger or _USUAL_EFFECTS.get(effect.kind, (None,))[0]
        if trigger is None:
            raise BadScenario(key, "an effect needs a kind, or a trigger, a target and an outcome")
        effects.append(designs.SummonEffect(trigger, _effect(effect, key, features)))
    lasts: Literal["rounds", "turns"] = summon.lasts or ("turns" if summon.tier == "strong" else "rounds")
    return designs.SummonDesign(
        member.id,
        caster.actor,
        member.name,
        spell=member.id,
        tier=summon.tier,
        lasts=lasts,
        range=summon.range,
        side=_named_side(member, caster),
        effects=tuple(effects),
    )


def _effect(effect: format.Effect, key: str, features: Features) -> designs.Effect:
    _, usual_target, usual_outcome = _USUAL_EFFECTS.get(effect.kind, (None, None, None))
    target, outcome = effect.target or usual_target, effect.outcome or usual_outcome
    if target is None or outcome is None:
        raise BadScenario(key, "an effect needs a target and an outcome")
    item, text = (
        features.named(effect.item or "", f"{key}.item") if outcome == "item" else (None, effect.text)
    )
    return designs.Effect(
        target,
        outcome,
        within=effect.within,
        formula=(effect.damage or effect.formula) if outcome in ("damage", "healing", "temp-hp") else "",
        damage_type=effect.damage_type,
        attack_roll=effect.attack_roll,
        amount=effect.amount,
        condition=effect.condition or "",
        save=effect.save,
        dc=effect.dc,
        text=text,
        rounds=effect.rounds,
        upcast=effect.upcast or "",
        item=item,
    )


def _commanded(
    member: Member, handler: Member, commanded: format.Commanded, features: Features
) -> designs.CommandedDesign:
    theirs = _scores(handler)
    own = member.spec.scores or theirs
    rearranged = sorted(own) == sorted(theirs)
    unused = list(zip(SCORES, theirs, strict=True))
    arrangement = []
    for value in own if rearranged else theirs:
        arrangement.append(unused.pop([score for _, score in unused].index(value))[0])
    return designs.CommandedDesign(
        member.actor,
        handler.actor,
        member.name,
        description=commanded.description,
        size=_SIZE_NAMES[member.spec.size],
        arrangement=tuple(arrangement),
        own_scores=None if rearranged else own,
        spell_ability=commanded.spell_ability,
        side=_named_side(member, handler),
        upgrades=commanded.upgrades,
        abilities=tuple(_ability(ability, n, features) for n, ability in enumerate(commanded.abilities, 1)),
    )


def _ability(ability: format.Ability, number: int, features: Features) -> designs.Ability:
    key, kind = f"commanded.abilities[{number}]", ability.kind
    formulas = {"attack": ability.damage or "1d6", "heal": ability.healing, "save": ability.damage or ""}
    return designs.Ability(
        _item_id(number),
        ability.name,
        kind,
        ability.description or ability.name,
        range=range_of(ability, kind),
        formula=formulas.get(kind, ""),
        damage_type=ability.damage_type,
        ac=ability.ac,
        effect=_effect(ability.effect, f"{key}.effect", features) if ability.effect else None,
        save=ability.save,
        dc=ability.dc,
        on_save=ability.on_save,
        condition=ability.condition or "",
        rounds=(ability.rounds or None) if ability.condition else None,
        area=ability.area,
        uses=ability.uses,
        rest=ability.rest,
        recharge=ability.recharge,
        speed=ability.speed,
        item=features.named(ability.item or ability.name, f"{key}.item")[0] if kind == "item" else None,
    )
