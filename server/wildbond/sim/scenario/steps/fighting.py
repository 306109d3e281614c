"""Steps that any fight has: the tracker, blows, conditions, items, moves and rests."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from wildbond.sim.headless import acts, system, tracker
from wildbond.sim.headless.documents import GM, ActorDocument, Combatant, CombatDocument, Item
from wildbond.sim.scenario import words
from wildbond.sim.scenario.cast import WEAPON, Member
from wildbond.sim.scenario.stage import Stage
from wildbond.sim.scenario.step import Step
from wildbond.sim.scenario.words import Amount, BadScenario, DamageType, Height, Spot, Who, fold
from wildbond_protocol.commands import DamagePart

Times = Annotated[int, Meta(ge=1, le=200)]

_ANOTHER_SPELL = Item("anotherSpell0000", "Another spell", "spell", activation="special")


def running_combat(stage: Stage) -> CombatDocument:
    if stage.documents.combat is None:
        raise BadScenario("do", "no combat has been started")
    return stage.documents.combat


def concentration_on(stage: Stage, summon: str | None) -> str | None:
    """The id of the effect by which a summon is held."""
    if summon is None:
        return None
    member = stage.cast.named(summon, "drop")
    caster = stage.actor((member.character or member).name, "drop")
    for effect in system.concentrations(caster):
        if effect.item == member.id:
            return effect.id
    raise BadScenario("drop", f"nobody is concentrating on {member.name} at this point")


def _row(stage: Stage, member: Member) -> Combatant:
    token = stage.find_token(member)
    return Combatant(
        member.id, stage.actor(member.name).uuid, token.uuid if token else None, member.spec.defeated
    )


def _item(actor: ActorDocument, name: str) -> Item:
    for item in actor.items.values():
        if fold(item.name) == name:
            return item
    raise BadScenario("item", f'{actor.name} has nothing called "{name}"')


class Start(Step, frozen=True):
    def play(self, stage: Stage) -> None:
        if stage.documents.combat:
            raise BadScenario("do", "the combat has been started already")
        rows = [
            _row(stage, member)
            for member in stage.cast.members
            if (member.design is None if member.spec.in_combat is None else member.spec.in_combat)
            and stage.find_actor(member)
        ]
        tracker.start(stage.table, rows)


class End(Step, frozen=True):
    def play(self, stage: Stage) -> None:
        tracker.end(stage.table, running_combat(stage))


class Next(Step, frozen=True):
    times: Times = 1

    def play(self, stage: Stage) -> None:
        for _ in range(self.times):
            tracker.next_turn(stage.table, running_combat(stage))
            stage.settle()


class Back(Step, frozen=True):
    times: Times = 1

    def play(self, stage: Stage) -> None:
        for _ in range(self.times):
            tracker.previous_turn(stage.table, running_combat(stage))
            stage.settle()


class Join(Step, frozen=True):
    who: Who

    def play(self, stage: Stage) -> None:
        combat, row = running_combat(stage), _row(stage, stage.cast.named(self.who))
        if any(other.id == row.id for other in combat.rows):
            raise BadScenario("who", "it is in the combat already")
        combat.rows.append(row)


class Damage(Step, frozen=True):
    """Several names make it one area effect."""

    to: Who | Annotated[tuple[Who, ...], Meta(max_length=100)]
    amount: Amount
    type: DamageType | None = None
    critical: bool = False

    def play(self, stage: Stage) -> None:
        names = (self.to,) if isinstance(self.to, str) else self.to
        parts, source = [DamagePart(self.amount, self.type or "")], stage.table.new_id()
        for actor in [stage.actor(name, "to") for name in names]:
            acts.damage(stage.table, actor, parts, self.critical, source, area=len(names) > 1)


class Heal(Step, frozen=True):
    to: Who
    amount: Amount
    temporary: bool = False

    def play(self, stage: Stage) -> None:
        acts.heal(stage.table, stage.actor(self.to, "to"), self.amount, self.temporary)


class Condition(Step, frozen=True):
    to: Who
    add: words.Condition | None = None
    remove: words.Condition | None = None

    def play(self, stage: Stage) -> None:
        if not (self.add or self.remove):
            raise BadScenario("add", "this key or remove is needed")
        for condition, active in ((self.remove, False), (self.add, True)):
            if condition:
                system.set_condition(stage.actor(self.to, "to"), condition, active)


class Attack(Step, frozen=True):
    """With `targeted` off, the roll records no target. With `apply` off, nobody applies the damage."""

    by: Who
    to: Who
    targeted: bool = True
    apply: bool = True

    def play(self, stage: Stage) -> None:
        table, attacker, target = stage.table, stage.actor(self.by, "by"), stage.actor(self.to, "to")
        weapon = attacker.items.get(WEAPON, Item(WEAPON, "Attack", "attack", formula="1d6"))
        recorded = target if self.targeted else None
        roll = acts.roll_attack(table, attacker, weapon, recorded)
        hit = acts.hits(roll, target)
        stage.settle()
        if hit:
            parts = acts.roll_damage(table, attacker, weapon, recorded, roll.critical)
            if self.apply:
                acts.damage(table, target, parts, roll.critical, table.new_id())


class Concentrate(Step, frozen=True):
    by: Who
    drop: Who | None = None

    def play(self, stage: Stage) -> None:
        caster, drop = stage.actor(self.by, "by"), concentration_on(stage, self.drop)
        acts.use_item(stage.table, caster, _ANOTHER_SPELL, acts.player_of(caster), drop=drop)


class Use(Step, frozen=True):
    by: Who
    item: Who
    gm: bool = False

    def play(self, stage: Stage) -> None:
        actor = stage.actor(self.by, "by")
        user = GM if self.gm else stage.player(stage.cast.named(self.by))
        acts.use_item(stage.table, actor, _item(actor, self.item), user)


class Move(Step, frozen=True):
    """Drag a token."""

    who: Who
    to: Spot
    elevation: Height | None = None
    gm: bool = False

    def play(self, stage: Stage) -> None:
        member, token = stage.cast.named(self.who), stage.token(self.who)
        place = stage.terrain.place(self.to, member.spaces, token.place.elevation, "to")
        if self.elevation is not None:
            place = replace(place, elevation=self.elevation)
        acts.move(stage.table, token, place, GM if self.gm else stage.player(member))


class Rest(Step, frozen=True):
    by: Who
    kind: Literal["short", "long"]
    regained: Amount = 0

    def play(self, stage: Stage) -> None:
        acts.rest(stage.table, stage.actor(self.by, "by"), self.kind == "long", self.regained)
