"""What format 1 stored opens whole. The files beside this one are never regenerated: add a new one."""

import json
import shutil
from pathlib import Path

import msgspec

from tests.server.process import wildbond
from wildbond.journal.database import Journal
from wildbond.journal.format import FILE_NAME, world_key
from wildbond.journal.store import WorldStore
from wildbond_protocol.events import ForceRampage
from wildbond_protocol.ledger import Ledger, entry_key

HERE = Path(__file__).parent


def holds(now, stored):
    """Whether all that was stored is still there. New fields may have joined it."""
    if isinstance(stored, dict):
        return all(key in now and holds(now[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(now) == len(stored) and all(map(holds, now, stored))
    return now == stored


def test_a_ledger_of_format_1_opens_whole():
    stored = (HERE / "ledger-1.json").read_bytes()
    ledger = msgspec.json.decode(stored, type=Ledger)
    assert holds(msgspec.to_builtins(ledger), json.loads(stored))
    assert [entry_key(entry) for entry in ledger.entries.values()] == list(ledger.entries)
    assert len({type(entry) for entry in ledger.entries.values()}) == 14


def test_a_journal_of_format_1_opens_whole(tmp_path):
    shutil.copy(HERE / "journal-1.sqlite", tmp_path / FILE_NAME)
    (world,) = json.loads(wildbond("log", "--json", "--data-dir", tmp_path).stdout)["worlds"]
    assert len(world["rulings"]) == 18
    assert "Goblin takes 8 damage." in wildbond("log", "--data-dir", tmp_path).stdout

    troubles = []
    journal = Journal(tmp_path, troubles.append)
    (unfinished,) = WorldStore(journal, world_key("vale", "")).unfinished()
    journal.close()
    assert (type(unfinished.event), unfinished.state, troubles) == (ForceRampage, "open", [])
