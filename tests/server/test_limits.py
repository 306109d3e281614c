"""Bad or excessive input gets a refusal that names the cause, and the connection lives on."""

import json

import pytest
from websockets.frames import CloseCode

from tests.server.client import hello, until
from wildbond.net import limits
from wildbond.net.limits import MIB, RateLimit
from wildbond_protocol import messages as m
from wildbond_protocol.facts import Facts
from wildbond_protocol.scene import MAX_WALLS, Scene, Wall


def changed(facts):
    return f'{{"type":"changed","id":"frame","facts":{facts}}}'


def walled(count, side=60_000):
    corners = ((number % 590 * 100, number // 590 * 800) for number in range(count))
    walls = tuple(Wall(f"{number:016}", (x, y, x + 100, y)) for number, (x, y) in enumerate(corners))
    return m.SceneSent(Scene("vast", width=side, height=side, walls=walls))


@pytest.mark.parametrize(
    ("frame", "named", "about"),
    [
        (changed('{"edition":"new"}'), "$.facts.edition", "frame"),
        (changed('{"time":1e300}'), "$.facts.time", "frame"),
        (changed('{"time":1e999}'), "$.facts.time", "frame"),
        (changed('{"time":NaN}'), "JSON is malformed", None),
        (changed('{"time":-Infinity}'), "JSON is malformed", None),
        (changed('{"combats":[{"id":"c","round":-1,"row":null,"rows":[]}]}'), "combats[0].round", "frame"),
        (changed('{"colour":1}'), "colour", "frame"),
        (changed(json.dumps({"x" * 100_000: 1})), "$.facts", "frame"),
        ('{"type":"changed","id":"frame"}', "facts", "frame"),
        ('{"type":"dance","id":7}', "$.type", None),
        ("", "truncated", None),
        (m.encode(hello("again")), "$.type", None),
    ],
    ids=lambda value: repr(value)[:40],
)
async def test_a_frame_that_does_not_decode_is_named_and_the_connection_lives(stage, frame, named, about):
    client = await stage.join()
    await client.send(frame)
    problem = await client.next()
    assert (problem.code, problem.about) == ("malformed", about)
    assert named in problem.detail and len(problem.detail) < 400
    await client.sync()


async def test_bytes_that_are_not_text_are_malformed(stage):
    client = await stage.join()
    await client.socket.send(b'{"type":"shown","id":"\xff"}')
    assert (await client.next()).code == "malformed"


async def test_deep_nesting_is_refused(stage):
    client = await stage.join()
    await client.send('{"deep":' + "[" * 500_000)
    assert "nested" in (await client.next()).detail
    await client.sync()


async def test_a_map_well_above_real_use_is_accepted(stage):
    client = await stage.join()
    await client.send(walled(20_000))
    assert not any(isinstance(answer, m.Problem) for answer in await client.sync())


async def test_too_many_walls_are_refused_by_number(stage):
    client = await stage.join()
    await client.send(walled(MAX_WALLS + 1))
    problem = await client.next()
    assert problem.code == "limit"
    assert str(MAX_WALLS) in problem.detail and "walls" in problem.detail


async def test_a_frame_over_the_limit_is_refused_and_one_far_over_ends_the_connection(stage):
    await stage.start(frame_bytes=MIB)
    client = await stage.join()
    await client.send(changed("{}") + " " * MIB)
    problem = await client.next()
    assert (problem.code, problem.about) == ("limit", "frame") and "1 MiB" in problem.detail
    await client.sync()
    client.socket.protocol.send_text(b" " * (2 * MIB + 1))
    client.socket.transport.write(b"".join(client.socket.protocol.data_to_send())[:100])
    await client.closed()
    assert client.socket.close_code == CloseCode.MESSAGE_TOO_BIG


async def test_a_stranger_may_send_far_less(stage):
    await stage.start(unpaired_frame_bytes=1000)
    client = await stage.stranger()
    await client.send(" " * 1001)
    await client.closed()
    assert client.socket.close_code == CloseCode.MESSAGE_TOO_BIG


def test_a_burst_passes_and_a_flood_waits(monkeypatch):
    monkeypatch.setattr(limits.time, "monotonic", lambda: 1000.0)
    pace = RateLimit(per_second=64)
    delays = [pace.delay() for _ in range(128)]
    assert delays[:64] == [0] * 64
    assert delays[-1] == 1


async def test_a_flood_loses_no_frame(stage):
    await stage.start(frames_per_second=200)
    client = await stage.join()
    flood = [m.Changed(f"frame{number}", Facts()) for number in range(250)]
    answers = await client.exchange(m.Sync(Facts()), *flood)
    assert [answer.id for answer in answers if isinstance(answer, m.Received)] == [sent.id for sent in flood]


@pytest.mark.parametrize(
    ("limit", "second", "named"),
    [
        ("paired_connections", "moor", "1 connections"),
        ("tabs_per_world", "vale", "1 tabs"),
        ("worlds", "moor", "1 worlds"),
    ],
)
async def test_one_too_many_is_told_the_limit_but_a_tab_can_still_reconnect(stage, limit, second, named):
    await stage.start(**{limit: 1})
    await stage.join(tab="laptop")
    problem = await (await stage.knock(world=second)).last_words()
    assert problem.code == "busy" and named in problem.detail
    await stage.join(tab="laptop")


async def test_an_idle_world_makes_room_for_another(stage):
    await stage.start(worlds=1)
    await (await stage.join()).socket.close()
    await until(lambda: stage.said("disconnected"))
    await stage.join(world="moor")


async def test_an_idle_world_leaves_memory_and_one_in_use_stays(stage):
    await stage.start(idle_world_seconds=0)
    staying = await stage.join(world="moor")
    await (await stage.join()).socket.close()
    await until(lambda: len(stage.server.hub.worlds) == 1)
    await staying.sync()
