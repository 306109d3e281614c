"""Checks a frame against protocol 1's JSON schema, and more strictly: the 1.0.0 module fills in no default,
so every field must be there."""

import json
import re
from pathlib import Path

SCHEMA = json.loads(Path(__file__).with_name("protocol-1.schema.json").read_bytes())
TYPES = {
    "null": [type(None)],
    "boolean": [bool],
    "integer": [int],
    "number": [int, float],
    "string": [str],
    "array": [list],
    "object": [dict],
}
NOTES = ("$defs", "title", "description", "default", "discriminator", "required")
KEYWORDS = {
    "$ref": lambda value, name: is_valid(value, SCHEMA["$defs"][name.removeprefix("#/$defs/")]),
    "type": lambda value, kind: type(value) in TYPES[kind],
    "anyOf": lambda value, members: any(is_valid(value, member) for member in members),
    "enum": lambda value, allowed: value in allowed,
    "minimum": lambda value, least: value >= least,
    "exclusiveMinimum": lambda value, bound: value > bound,
    "maximum": lambda value, most: value <= most,
    "pattern": lambda value, pattern: re.search(pattern, value),
    **dict.fromkeys(("minLength", "minItems"), lambda value, least: len(value) >= least),
    **dict.fromkeys(("maxLength", "maxItems", "maxProperties"), lambda value, most: len(value) <= most),
    "prefixItems": lambda value, shapes: len(value) == len(shapes) and all(map(is_valid, value, shapes)),
    "items": lambda value, shape: shape is False or all(is_valid(item, shape) for item in value),
    "propertyNames": lambda value, shape: all(is_valid(key, shape) for key in value),
    "properties": lambda value, fields: (
        value.keys() == fields.keys() and all(is_valid(value[name], fields[name]) for name in fields)
    ),
    "additionalProperties": lambda value, shape: (
        shape is False or all(is_valid(item, shape) for item in value.values())
    ),
}


def is_valid(value, schema):
    # The other keywords take the type for granted, so it goes first.
    keywords = sorted((keyword for keyword in schema if keyword not in NOTES), key=lambda k: k != "type")
    return all(KEYWORDS[keyword](value, schema[keyword]) for keyword in keywords)


def check_frame(frame):
    assert is_valid(frame, SCHEMA), f"A protocol-1 tab cannot decode {frame}"
