"""A scene's light as an export holds it."""

from typing import Any, Literal

from msgspec import Struct, field

from wildbond_protocol.base import Count, Pixel
from wildbond_protocol.scene import Darkness, Degrees, Length, Levels


class _Span(Struct, frozen=True):
    min: Darkness = 0
    max: Darkness = 1


class _Config(Struct, frozen=True):
    bright: Length | None = 0
    dim: Length | None = 0
    angle: Degrees = 360
    negative: bool = False
    priority: Count = 0
    darkness: _Span = _Span()


class AmbientLight(Struct):
    x: Pixel
    y: Pixel
    id: str | None = field(default=None, name="_id")
    rotation: Degrees = 0
    walls: bool = True
    hidden: bool = False
    levels: Levels = ()
    config: _Config = _Config()

    def fields(self) -> dict[str, Any]:
        config = self.config
        glow = {
            "radius": max(config.bright or 0, config.dim or 0),
            "angle": config.angle,
            "rotation": self.rotation,
            "negative": config.negative,
            "priority": config.priority,
            "walls": self.walls,
            "darkness": (config.darkness.min, config.darkness.max),
        }
        return {
            "id": self.id,
            "x": self.x,
            "y": self.y,
            "glow": glow,
            "hidden": self.hidden,
            "levels": self.levels,
        }


class _GlobalLight(Struct, frozen=True):
    enabled: bool = False
    darkness: _Span = _Span()


class Environment(Struct, rename="camel"):
    """New in Foundry v12. A file without it counts as lit."""

    darkness_level: Darkness = 0
    global_light: _GlobalLight = _GlobalLight()

    def ambience(self, token_vision: bool) -> dict[str, Any]:
        span = self.global_light.darkness
        daylight = (span.min, span.max) if self.global_light.enabled else None
        return {"token_vision": token_vision, "darkness": self.darkness_level, "global_light": daylight}


class DarknessBehavior(Struct):
    mode: Literal[0, 1, 2] = 0
    modifier: Darkness = 0

    def shade(self) -> tuple[str, float]:
        return ("override", "brighten", "darken")[self.mode], self.modifier
