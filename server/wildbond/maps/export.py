"""Reads a scene as Foundry's Export Data writes it."""

import json
import math
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct, field

from wildbond.board.geometry.hexes import POINT_TO_POINT
from wildbond.maps.lights import AmbientLight, DarknessBehavior, Environment
from wildbond.maps.shapes import Shape
from wildbond_protocol.base import Pixel
from wildbond_protocol.scene import (
    MAX_LIGHTS,
    MAX_REGIONS,
    MAX_WALLS,
    Elevation,
    Grid,
    Length,
    Levels,
    Restriction,
    Scene,
)

MAX_FILE_BYTES = 64 * 1024 * 1024

_Side = Annotated[float, Meta(gt=0, le=1_000_000)]
_Multiplier = Annotated[float, Meta(ge=0, le=100)] | None
_T = TypeVar("_T")


class SceneFileError(Exception):
    """Its one message names the file, the key and the cause."""


class _Marks(Struct, rename="camel"):
    danger: bool = False
    water: bool = False
    climb: bool = False
    feet_per_unit: Annotated[float, Meta(ge=0.001, le=100_000)] | None = None


class _Flags(Struct):
    wildbond: _Marks = field(default_factory=_Marks)


class _Thresholds(Struct):
    sight: Length | None = None
    sound: Length | None = None
    light: Length | None = None


class _Wall(Struct):
    c: tuple[Pixel, Pixel, Pixel, Pixel]
    id: str | None = field(default=None, name="_id")
    move: Literal[0, 20] = 20
    sight: Restriction = 20
    sound: Restriction = 20
    light: Restriction = 20
    dir: Literal[0, 1, 2] = 0
    door: Literal[0, 1, 2] = 0
    ds: Literal[0, 1, 2] = 0
    threshold: _Thresholds = field(default_factory=_Thresholds)
    levels: Levels = ()


class _Behavior(Struct):
    type: str
    disabled: bool = False
    system: dict[str, Any] = {}


class _Difficulties(Struct):
    walk: _Multiplier = 1
    fly: _Multiplier = 1


class _MovementCost(Struct):
    difficulties: _Difficulties = field(default_factory=_Difficulties)


class _DifficultTerrain(Struct, rename="camel"):
    ignored_dispositions: set[Literal[-2, -1, 0, 1]] = set()


class _Heights(Struct, rename="camel"):
    bottom: Elevation | None = None
    top: Elevation | None = None
    top_inclusive: bool = True

    def highest(self) -> float | None:
        """Foundry v14 can leave a region's top out of it."""
        if self.top is None or self.top_inclusive or self.top == self.bottom:
            return self.top
        return self.top - 0.001


class _Region(Struct):
    id: str | None = field(default=None, name="_id")
    shapes: Annotated[list[Any], Meta(max_length=200)] = []
    elevation: _Heights = field(default_factory=_Heights)
    levels: Levels = ()
    hidden: bool = False
    behaviors: Annotated[list[_Behavior], Meta(max_length=100)] = []
    flags: _Flags = field(default_factory=_Flags)


class _Background(Struct, rename="camel"):
    offset_x: Pixel = 0
    offset_y: Pixel = 0


class _Export(Struct, rename="camel"):
    width: _Side
    height: _Side
    grid: dict[str, Any]
    id: str | None = field(default=None, name="_id")
    name: str = ""
    padding: Annotated[float, Meta(ge=0, le=0.5)] = 0.25
    # v13 keeps the map's shift on its background, and v14 on the scene.
    background: _Background = field(default_factory=_Background)
    shift_x: Pixel = 0
    shift_y: Pixel = 0
    walls: Annotated[list[_Wall], Meta(max_length=MAX_WALLS)] = []
    regions: Annotated[list[_Region], Meta(max_length=MAX_REGIONS)] = []
    lights: Annotated[list[AmbientLight], Meta(max_length=MAX_LIGHTS)] = []
    token_vision: bool = True
    environment: Environment | None = None
    flags: _Flags = field(default_factory=_Flags)


def read_scene(path: Path) -> Scene:
    """The scene's grid, walls, regions and light. Its tokens are left out."""
    try:
        parsed = _parsed(path)
        # This comes first, because such a file's walls have an older form too.
        if isinstance(parsed, dict) and isinstance(parsed.get("grid"), int | float):
            raise SceneFileError("exported before Foundry v10; import it into Foundry and export it again")
        return _scene(_checked(parsed, _Export, ""))
    except SceneFileError as error:
        raise SceneFileError(f"{path}: {error}") from None


def _parsed(path: Path) -> object:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise SceneFileError(f"larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
        return json.loads(data)
    except OSError as error:
        raise SceneFileError(f"cannot be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise SceneFileError("not UTF-8 text; export it from Foundry again, or save it as UTF-8") from None
    except RecursionError:
        raise SceneFileError("nested too deeply to be a scene") from None
    except ValueError as error:
        raise SceneFileError(f"not JSON: {error}") from None


def _checked(value: object, kind: type[_T], key: str) -> _T:
    try:
        return msgspec.convert(value, kind, strict=False)
    except UnicodeError:
        raise SceneFileError(f"{key or 'the scene'}: holds text that is not valid Unicode") from None
    except msgspec.ValidationError as error:
        cause, _, inner = str(error).partition(" - at `$")
        where = (key + inner.removesuffix("`")).lstrip(".")
        raise SceneFileError(f"{where or 'the scene'}: {cause}") from None


def _scene(export: _Export) -> Scene:
    known = ("type", "size", "distance", "units", "diagonals")
    grid = _checked({key: export.grid[key] for key in known if key in export.grid}, Grid, "grid")
    width, height = _canvas(export, grid)
    left = (width - export.width) / 2 - (export.shift_x or export.background.offset_x)
    top = (height - export.height) / 2 - (export.shift_y or export.background.offset_y)
    regions = (_region(region, f"regions[{n}]") for n, region in enumerate(export.regions))
    fields = {
        "id": export.id or "scene",
        "name": export.name.encode(errors="replace").decode()[:256],
        "width": width,
        "height": height,
        "picture": (left, top, export.width, export.height),
        "grid": grid,
        "feet_per_unit": export.flags.wildbond.feet_per_unit,
        "walls": _with_own_ids([_wall(wall) for wall in export.walls], "wall"),
        "regions": _with_own_ids([region for region in regions if region], "region"),
        "lights": _with_own_ids([light.fields() for light in export.lights], "light"),
        "ambience": export.environment.ambience(export.token_vision) if export.environment else {},
    }
    return _checked(fields, Scene, "")


def _with_own_ids(documents: list[dict[str, Any]], kind: str) -> list[dict[str, Any]]:
    """A missing or repeated id is replaced, so that no wall is lost for it."""
    seen = set()
    for n, document in enumerate(documents):
        if not document["id"] or document["id"] in seen:
            document["id"] = f"{kind} {n}"
        seen.add(document["id"])
    return documents


def _canvas(export: _Export, grid: Grid) -> tuple[float, float]:
    """The map with its padding, which Foundry rounds up to whole spaces on each side."""
    is_hex, columns = grid.type > 1, grid.type in (4, 5)
    interlocked = grid.size * POINT_TO_POINT * 0.75
    strides = (interlocked if columns else grid.size, interlocked if is_hex and not columns else grid.size)
    sides = export.width, export.height
    counts = [math.ceil(export.padding * side * (1 / s)) for side, s in zip(sides, strides, strict=True)]
    width, height = (side + 2 * round(n * s) for side, n, s in zip(sides, counts, strides, strict=True))
    # An odd number of padding rows would shift the map against its hexes; half a hex each side puts it back.
    if is_hex and counts[0 if columns else 1] % 2:
        return (width, height + grid.size) if columns else (width + grid.size, height)
    return width, height


def _wall(wall: _Wall) -> dict[str, Any]:
    fields = msgspec.structs.asdict(wall)
    threshold = fields.pop("threshold")
    return fields | {f"{sense}_threshold": getattr(threshold, sense) for sense in ("sight", "sound", "light")}


def _region(region: _Region, key: str) -> dict[str, Any] | None:
    """None for a region that has no bearing on movement or light, whatever shapes it is drawn with."""
    marks = region.flags.wildbond
    effects = _behaviors(region, key) | {m: True for m in ("danger", "water", "climb") if getattr(marks, m)}
    if not effects:
        return None
    outlines = [
        o for shape in _checked(region.shapes, list[Shape], f"{key}.shapes") for o in shape.outlines()
    ]
    return effects | {
        "id": region.id,
        "rings": [ring for ring, _ in outlines],
        "holes": [is_hole for _, is_hole in outlines],
        "bottom": region.elevation.bottom,
        "top": region.elevation.highest(),
        "levels": region.levels,
    }


def _behaviors(region: _Region, key: str) -> dict[str, Any]:
    effects: dict[str, Any] = {}
    for n, behavior in enumerate(region.behaviors):
        where = f"{key}.behaviors[{n}].system"
        if behavior.disabled or region.hidden:
            continue
        if behavior.type == "dnd5e.difficultTerrain":
            ignored = _checked(behavior.system, _DifficultTerrain, where).ignored_dispositions
            effects["ignored_by"] = sorted(ignored & set(effects.get("ignored_by", ignored)))
            effects["difficult"] = True
        elif behavior.type == "adjustDarknessLevel":
            effects.setdefault("shades", []).append(
                _checked(behavior.system, DarknessBehavior, where).shade()
            )
        elif behavior.type == "modifyMovementCost":
            costs = _checked(behavior.system, _MovementCost, where).difficulties
            for name, cost in (("walk_cost", costs.walk), ("fly_cost", costs.fly)):
                so_far = effects.get(name, 1)
                effects[name] = None if cost is None or so_far is None else cost * so_far
    return effects
