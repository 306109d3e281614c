"""The command cases that every table must pass. The file's `about` says how they are run."""

import json
from pathlib import Path

TABLE = json.loads(Path(__file__).with_name("command_cases.json").read_text(encoding="utf-8"))
WORLD, CASES = TABLE["world"], TABLE["cases"]
REQUEST_ID = "request000000001"


def part_of(found, expected):
    """As much of `found` as `expected` names, so that the two can be compared with ==."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: part_of(found.get(key), value) for key, value in expected.items()}
    if isinstance(expected, list) and isinstance(found, list) and len(found) == len(expected):
        return list(map(part_of, found, expected))
    return found
