"""Steps that go on around the fight: edits by hand, doors, time, open questions and outages."""

from typing import Annotated, Any, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from wildbond.sim.headless import acts, system
from wildbond.sim.headless.table import HEARTBEAT_SECONDS, question_purpose
from wildbond.sim.scenario.cast import DISPOSITIONS, WEAPON
from wildbond.sim.scenario.format import DoorState
from wildbond.sim.scenario.stage import Stage
from wildbond.sim.scenario.step import Step
from wildbond.sim.scenario.steps.fighting import running_combat
from wildbond.sim.scenario.words import Amount, BadScenario, Choice, Distance, Purpose, Side, Spot, Who
from wildbond_protocol.designs import Scores, Small
from wildbond_protocol.scene import Wall

_OTHER_SCENE = "Scene00000000002"


class Edit(Step, frozen=True):
    """Type numbers into a sheet, or set a token's or a combatant's switches.

    None of it is damage, unless `hp` is `typed` by itself, as a GM who deals damage by hand would.
    """

    who: Who
    hp: Amount | None = None
    typed: bool = False
    max_hp: Amount | None = None
    temp_hp: Amount | None = None
    ac: Small | None = None
    speed: Distance | None = None
    scores: Scores | None = None
    level: Small | None = None
    ferocity: Amount | None = None
    side: Side | None = None
    hidden: bool | None = None
    defeated: bool | None = None
    creature: bool | None = None

    def play(self, stage: Stage) -> None:
        actor = stage.actor(self.who)
        for name in ("max_hp", "ac", "scores", "level"):
            if getattr(self, name) is not None:
                setattr(actor, name, getattr(self, name))
        if self.ferocity is not None:
            stage.documents.own_form(actor).ferocity = self.ferocity
        if self.typed and self.hp is not None:
            acts.type_hp(stage.table, actor, self.hp)
        else:
            system.set_hp(actor, actor.vitals.hp if self.hp is None else self.hp)
        if self.temp_hp is not None:
            actor.vitals = replace(actor.vitals, temp=self.temp_hp)
        if self.speed is not None:
            actor.speeds = replace(actor.speeds, walk=self.speed)
        if self.side:
            stage.token(self.who).disposition = DISPOSITIONS[self.side]
        if self.hidden is not None:
            stage.token(self.who).hidden = self.hidden
        if self.creature is not None:
            stage.token(self.who).creature = self.creature
        if self.defeated is not None:
            for row in running_combat(stage).rows:
                if row.id == stage.cast.named(self.who).id:
                    row.defeated = self.defeated


class LevelUp(Step, frozen=True):
    """`hp` is what the level adds."""

    who: Who
    hp: Small = 0
    scores: Scores | None = None

    def play(self, stage: Stage) -> None:
        actor = stage.actor(self.who)
        actor.level, actor.max_hp = actor.level + 1, actor.max_hp + self.hp
        actor.scores = self.scores or actor.scores
        system.heal(actor, self.hp)


class Delete(Step, frozen=True):
    who: Who
    what: Literal["token", "actor", "attack", "concentration", "combatant", "scene"] = "token"

    def play(self, stage: Stage) -> None:
        documents = stage.documents
        match self.what:
            case "token":
                documents.delete_token(stage.token(self.who).uuid)
            case "actor":
                del documents.actors[stage.actor(self.who).uuid]
            case "attack":
                stage.actor(self.who).items.pop(WEAPON, None)
            case "concentration":
                actor = stage.actor(self.who)
                for effect in system.concentrations(actor):
                    system.remove_effect(actor, effect.id)
            case "combatant":
                combat, row_id = running_combat(stage), stage.cast.named(self.who).id
                combat.remove([row for row in combat.rows if row.id == row_id])
            case "scene":
                acts.delete_scene(stage.table, stage.token(self.who).scene)


class Travel(Step, frozen=True):
    """Carry a token to the other of two scenes. The second is open ground, as large as the first."""

    who: Who
    to: Spot

    def play(self, stage: Stage) -> None:
        documents, home = stage.documents, stage.terrain.scene
        member, old = stage.cast.named(self.who), stage.token(self.who)
        if member.starts_off_the_map:
            raise BadScenario("who", f"{member.name} travels by bring-along")
        scene = _OTHER_SCENE if old.scene == home.id else home.id
        documents.scenes.setdefault(scene, replace(home, id=scene, walls=(), regions=()))
        place = stage.terrain.place(self.to, member.spaces, key="to")
        member.token = f"Scene.{scene}.Token.{member.id}"
        documents.delete_token(old.uuid)
        documents.tokens[member.token] = replace(old, uuid=member.token, place=place)
        if any(other.character is member for other in stage.cast.members):
            documents.active_scene = scene


class Door(Step, frozen=True):
    name: Who
    state: DoorState

    def play(self, stage: Stage) -> None:
        scene = stage.documents.scenes.get(stage.terrain.scene.id)
        wall_id = stage.terrain.doors.get(self.name.lower(), self.name)
        walls: tuple[Wall, ...] = scene.walls if scene else ()
        door = next((wall for wall in walls if wall.id == wall_id and wall.door), None)
        if scene is None or door is None:
            raise BadScenario("name", f'there is no door called "{self.name}"')
        state: Any = get_args(DoorState).index(self.state)
        acts.replace_wall(stage.table, scene.id, replace(door, ds=state))


class Wait(Step, frozen=True):
    """Time passes, both in the world and at the table."""

    seconds: Annotated[float, Meta(gt=0, le=1_000_000)]

    def play(self, stage: Stage) -> None:
        stage.documents.time += self.seconds
        stage.table.wait(self.seconds)


class PauseGame(Step, frozen=True):
    """Foundry's own pause."""

    paused: bool = True

    def play(self, stage: Stage) -> None:
        stage.documents.game_paused = self.paused


class Answer(Step, frozen=True):
    """Answer the oldest open question with this purpose."""

    question: Purpose
    choice: Choice | None = None

    def play(self, stage: Stage) -> None:
        for request_id, question in stage.table.questions.items():
            if question_purpose(question) == self.question:
                stage.table.answer(request_id, stage.players.decide(question, self.choice))
                return
        raise BadScenario("question", f'no "{self.question}" question is open at this point')


class Disconnect(Step, frozen=True):
    """The link drops, for long enough that the heartbeat is missed."""

    def play(self, stage: Stage) -> None:
        stage.link.disconnect(stage.table)
        stage.table.wait(HEARTBEAT_SECONDS)


class Reconnect(Step, frozen=True):
    """With `reload`, the GM's page has been reloaded."""

    reload: bool = False

    def play(self, stage: Stage) -> None:
        stage.link.disconnect(stage.table)
        if self.reload:
            stage.table.reload()
        stage.link.connect(stage.table)
