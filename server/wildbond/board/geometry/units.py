"""Feet in a scene's unit, which Foundry keeps as free text."""

from wildbond.board.geometry.limits import BoardError
from wildbond_protocol.scene import Scene

# The game's own conversion, not the surveyor's: 5 ft is 1.5 m.
_METRE = 5 / 1.5
_SPELLINGS = {
    1.0: "ft feet foot ' \u2019 \u2032 fuß fuss pied pieds pi pie pies pé pés piede piedi"
    " фт фут футов フィート 尺 英尺",
    _METRE: "m mt mts meter meters metre metres mètre mètres metro metros metri м метр метров メートル 米",
    3.0: "yd yds yard yards",
    5280.0: "mi mile miles",
    1000 * _METRE: "km kilometer kilometers kilometre kilometres км",
}
_FEET = {word.casefold(): feet for feet, words in _SPELLINGS.items() for word in words.split()}


def feet_per_unit(scene: Scene) -> float:
    if scene.feet_per_unit is not None:
        return scene.feet_per_unit
    units = scene.grid.units
    feet = _FEET.get(units.strip().removesuffix(".").casefold())
    if feet is None:
        raise BoardError("units", f"the scene's unit {units!r} is not a known length", units=units)
    return feet
