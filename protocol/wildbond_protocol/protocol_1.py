"""Cuts a message down to what a protocol-1 tab can decode, so that the protocol can grow without breaking it.

`protocol_1.json` describes all that a 1.0.0 server could send, and never changes. A shape there is a JSON
type, the name of another shape, a struct's fields, or a list that starts with its kind.
"""

from importlib.resources import files
from typing import Any

import msgspec

from wildbond_protocol.messages import ServerMessage

_SHAPES = msgspec.json.decode((files("wildbond_protocol") / "protocol_1.json").read_bytes())
_SCALARS: dict[str, set[type]] = {
    "null": {type(None)},
    "boolean": {bool},
    "integer": {int},
    "number": {int, float},
    "string": {str},
}
_UNKNOWN = object()


def project(message: ServerMessage) -> dict[str, Any] | None:
    """The message as plain data, or None if protocol 1 has no way to say it.

    New fields are dropped. A part with a new type or a new enum value is left out of the nearest list or map
    that holds it: a button goes whole, as one with half of its meaning would do the wrong thing.
    """
    projected = _project(msgspec.to_builtins(message), "ServerMessage")
    return None if projected is _UNKNOWN else projected


def _project(value: Any, shape: Any) -> Any:
    match shape:
        case str() if shape in _SCALARS:
            return value if type(value) in _SCALARS[shape] else _UNKNOWN
        case str():
            return _project(value, _SHAPES[shape])
        case dict() if isinstance(value, dict):
            return _struct(value, shape)
        case ["one of", *allowed] if value in allowed:
            return value
        case ["either", *members]:
            fitting = (_project(value, member) for member in members)
            return next((part for part in fitting if part is not _UNKNOWN), _UNKNOWN)
        case ["list", member] if isinstance(value, list | tuple):
            return [part for item in value if (part := _project(item, member)) is not _UNKNOWN]
        case ["map", member] if isinstance(value, dict):
            parts = {key: _project(item, member) for key, item in value.items()}
            return {key: part for key, part in parts.items() if part is not _UNKNOWN}
        case ["tuple", *members] if isinstance(value, list | tuple) and len(value) >= len(members):
            items = list(map(_project, value, members))
            return _UNKNOWN if _UNKNOWN in items else items
    return _UNKNOWN


def _struct(value: dict[str, Any], fields: dict[str, Any]) -> Any:
    projected = {}
    for name, shape in fields.items():
        projected[name] = _project(value.get(name, _UNKNOWN), shape)
        if projected[name] is _UNKNOWN:
            return _UNKNOWN
    return projected
