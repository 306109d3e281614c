"""A map: its grid, walls, regions and lights, in Foundry's own pixels and numbers."""

from typing import Annotated, Literal

from msgspec import Meta

from wildbond_protocol.base import Count, Id, Name, Number, Pixel, Struct, Word

MAX_WALLS = 40_000
MAX_REGIONS = 1_000
MAX_LIGHTS = 5_000

Elevation = Annotated[float, Meta(ge=-1_000_000, le=1_000_000)]
Length = Annotated[float, Meta(ge=0, le=1_000_000)]
Spaces = Annotated[float, Meta(gt=0, le=40)]
Levels = Annotated[tuple[Id, ...], Meta(max_length=100)]
Ring = Annotated[tuple[Pixel, ...], Meta(max_length=20_000)]
Space = tuple[Number, Number]
Restriction = Literal[0, 10, 20, 30, 40]
Darkness = Annotated[float, Meta(ge=0, le=1)]
Degrees = Annotated[float, Meta(ge=-360, le=360)]
Shade = tuple[Literal["override", "brighten", "darken"], Darkness]


class Place(Struct, frozen=True):
    """Where a token stands: top-left pixel, size in spaces, elevation in the scene's units.

    `spaces` are the (column, row) pairs that Foundry says it occupies. They are sent on hex grids,
    where large footprints come in several shapes; when empty, the server works them out.
    """

    x: Pixel
    y: Pixel
    width: Spaces = 1
    height: Spaces = 1
    elevation: Elevation = 0
    level: Id | None = None
    spaces: Annotated[tuple[Space, ...], Meta(max_length=1_600)] = ()


class Grid(Struct, frozen=True):
    """`type` and `diagonals` are Foundry's numbers. `origin` is the centre of space (0, 0) on hexes."""

    type: Literal[0, 1, 2, 3, 4, 5] = 1
    size: Annotated[float, Meta(ge=10, le=10_000)] = 100
    distance: Annotated[float, Meta(ge=0.001, le=100_000)] = 5
    units: Word = "ft"
    diagonals: Literal[0, 1, 2, 3, 4, 5, 6] = 0
    origin: tuple[Pixel, Pixel] | None = None


class Wall(Struct, frozen=True):
    """Foundry's wall fields. Thresholds are in the scene's units; no `levels` means every level."""

    id: Id
    c: tuple[Pixel, Pixel, Pixel, Pixel]
    move: Literal[0, 20] = 20
    sight: Restriction = 20
    sound: Restriction = 20
    dir: Literal[0, 1, 2] = 0
    door: Literal[0, 1, 2] = 0
    ds: Literal[0, 1, 2] = 0
    sight_threshold: Length | None = None
    sound_threshold: Length | None = None
    levels: Levels = ()
    light: Restriction = 20
    light_threshold: Length | None = None


class Region(Struct, frozen=True):
    """An area: the even-odd fill of its rings (x0, y0, x1, y1, ...), between two elevations.

    `walk_cost` and `fly_cost` multiply movement, and null forbids it. `difficult` is 5e's difficult
    terrain, which does not stack, and does not slow the dispositions in `ignored_by`.
    With `holes`, one for each ring, the rings may overlap: each in turn is added, or cut out if true.
    `shades` are its *Adjust Darkness Level* behaviours, each a mode and its modifier.
    """

    id: Id
    rings: Annotated[tuple[Ring, ...], Meta(max_length=200)]
    bottom: Elevation | None = None
    top: Elevation | None = None
    levels: Levels = ()
    difficult: bool = False
    ignored_by: Annotated[tuple[Literal[-2, -1, 0, 1], ...], Meta(max_length=4)] = ()
    walk_cost: Annotated[float, Meta(ge=0, le=100)] | None = 1
    fly_cost: Annotated[float, Meta(ge=0, le=100)] | None = 1
    danger: bool = False
    water: bool = False
    climb: bool = False
    holes: Annotated[tuple[bool, ...], Meta(max_length=200)] = ()
    shades: Annotated[tuple[Shade, ...], Meta(max_length=100)] = ()


class Glow(Struct, frozen=True):
    """What a light gives off, or if it is `negative`, a darkness source. Foundry's own fields.

    `radius` is the greater of bright and dim, in the scene's units. It is on while the scene's darkness is
    within `darkness`. `walls` says that they stop it.
    """

    radius: Length
    angle: Degrees = 360
    rotation: Degrees = 0
    negative: bool = False
    priority: Count = 0
    walls: bool = True
    darkness: tuple[Darkness, Darkness] = (0, 1)


class Light(Struct, frozen=True):
    """An ambient light, or that of a token with no actor, which is `width` pixels across."""

    id: Id
    x: Pixel
    y: Pixel
    glow: Glow
    hidden: bool = False
    width: Length = 0
    levels: Levels = ()


class Ambience(Struct, frozen=True):
    """Without `token_vision` everything is lit. `global_light` is on within that range of darkness."""

    token_vision: bool = False
    darkness: Darkness = 0
    global_light: tuple[Darkness, Darkness] | None = None


class Scene(Struct, frozen=True):
    """The whole canvas, padding included. `feet_per_unit` is the GM's word on an unknown unit.

    `picture` is the map without its padding: x, y, width and height.
    """

    id: Id
    width: Annotated[float, Meta(gt=0, le=1_000_000)]
    height: Annotated[float, Meta(gt=0, le=1_000_000)]
    name: Name = ""
    grid: Grid = Grid()
    feet_per_unit: Annotated[float, Meta(ge=0.001, le=100_000)] | None = None
    walls: Annotated[tuple[Wall, ...], Meta(max_length=MAX_WALLS)] = ()
    regions: Annotated[tuple[Region, ...], Meta(max_length=MAX_REGIONS)] = ()
    picture: tuple[Pixel, Pixel, Length, Length] | None = None
    lights: Annotated[tuple[Light, ...], Meta(max_length=MAX_LIGHTS)] = ()
    ambience: Ambience = Ambience()


class SceneChange(Struct, frozen=True):
    """Walls, regions and lights that were added or replaced, the ids of those gone, and any new ambience."""

    scene: Id
    walls: Annotated[tuple[Wall, ...], Meta(max_length=MAX_WALLS)] = ()
    regions: Annotated[tuple[Region, ...], Meta(max_length=MAX_REGIONS)] = ()
    removed: Annotated[tuple[Id, ...], Meta(max_length=MAX_WALLS)] = ()
    lights: Annotated[tuple[Light, ...], Meta(max_length=MAX_LIGHTS)] = ()
    ambience: Ambience | None = None
