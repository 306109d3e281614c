"""The journal keeps what the engine saves, and the fight outlives whatever happens to the file."""

import shutil
import sqlite3
from contextlib import closing

import msgspec
import pytest

from tests.server.client import Client, hello
from tests.server.fight import FANG, FIELD, Recorder, advance, wolf_table
from tests.server.process import WINDOWS, serving
from wildbond.engine.record import RulingRecord
from wildbond.install import SetupError
from wildbond.journal import format as disk
from wildbond.journal import store as store_module
from wildbond.journal.database import Journal
from wildbond.journal.pruning import Retention
from wildbond.journal.store import WorldStore
from wildbond_protocol.events import Calm
from wildbond_protocol.messages import Request, SceneSent
from wildbond_protocol.questions import RollCheck


@pytest.fixture
def journal(tmp_path):
    with closing(Journal(tmp_path, lambda text: None)) as opened:
        yield opened


@pytest.fixture(scope="module")
def rampage():
    """A real case with many steps."""
    recorder, table = Recorder(), wolf_table()
    recorder.connect(table)
    recorder.settle(table)
    advance(table)
    recorder.settle(table)
    return max(map(recorder.store.load, table.documents.cards), key=lambda case: len(case.steps))


def case(name, finished=True, **fields):
    return RulingRecord(
        name, name, Calm(FANG), state="done" if finished else "open", shown=finished, **fields
    )


def ids(cases):
    return [found.id for found in cases]


def saved(store, *cases):
    for each in cases:
        store.save(each)
    store.commit(at_once=True)
    return store


def count(journal, table):
    return journal.read(lambda db: db.execute(f"SELECT count(*) FROM {table}").fetchone()[0], None)


def fill_the_disk(journal, pages=1):
    journal.read(lambda db: db.execute(f"PRAGMA max_page_count = {pages}").fetchall(), None)


def test_a_case_comes_back_as_it_was_saved(journal, rampage):
    saved(WorldStore(journal, "w"), rampage)
    assert WorldStore(journal, "w").load(rampage.id) == rampage
    assert WorldStore(journal, "another world").load(rampage.id) is None


def test_each_step_is_written_once(journal, rampage, monkeypatch):
    packed = []
    monkeypatch.setattr(store_module, "pack", lambda part: packed.append(part) or disk.pack(part))
    for length in range(len(rampage.steps) + 1):
        saved(WorldStore(journal, "w"), msgspec.structs.replace(rampage, steps=rampage.steps[:length]))
    assert packed == [rampage.facts, *rampage.steps]


def test_cases_come_back_in_order_whether_written_or_not(journal):
    saved(WorldStore(journal, "w"), *(case(name, finished=False, cause="step") for name in "zyx"), case("v"))
    store = WorldStore(journal, "w")
    store.save(case("a", finished=False, cause="other"))
    store.save(case("y", cause="step"))
    store.save(case("z", finished=False, cause="step"))
    for _ in ("before the commit", "after it"):
        assert ids(store.unfinished()) == ["z", "x", "a"]
        assert ids(store.caused_by(["other", "step"])) == ["z", "y", "x", "a"]
        assert store.has("v") and store.has("a") and not store.has("b")
        store.commit()


def test_a_new_history_sets_the_cases_aside_but_keeps_them(journal):
    store = saved(WorldStore(journal, "w"), case("old", finished=False))
    assert store.last_write() is None
    store.save(case("unwritten"))
    store.begin_history()
    store.set_last_write("")
    for view in (store, saved(store), WorldStore(journal, "w")):
        assert not view.has("old") and view.load("unwritten") is None and view.unfinished() == []
        assert view.last_write() == ""
    saved(store, case("old"))
    assert count(journal, "cases") == 3


def test_scene_numbers_rise_across_restarts(journal):
    store = WorldStore(journal, "w")
    first = store.log_scene(SceneSent(FIELD))
    store.commit()
    assert WorldStore(journal, "w").log_scene(SceneSent(FIELD)) > first


@pytest.mark.parametrize(
    "keep", [Retention(rulings=10, scene_messages=10), Retention(ruling_bytes=20_000, scene_bytes=2_000)]
)
def test_growth_is_bounded_and_spares_what_is_unfinished_and_other_worlds(journal, rampage, keep):
    saved(WorldStore(journal, "quiet"), case("theirs"))
    store = saved(WorldStore(journal, "w", keep=keep), case("waiting", finished=False))
    for number in range(100):
        store.log_scene(SceneSent(FIELD))
        saved(store, msgspec.structs.replace(rampage, id=str(number)))
    assert count(journal, "cases") < 20 and count(journal, "scenes") < 20
    assert count(journal, "parts") == (count(journal, "cases") - 2) * (len(rampage.steps) + 1)
    assert ids(WorldStore(journal, "w").unfinished()) == ["waiting"]
    assert store.has("99") and WorldStore(journal, "quiet").has("theirs")


def test_what_a_full_disk_refused_is_written_when_there_is_room(journal, rampage):
    store = WorldStore(journal, "w")
    fill_the_disk(journal)
    for is_news in (True, False):
        assert saved(store, rampage).load(rampage.id) == rampage
        assert ("full" in (journal.news_for("w") or "")) == is_news
    assert not WorldStore(journal, "w").has(rampage.id)
    fill_the_disk(journal, pages=1000)
    assert saved(store).is_written
    assert WorldStore(journal, "w").load(rampage.id) == rampage


def test_a_journal_of_a_newer_format_is_left_untouched(tmp_path):
    path = tmp_path / disk.FILE_NAME
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {disk.FORMAT + 1}")
    before = path.read_bytes()
    with pytest.raises(SetupError, match="newer Wildbond"):
        Journal(tmp_path, print)
    assert path.read_bytes() == before


async def delete_while_stopped(stage):
    await stage.stop()
    (stage.folder / disk.FILE_NAME).unlink()
    await stage.start()


async def damage_while_stopped(stage):
    await stage.stop()
    (stage.folder / disk.FILE_NAME).write_bytes(b"a shopping list" * 1000)
    await stage.start()


async def block_while_stopped(stage):
    await stage.stop()
    (stage.folder / disk.FILE_NAME).unlink()
    (stage.folder / disk.FILE_NAME).mkdir()
    await stage.start()


async def delete_the_folder(stage):
    if WINDOWS:
        pytest.skip("Windows does not let an open file be deleted")
    shutil.rmtree(stage.folder)


async def damage(stage):
    with closing(sqlite3.connect(stage.folder / disk.FILE_NAME)) as db:
        db.execute("DROP TABLE parts")


async def fill(stage):
    fill_the_disk(stage.server.hub.journal)


@pytest.mark.parametrize(
    ("fault", "told", "kept_aside"),
    [
        (delete_while_stopped, "was deleted", 0),
        (damage_while_stopped, "was damaged", 1),
        (block_while_stopped, "cannot be opened", 0),
        (delete_the_folder, "nothing is lost", 0),
        (damage, "was damaged", 1),
        (fill, "disk is full", 0),
    ],
)
async def test_the_gm_is_told_once_and_the_fight_ends_as_it_would_have(stage, fault, told, kept_aside):
    table, undisturbed, recorder = wolf_table(), wolf_table(), Recorder()
    server, client = stage.server, await stage.join()
    recorder.connect(undisturbed)
    for turn in range(12):
        await client.settle(table)
        recorder.settle(undisturbed)
        if turn == 2:
            await fault(stage)
        if stage.server is not server:
            table.disconnect()
            server, client = stage.server, await stage.join()
            await client.settle(table)
        advance(table)
        advance(undisturbed)
    assert table.roller.asked == undisturbed.roller.asked
    assert table.facts().tokens == undisturbed.facts().tokens
    assert table.facts().actors == undisturbed.facts().actors
    (problem,) = table.problems
    assert problem.code == "journal" and told in problem.detail and len(stage.said(told)) == 1
    assert len(list(stage.folder.glob("journal-damaged-*.sqlite"))) == kept_aside


async def test_an_open_ruling_is_carried_into_the_journal_that_replaces_a_damaged_one(stage):
    table = wolf_table(respond=lambda question: None if isinstance(question, RollCheck) else "roll")
    client = await stage.join()
    await client.settle(table)
    advance(table)
    await client.settle(table)
    await damage(stage)
    table.answer(next(iter(table.questions)), "roll")
    await client.settle(table)
    await stage.stop()
    with closing(Journal(stage.folder, print)) as journal:
        store = WorldStore(journal, disk.world_key("vale", ""))
        cases = [store.load(card) for card in table.documents.cards]
    assert any(found and found.facts and len(found.steps) > 4 for found in cases)


async def test_a_request_that_was_sent_is_in_the_journal_when_the_server_is_killed(tmp_path):
    table, heard = wolf_table(), []
    table.connect()
    advance(table)
    frames = list(table.frames())
    for resent in (frames, [frame for frame in frames if not hasattr(frame, "event")]):
        with serving(tmp_path) as server:
            client = await Client.open(server.url)
            await client.send(hello(server.code))
            heard.append([answer for answer in await client.exchange(*resent) if isinstance(answer, Request)])
        await client.closed()
    assert heard[0] and heard[0] == heard[1]
