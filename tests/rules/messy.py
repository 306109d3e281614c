"""What a real campaign does to a world: unlinked and copied tokens, several scenes, several combats."""

from copy import deepcopy

from msgspec.structs import replace

from wildbond.sim.headless import tracker
from wildbond.sim.headless.documents import Combatant, TokenDocument, unlinked_actor

CAVE = "Cave000000000000"


def cave(fight):
    """A second scene, of open ground."""
    documents = fight.documents
    documents.scenes.setdefault(CAVE, replace(fight.stage.terrain.scene, id=CAVE, walls=(), regions=()))
    return CAVE


def activate(fight, scene):
    fight.documents.active_scene = scene
    return settle(fight)


def drop(fight, name, column, row=10, *, scene=None, linked=False, disposition=None):
    """Drag a creature's world actor onto a scene. The server has yet to hear of it."""
    documents, base = fight.documents, fight.documents.actors[fight.stage.cast.named(name).actor]
    uuid = f"Scene.{scene or documents.active_scene}.Token.{fight.table.new_id()}"
    actor = base.uuid if linked else unlinked_actor(uuid, base.uuid)
    if not linked:
        documents.actors[actor] = replace(deepcopy(base), uuid=actor, reports=[])
    place = fight.stage.terrain.place((column, row), 1)
    documents.tokens[uuid] = TokenDocument(uuid, actor, name, place, disposition or base.disposition)
    return documents.tokens[uuid]


def begin(fight, *tokens):
    """Start a combat, whatever others are running."""
    fight.stage.played += 1
    tracker.start(fight.table, [Combatant(fight.table.new_id(), token.actor, token.uuid) for token in tokens])
    settle(fight)
    return fight.documents.combat


def settle(fight):
    fight.table.touch()
    return fight.settle()
