"""What each release stored opens whole. The files beside this one are never regenerated: add a new one."""

import gzip
import json
import shutil
from pathlib import Path

import msgspec
import pytest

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


@pytest.mark.parametrize(("name", "types"), [("ledger-1.json", 14), ("ledger-1-of-1.1.0.json", 13)])
def test_a_ledger_opens_whole(name, types):
    stored = (HERE / name).read_bytes()
    ledger = msgspec.json.decode(stored, type=Ledger)
    assert holds(msgspec.to_builtins(ledger), json.loads(stored))
    assert [entry_key(entry) for entry in ledger.entries.values()] == list(ledger.entries)
    assert len({type(entry) for entry in ledger.entries.values()}) == types


@pytest.mark.parametrize(
    ("name", "world_id", "rulings", "words"),
    [
        ("journal-1.sqlite", "vale", 18, "Goblin takes 8 damage."),
        ("journal-2.sqlite", "headless", 30, "Howl leaves Goblin frightened."),
    ],
)
def test_a_journal_opens_whole(tmp_path, name, world_id, rulings, words):
    shutil.copy(HERE / name, tmp_path / FILE_NAME)
    (world,) = json.loads(wildbond("log", "--json", "--data-dir", tmp_path).stdout)["worlds"]
    assert len(world["rulings"]) == rulings
    assert words in wildbond("log", "--data-dir", tmp_path).stdout

    troubles = []
    journal = Journal(tmp_path, troubles.append)
    (unfinished,) = WorldStore(journal, world_key(world_id, "")).unfinished()
    journal.close()
    assert (type(unfinished.event), unfinished.state, troubles) == (ForceRampage, "open", [])


@pytest.mark.parametrize(
    ("name", "states"),
    [("export-1.json.gz", {"overruled", "undone", "open"}), ("export-2.json.gz", {"undone", "open"})],
)
def test_an_export_with_overrides_and_an_open_ruling_replays_the_same(tmp_path, name, states):
    export = tmp_path / "export.json"
    export.write_bytes(gzip.decompress((HERE / name).read_bytes()))
    (world,) = json.loads(export.read_bytes())["worlds"]
    assert states <= {ruling["case"]["state"] for ruling in world["rulings"]}
    result = wildbond("replay", export)
    assert result.returncode == 0, result.stdout + result.stderr
    assert " 0 different" in result.stdout
