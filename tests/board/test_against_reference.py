"""Seeded random scenes on every grid, against the reference search."""

import math

import pytest
from msgspec.structs import replace

from tests.board import checks
from tests.board.reference import Reference, is_inside
from tests.board.scenery import (
    GRIDS,
    grid_name,
    random_fight,
    random_region,
    random_scene,
    random_wall,
    seeded,
)
from wildbond.board import Board
from wildbond.board.routes import far, wavefront
from wildbond_protocol.scene import SceneChange

pytestmark = pytest.mark.parametrize("grid", GRIDS, ids=grid_name)


def fights(grid, count, purpose, size=1):
    for seed in range(count):
        chance = seeded(purpose, grid_name(grid), seed)
        scene = random_scene(chance, grid)
        board, reference = Board(scene), Reference(scene)
        if mover := random_fight(chance, board, reference, size):
            yield chance, board, reference, mover


def test_t4_distance_is_between_the_nearest_spaces(grid):
    chance, board, reference, _ = next(fights(grid, 5, "distance"))
    for _ in range(150):
        a, b = (
            board.place_at(chance.randrange(20), chance.randrange(20), chance.randint(1, 4)) for _ in "ab"
        )
        expected = reference.distance(reference.footprint(a), reference.footprint(b))
        assert board.distance(a, b) == board.distance(b, a) == pytest.approx(expected)
        assert board.overlaps(a, b) == (expected == 0)


def test_w5_takes_the_straightest_cheapest_route_to_the_nearest_that_it_can_reach(grid):
    reached = [
        checks.check_approach(board, reference, mover, chance.choice((5, 5, 10)))
        for chance, board, reference, mover in fights(grid, 25, "approach")
    ]
    assert sum(reached) > 25 and min(reached) < 2


@pytest.mark.parametrize("size", [1, 2, 3])
def test_w13_a_body_of_any_size_travels_by_a_cheapest_legal_route(grid, size):
    reached = 0
    for chance, board, reference, mover in fights(grid, 6, "travel", size):
        column, row = board.space_of(mover.place)
        spaces = [(column + chance.randint(-4, 4), row + chance.randint(-4, 4)) for _ in range(12)]
        reached += checks.check_travel(board, reference, mover, [board.place_at(*at, size) for at in spaces])
    assert reached > 3


def give_up(*_):
    raise wavefront.TooThin


def search_by(search, monkeypatch):
    """Small maps need coaxing to try A*, to flood, or to keep to a wavefront that looks out for a seal."""
    if search == "A*":
        monkeypatch.setattr(far, "_NODES_PER_VISIT", 1e-9)
    elif search == "flood":
        monkeypatch.setattr(wavefront.Wavefront, "_spreads_from", give_up)
    else:
        monkeypatch.setattr(wavefront.Wavefront, "_check_worthwhile", lambda *_: None)
        monkeypatch.setattr(wavefront, "_WORK_BEFORE_A_PAUSE", 0)
        monkeypatch.setattr(wavefront, "_FRONTIERS_BETWEEN_CHECKS", 1)
        monkeypatch.setattr(far, "_patience", lambda *_: 0)


@pytest.mark.parametrize("search", ["wavefront", "flood", "A*"])
def test_w7_dashes_along_a_shortest_route_or_to_the_closest_space(grid, search, monkeypatch):
    search_by(search, monkeypatch)
    routes = set()
    for _, board, reference, mover in fights(grid, 14, "chase"):
        costs, tireless = reference.flood(mover), replace(mover, walk=5_000)
        for obstacle in mover.obstacles:
            routes.add(checks.check_chase(board, reference, mover, costs, obstacle.place, tireless))
    assert routes == {True, False}


@pytest.mark.parametrize("size", [2, 3])
def test_w7_a_large_body_dashes_as_cheaply_by_every_search(grid, size):
    """The flood is the search that `travel` uses, which is held to the reference above."""
    answers = {"wavefront": [], "flood": [], "A*": []}
    for _, board, reference, mover in fights(grid, 6, "large chase", size):
        tireless = replace(mover, walk=5_000)
        for search, found in answers.items():
            with pytest.MonkeyPatch.context() as monkeypatch:
                search_by(search, monkeypatch)
                for target in (obstacle.place for obstacle in mover.obstacles):
                    route = board.chase(tireless, target, 5)
                    found.append((route.cost, route.stopped is None))
                    if search != "flood":
                        checks.assert_legal(reference, tireless, route, math.inf)
    assert answers["wavefront"] == answers["flood"] == answers["A*"] != []


class InThePicture(Reference):
    def is_on_map(self, space):
        (x, y), (left, top, width, height) = self.centre(space), self.scene.picture
        return left < x < left + width and top < y < top + height


@pytest.mark.parametrize("size", [1, 2])
def test_w13_the_pictures_edge_stops_a_route_as_the_edge_of_the_canvas_does(grid, size):
    routes = 0
    for seed in range(6):
        chance = seeded("padding", grid_name(grid), seed)
        scene = replace(random_scene(chance, grid), picture=(111, 111, 905, 905))
        board, reference = Board(scene), InThePicture(scene)
        if mover := random_fight(chance, board, reference, size):
            places = [board.place_at(chance.randrange(10), chance.randrange(10), size) for _ in range(12)]
            routes += checks.check_travel(board, reference, mover, filter(reference.stands_clear, places))
            costs, tireless = reference.flood(mover), replace(mover, walk=5_000)
            for obstacle in mover.obstacles if size == 1 else ():
                checks.check_chase(board, reference, mover, costs, obstacle.place, tireless)
    assert routes


def test_w8_bolts_to_the_furthest_safe_space_in_its_direction(grid):
    for chance, board, reference, mover in fights(grid, 10, "flee"):
        danger = replace(random_region(chance, 12), danger=True)
        if is_inside(danger, reference.middle(mover.place)):
            continue
        board.apply(SceneChange("scene", regions=(danger,)))
        reference = Reference(board.scene)
        direction = chance.randint(1, board.directions)
        angle = math.tau * (direction - (0.5 if grid.type in (2, 3) else 1)) / board.directions
        route = board.flee(mover, direction)
        checks.assert_legal(reference, mover, route, 2 * mover.walk, avoids_danger=True)
        progress = {
            spaces: x * math.sin(angle) - y * math.cos(angle)
            for spaces in reference.flood(mover, 2 * mover.walk, avoids_danger=True)
            for x, y in [reference.centre(spaces[0])]
            if reference.is_free(spaces, mover)
        }
        assert progress[reference.footprint(route.places[-1])] == pytest.approx(max(progress.values()))


def test_a_board_kept_up_by_changes_answers_as_one_loaded_afresh(grid):
    for chance, board, _, mover in fights(grid, 4, "changes"):
        for _ in range(6):
            things = (*board.scene.walls, *board.scene.regions)
            moved = [replace(random_wall(chance, grid, 12), id=w.id) for w in board.scene.walls[:2]]
            doors = [replace(w, ds=chance.randrange(3)) for w in board.scene.walls[2:] if w.door]
            added = [
                random_wall(chance, grid, 12),
                *(replace(w, id=f"{w.id}+") for w in board.scene.walls[:1]),
            ]
            removed = tuple(thing.id for thing in things if chance.random() < 0.2)
            board.apply(SceneChange("scene", (*moved, *doors, *added), (random_region(chance, 12),), removed))
            fresh = Board(board.scene)
            for target in (obstacle.place for obstacle in mover.obstacles):
                assert board.chase(mover, target, 5) == fresh.chase(mover, target, 5)
                assert board.approach(mover, target, 5) == fresh.approach(mover, target, 5)
                assert board.sees(mover.place, target) == fresh.sees(mover.place, target)
