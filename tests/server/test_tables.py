"""One tab leads each world, and worlds have nothing to do with one another."""

import asyncio
import threading

import pytest

from tests.server.client import PATIENCE, until
from tests.server.fight import FANG, advance, record, wolf_table
from wildbond.engine.session import Session
from wildbond.journal.format import world_key
from wildbond_protocol import messages as m
from wildbond_protocol.events import Calm
from wildbond_protocol.facts import Facts
from wildbond_protocol.questions import RollCheck
from wildbond_protocol.scene import Scene

CALM = m.Happened("calm000000000000", Calm(FANG), m.Sender("gm", gm=True), Facts())


def store_of(stage, world="vale", lineage=""):
    return stage.server.hub.worlds[world_key(world, lineage)].store


async def test_every_paired_tab_hears_the_beat(stage):
    for client in (await stage.join(), await stage.join(lead=False)):
        assert m.decode_server_message(await asyncio.wait_for(client.socket.recv(), PATIENCE)) == m.Beat()


async def test_the_lead_passes_to_the_next_in_line(stage):
    first, second = await stage.join(), await stage.join(lead=False)
    third = await stage.join(lead=False)
    await first.socket.close()
    assert (await second.next()).lead
    await second.sync()
    second.socket.transport.abort()
    assert (await third.next()).lead


async def test_a_leader_that_falls_asleep_loses_the_lead(stage):
    await stage.start(ping_seconds=0.1, pong_seconds=2)
    sleeper, waiting = await stage.join(), await stage.join(lead=False)
    sleeper.socket.transport.pause_reading()
    assert (await waiting.next()).lead


async def test_a_tab_that_reconnects_replaces_itself_and_keeps_its_place(stage):
    old, other = await stage.join(tab="laptop"), await stage.join(lead=False)
    new = await stage.join(tab="laptop")
    await old.closed()
    await new.sync()
    await other.send("{")
    assert (await other.next()).code == "malformed", "it was sent no role in between"


async def test_frames_from_a_tab_that_does_not_lead_change_nothing(stage):
    leader, other = await stage.join(), await stage.join(lead=False)
    await leader.sync()
    await other.send(m.Sync(Facts()), CALM, "{")
    assert (await other.next()).code == "malformed"
    assert not store_of(stage).has(CALM.id)
    await leader.exchange(CALM, m.Changed("barrier", Facts()))
    assert store_of(stage).has(CALM.id)


@pytest.mark.parametrize("other", [{"world": "moor"}, {"lineage": "copy"}])
async def test_worlds_with_the_same_ids_inside_get_the_answers_that_each_would_alone(stage, other):
    clients = await stage.join(), await stage.join(**other)
    for turn in record(wolf_table(), turns=5):
        for frames, answers in turn:
            for client in clients:
                await client.send(*frames)
                assert [await client.next_bytes() for _ in answers] == answers


async def test_a_question_that_was_open_comes_back_after_a_restart(stage):
    table = wolf_table(respond=lambda question: None if isinstance(question, RollCheck) else "roll")
    client = await stage.join()
    await client.settle(table)
    advance(table)
    await client.settle(table)
    (asked,) = table.questions
    await stage.start()
    table.disconnect()
    client = await stage.join()
    await client.settle(table)
    assert list(table.questions) == [asked]
    table.answer(asked, "roll")
    await client.settle(table)
    assert table.roller.asked.count("ferocity") == table.roller.asked.count("attack") == 1


async def test_a_finished_ruling_is_one_line_on_the_terminal(stage):
    table, client = wolf_table(), await stage.join(title="The Vale")
    await client.settle(table)
    advance(table)
    await client.settle(table)
    (line,) = stage.said("Goblin 1")
    assert line.startswith("[The Vale] ") and "Fang" in line and "Ferocity" in line


async def test_a_bug_costs_one_frame_of_one_table(stage, monkeypatch):
    receive = Session.answer
    monkeypatch.setattr(
        Session, "answer", lambda world, sent: 1 / 0 if sent == CALM else receive(world, sent)
    )
    unlucky, other = await stage.join(), await stage.join(world="moor")
    await unlucky.send(CALM)
    assert await unlucky.next() == m.Problem("bug", "ZeroDivisionError: division by zero", CALM.id)
    assert stage.said("Traceback")
    for client in (unlucky, other):
        assert not any(isinstance(answer, m.Problem) for answer in await client.sync())


async def test_a_frame_that_is_waiting_goes_before_the_forecasts(stage):
    table, client = wolf_table(), await stage.join()
    opening = record(table, 0)[0][0].frames
    await client.send(*opening, CALM)
    heard = [await client.next()]
    while not isinstance(heard[-1], m.Outlook):
        heard.append(await client.next())
    assert m.Received(CALM.id) in heard


async def test_other_tables_are_answered_while_one_loads_a_large_map(stage, monkeypatch):
    loading, answered, receive = threading.Event(), threading.Event(), Session.answer

    def slow_with_scenes(world, message):
        if isinstance(message, m.SceneSent):
            loading.set()
            assert answered.wait(PATIENCE)
        return receive(world, message)

    monkeypatch.setattr(Session, "answer", slow_with_scenes)
    busy, other = await stage.join(), await stage.join(world="moor")
    await busy.send(m.SceneSent(Scene("plain", width=20_000, height=20_000)))
    await until(loading.is_set)
    await other.sync()
    answered.set()
    assert not any(isinstance(answer, m.Problem) for answer in await busy.sync())
