"""What each wall and region is called in a drawing."""

from wildbond.board.geometry.walls import LIMITED, NORMAL, is_open
from wildbond_protocol.scene import Region, Wall


def wall_kind(wall: Wall) -> str:
    if is_open(wall):
        return "open door"
    if wall.door:
        return "secret door" if wall.door == 2 else "door"
    if not wall.move:
        return "ethereal wall"
    if wall.dir:
        return "one-way wall"
    return {NORMAL: "wall", LIMITED: "terrain wall"}.get(wall.sight, "window")


def region_kind(region: Region) -> str:
    if region.danger:
        return "danger"
    return "water" if region.water else "climb" if region.climb else "difficult terrain"
