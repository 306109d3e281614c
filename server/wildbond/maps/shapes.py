"""The shapes that a region is drawn with, as an export holds them, and their outlines."""

import math
from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from wildbond_protocol.base import Pixel
from wildbond_protocol.scene import Length, Ring

Degrees = Annotated[float, Meta(ge=-3_600, le=3_600)]
Outline = tuple[tuple[float, ...], bool]
"""A ring, and whether it is cut out."""

_SIDES_OF_A_CIRCLE = 48


class _Shape(Struct, tag_field="type", rename="camel", kw_only=True):
    hole: bool = False


class _Placed(_Shape, kw_only=True):
    x: Pixel
    y: Pixel
    rotation: Degrees = 0

    def _turned(self, points: Iterable[tuple[float, float]]) -> tuple[float, ...]:
        cos, sin = math.cos(math.radians(self.rotation)), math.sin(math.radians(self.rotation))
        return tuple(c for x, y in points for c in (self.x + x * cos - y * sin, self.y + x * sin + y * cos))

    def _oval(self, across: float, down: float) -> tuple[float, ...]:
        return self._turned(_arc(across, down, 360)[:-1])


def _arc(across: float, down: float, degrees: float) -> list[tuple[float, float]]:
    angles = (math.radians(degrees) * (n / _SIDES_OF_A_CIRCLE - 0.5) for n in range(_SIDES_OF_A_CIRCLE + 1))
    return [(across * math.cos(angle), down * math.sin(angle)) for angle in angles]


def _box(left: float, top: float, width: float, height: float) -> list[tuple[float, float]]:
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]


class Polygon(_Shape, tag="polygon", kw_only=True):
    points: Ring

    def outlines(self) -> list[Outline]:
        return [(self.points, self.hole)]


class Rectangle(_Placed, tag="rectangle", kw_only=True):
    width: Length
    height: Length
    anchor_x: Pixel | None = None
    anchor_y: Pixel = 0

    def outlines(self) -> list[Outline]:
        width, height = self.width, self.height
        if self.anchor_x is not None:
            corners = _box(-self.anchor_x * width, -self.anchor_y * height, width, height)
            return [(self._turned(corners), self.hole)]
        # Before v14 there is no anchor: (x, y) is the top-left corner, and it turns about its middle.
        middle = _Placed(x=self.x + width / 2, y=self.y + height / 2, rotation=self.rotation)
        return [(middle._turned(_box(-width / 2, -height / 2, width, height)), self.hole)]


class Circle(_Placed, tag="circle", kw_only=True):
    radius: Length

    def outlines(self) -> list[Outline]:
        return [(self._oval(self.radius, self.radius), self.hole)]


class Ellipse(_Placed, tag="ellipse", kw_only=True):
    radius_x: Length
    radius_y: Length

    def outlines(self) -> list[Outline]:
        return [(self._oval(self.radius_x, self.radius_y), self.hole)]


class Line(_Placed, tag="line", kw_only=True):
    length: Length
    width: Length

    def outlines(self) -> list[Outline]:
        return [(self._turned(_box(0, -self.width / 2, self.length, self.width)), self.hole)]


class Cone(_Placed, tag="cone", kw_only=True):
    radius: Length
    angle: Annotated[float, Meta(ge=0, le=360)]
    curvature: Literal["round", "flat", "semicircle"] = "round"

    def outlines(self) -> list[Outline]:
        rim = _arc(self.radius, self.radius, self.angle)
        if self.curvature == "flat" and self.angle < 180:
            half = self.radius * math.tan(math.radians(self.angle / 2))
            rim = [(self.radius, -half), (self.radius, half)]
        return [(self._turned([(0, 0), *rim]), self.hole)]


class Band(_Placed, tag="ring", kw_only=True):
    radius: Length
    inner_width: Length
    outer_width: Length

    def outlines(self) -> list[Outline]:
        inner, outer = max(0, self.radius - self.inner_width), self.radius + self.outer_width
        # One ring that goes round the outside and then the inside fills only what lies between.
        return [(self._turned(_arc(outer, outer, 360) + _arc(inner, inner, 360)), self.hole)]


Shape = Polygon | Rectangle | Circle | Ellipse | Line | Cone | Band
