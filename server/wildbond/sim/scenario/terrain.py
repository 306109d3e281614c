"""A scenario's map: the scene that it describes, and its spaces as places."""

from pathlib import Path
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from wildbond.board import Board, BoardError
from wildbond.maps.export import SceneFileError, read_scene
from wildbond.sim.scenario import format
from wildbond.sim.scenario.words import BadScenario, Spot, fold
from wildbond_protocol.scene import Ambience, Glow, Grid, Light, Place, Region, Scene, SceneChange, Wall

SCENE_ID = "Scene00000000001"

_PIXELS = 100
_LIMITED, _NORMAL = 10, 20
_WIDEST_LIGHT = 1_000_000
_AMBIENCES = {"bright": Ambience(), "dark": Ambience(token_vision=True, darkness=1)}


class Terrain:
    """`doors` gives the id of each named wall."""

    def __init__(self, setting: format.Setting, folder: Path) -> None:
        scene = _exported(setting, folder) if setting.scene else _open_ground(setting.grid or format.Grid())
        size = scene.grid.size
        walls = [_wall(wall, f"wall{n}", size) for n, wall in enumerate(setting.walls, 1)]
        regions = [_region(region, f"region{n}", size) for n, region in enumerate(setting.regions, 1)]
        self.doors = {fold(w.name): made.id for w, made in zip(setting.walls, walls, strict=True) if w.name}
        self.scene = replace(
            scene,
            id=SCENE_ID,
            grid=replace(scene.grid, diagonals=get_args(format.Diagonals).index(setting.diagonals)),
            walls=(*scene.walls, *walls),
            regions=(*scene.regions, *regions),
            ambience=_AMBIENCES[setting.light] if setting.light else scene.ambience,
        )
        try:
            msgspec.convert(msgspec.to_builtins(self.scene), Scene)
            self.board = Board(self.scene)
        except (BoardError, msgspec.ValidationError) as error:
            raise BadScenario("scene" if setting.scene else "grid", str(error)) from None
        lamps = tuple(self._lamp(lamp, n) for n, lamp in enumerate(setting.lights, 1))
        self.scene = replace(self.scene, lights=(*scene.lights, *lamps))
        try:
            self.board.apply(SceneChange(SCENE_ID, lights=lamps))
        except BoardError as error:
            raise BadScenario("lights", str(error)) from None

    def _lamp(self, lamp: format.Lamp, number: int) -> Light:
        x, y = self.board.grid.centre(self.place(lamp.at, key=f"lights[{number}].at"))
        return Light(f"light{number}", x, y, self.glow(lamp.radius))

    def glow(self, feet: float) -> Glow:
        return Glow(min(feet / self.board.grid.feet_per_unit, _WIDEST_LIGHT))

    def place(self, spot: Spot, spaces: float = 1, elevation: float = 0, key: str = "at") -> Place:
        place = self.board.place_at(*spot, spaces, elevation)
        half = spaces * self.scene.grid.size / 2
        if place.x + half > self.scene.width or place.y + half > self.scene.height:
            raise BadScenario(key, f"{list(spot)} is off the map")
        return place

    def spot(self, place: Place) -> list[int]:
        return list(self.board.space_of(place))


def _exported(setting: format.Setting, folder: Path) -> Scene:
    if setting.grid:
        raise BadScenario("grid", "an exported scene has its own grid")
    path = folder / str(setting.scene)
    try:
        if not path.is_file():
            raise SceneFileError(f"{path}: there is no such file")
        return read_scene(path)
    except (SceneFileError, OSError) as error:
        raise BadScenario("scene", str(error)) from None


def _open_ground(grid: format.Grid) -> Scene:
    kind: Any = get_args(format.GridType).index(grid.type)
    return Scene(
        SCENE_ID,
        width=grid.columns * _PIXELS,
        height=grid.rows * _PIXELS,
        grid=Grid(kind, _PIXELS, grid.distance, grid.units),
        feet_per_unit=grid.feet_per_unit,
    )


def _corners(shape: format.Between, size: float) -> tuple[float, float, float, float]:
    (x0, y0), (x1, y1) = shape.start, shape.end
    return x0 * size, y0 * size, x1 * size, y1 * size


def _wall(wall: format.Wall, wall_id: str, size: float) -> Wall:
    fields: dict[str, Any] = {
        barred: _LIMITED if barred in wall.limited else _NORMAL if barred in wall.blocks else 0
        for barred in get_args(format.Barred)
    }
    fields["light"] = fields["sight"]
    fields["dir"] = (None, "left", "right").index(wall.one_way)
    fields["door"] = 2 if wall.secret else 1 if wall.door else 0
    fields["ds"] = get_args(format.DoorState).index(wall.door or "closed")
    return Wall(wall_id, _corners(wall, size), **fields)


def _region(region: format.Region, region_id: str, size: float) -> Region:
    x0, y0, x1, y1 = _corners(region, size)
    kind: dict[str, Any] = {region.kind: True}
    return Region(region_id, ((x0, y0, x1, y0, x1, y1, x0, y1),), **kind)
