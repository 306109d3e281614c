"""What there is to draw of a scenario."""

from wildbond.board import Board
from wildbond.sim.headless.documents import scene_of
from wildbond.sim.scenario.stage import Stage
from wildbond_protocol.scene import Place


def figures(stage: Stage) -> tuple[Board, list[tuple[str, Place, int]], list[list[Place]]]:
    """The first scene as it stands, its tokens, and the routes taken on it."""
    scene = stage.documents.scenes.get(stage.terrain.scene.id, stage.terrain.scene)
    tokens = [
        (t.name, t.place, int(t.disposition)) for t in stage.documents.tokens.values() if t.scene == scene.id
    ]
    moves = stage.table.moves.values()
    routes = [
        list(leg.places) for legs in moves for leg in legs if leg.places and scene_of(leg.token) == scene.id
    ]
    return Board(scene), tokens, routes
