"""Which act sends which event, on every table. The file's `about` says how the cases are run."""

import json
from pathlib import Path

_FILE = json.loads(Path(__file__).with_name("event_cases.json").read_text(encoding="utf-8"))
CASES = _FILE["cases"]


def entries_of(case):
    return dict(_FILE["entries"][name] for name in case.get("ledger", ()))
