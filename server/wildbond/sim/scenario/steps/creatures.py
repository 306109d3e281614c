"""Steps in which a player calls on a summon or a commanded companion."""

from typing import Annotated, TypeVar

from msgspec import Meta

from wildbond.sim.headless import acts
from wildbond.sim.scenario.cast import Member
from wildbond.sim.scenario.stage import Stage
from wildbond.sim.scenario.step import Step
from wildbond.sim.scenario.steps.fighting import concentration_on
from wildbond.sim.scenario.words import BadScenario, Height, Spot, Who, fold
from wildbond_protocol import events
from wildbond_protocol.designs import CommandedDesign, SummonDesign, WildDesign

D = TypeVar("D", WildDesign, SummonDesign, CommandedDesign)

_ROLES = {WildDesign: "a wild companion", SummonDesign: "a summon", CommandedDesign: "a commanded companion"}


def in_role(stage: Stage, name: str, role: type[D]) -> tuple[Member, D]:
    member = stage.cast.named(name)
    if not isinstance(member.design, role):
        raise BadScenario("who", f"{member.name} is not {_ROLES[role]}")
    return member, member.design


class Summon(Step, frozen=True):
    who: Who
    at: Spot | None = None
    drop: Who | None = None
    upcast: Annotated[int, Meta(ge=0, le=8)] = 0

    def play(self, stage: Stage) -> None:
        member, design = in_role(stage, self.who, SummonDesign)
        caster = stage.documents.actor(design.caster)
        if design.spell not in caster.items:
            raise BadScenario("who", f"{caster.name} does not have its spell at this point")
        place, drop = stage.arrival(member, self.at), concentration_on(stage, self.drop)
        acts.use_item(
            stage.table, caster, caster.items[design.spell], stage.player(member), place, drop, self.upcast
        )


class BringIn(Step, frozen=True):
    who: Who
    at: Spot | None = None

    def play(self, stage: Stage) -> None:
        member, _ = in_role(stage, self.who, CommandedDesign)
        stage.submit(events.BringIn(member.actor, stage.arrival(member, self.at)), stage.player(member))


class Dismiss(Step, frozen=True):
    who: Who

    def play(self, stage: Stage) -> None:
        member = stage.cast.named(self.who)
        if member.spec.summon:
            stage.submit(events.EndSummon(member.id), stage.player(member))
        else:
            _, design = in_role(stage, self.who, CommandedDesign)
            stage.submit(events.Dismiss(design.companion), stage.player(member))


class Command(Step, frozen=True):
    who: Who
    move_to: Spot | None = None
    elevation: Height | None = None
    ability: Who | None = None
    target: Who | None = None
    others: tuple[Who, ...] = ()
    aim: Spot | None = None
    approach: bool = False
    move_after: bool = False

    def play(self, stage: Stage) -> None:
        member, design = in_role(stage, self.who, CommandedDesign)
        place, token = None, stage.find_token(member)
        if self.move_to:
            level = token.place.elevation if token else 0
            elevation = level if self.elevation is None else self.elevation
            place = stage.terrain.place(self.move_to, member.spaces, elevation, "move_to")
        ability = next((a.id for a in design.abilities if fold(a.name) == self.ability), self.ability)
        target = stage.uuid(self.target, "target") if self.target else None
        others = tuple(stage.uuid(other, "others") for other in self.others)
        aim = stage.terrain.place(self.aim, 1, 0, "aim") if self.aim else None
        order = events.Direct(
            member.actor, place, ability, target, self.approach, self.move_after, others, aim
        )
        stage.submit(order, stage.player(member))


class Mount(Step, frozen=True):
    who: Who

    def play(self, stage: Stage) -> None:
        member, _ = in_role(stage, self.who, CommandedDesign)
        stage.submit(events.Ride(member.actor, not isinstance(self, Dismount)), stage.player(member))


class Dismount(Mount, frozen=True):
    pass


class BringAlong(Step, frozen=True):
    who: Who

    def play(self, stage: Stage) -> None:
        member = stage.cast.named(self.who)
        stage.submit(events.BringAlong(member.actor), stage.player(member))
