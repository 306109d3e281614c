"""Only the table gets in."""

import asyncio
import logging
import ssl
import stat

import pytest
import trustme

from tests.server.client import PATIENCE, Client, hello, until
from tests.server.fight import advance, wolf_table
from tests.server.process import WINDOWS, serving, wildbond
from wildbond.install import SetupError, version
from wildbond.net import pairing
from wildbond.net.limits import Limits, Penalty
from wildbond_protocol import messages as m
from wildbond_protocol.base import PROTOCOL_VERSION
from wildbond_protocol.facts import Facts

CODE = "0A1B-2C3D-4E5F-6G7H-8J9K"


@pytest.mark.parametrize(
    "typed",
    [
        CODE.lower(),
        CODE.replace("-", ""),
        CODE.replace("-", " \N{EN DASH} "),
        f"\ufeff {CODE}\N{NO-BREAK SPACE}\r\n",
        CODE.replace("0", "O").replace("1", "l"),
        f"ws://127.0.0.1:30017/#{CODE}",
    ],
)
def test_a_code_is_accepted_as_people_paste_it(typed):
    assert pairing.matches(typed, CODE)


@pytest.mark.parametrize("typed", ["", "-", "#", CODE[:-1], f"{CODE}0", CODE[::-1], "\ud800é"])
def test_anything_else_is_not_the_code(typed):
    assert not pairing.matches(typed, CODE)


def test_codes_differ_and_carry_a_hundred_bits(tmp_path):
    codes = {pairing.replace_code(tmp_path).replace("-", "") for _ in range(100)}
    assert len(codes) == 100
    assert {len(code) for code in codes} == {20}
    assert len(set("".join(codes))) == 32


def test_the_code_file_may_be_saved_by_notepad_but_not_emptied(tmp_path):
    (tmp_path / "pairing-code").write_bytes(f"{CODE}\r\n".encode("utf-8-sig"))
    assert pairing.kept_code(tmp_path) == CODE
    (tmp_path / "pairing-code").write_bytes(b"")
    with pytest.raises(SetupError, match="pair --new"):
        pairing.kept_code(tmp_path)


@pytest.mark.skipif(WINDOWS, reason="Windows has no file modes")
async def test_other_users_cannot_read_the_data_folder(stage):
    assert stat.S_IMODE(stage.folder.stat().st_mode) == 0o700
    assert stat.S_IMODE((stage.folder / "pairing-code").stat().st_mode) == 0o600


async def test_the_code_survives_a_restart(stage):
    code = stage.server.code
    await stage.start()
    await stage.join(code=code)


async def test_an_emptied_code_file_does_not_open_a_running_server(stage):
    (stage.folder / "pairing-code").write_bytes(b"")
    assert (await (await stage.knock(code="")).last_words()).code == "unpaired"
    await stage.join()


@pytest.mark.parametrize("first", [hello("WRONG"), m.Sync(Facts()), "{", "[]", b'{"type":"hello"}'])
async def test_an_unpaired_client_is_shut_out_and_changes_nothing(stage, first):
    client = await stage.stranger()
    await client.send(first)
    assert (await client.last_words()).code == "unpaired"
    assert stage.server.hub.worlds == {}


async def test_a_silent_client_is_shut_out(stage):
    await stage.start(hello_seconds=1)
    assert "No hello" in (await (await stage.stranger()).last_words()).detail


def test_each_wrong_guess_waits_longer_up_to_a_limit():
    penalty = Penalty(Limits())
    assert [penalty.next_delay() for _ in range(7)] == [0.25, 0.5, 1, 2, 4, 5, 5]


async def test_the_gm_gets_in_while_a_wrong_guess_waits(stage):
    await stage.start(first_penalty_seconds=3600, longest_penalty_seconds=3600)
    guesser = await stage.knock(code="WRONG")
    await until(lambda: stage.said("wrong pairing code"))
    await (await stage.join()).sync()
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(guesser.next(), 0.05)


async def test_a_crowd_of_strangers_cannot_keep_the_gm_out(stage):
    await stage.start(unpaired_connections=3)
    crowd = [await stage.stranger() for _ in range(3)]
    await stage.join()
    await crowd[0].closed()


@pytest.mark.parametrize(
    ("protocol", "cure"), [(0, "update-module"), (PROTOCOL_VERSION + 1, "update-server")]
)
async def test_another_protocol_says_which_side_to_update(stage, protocol, cure):
    problem = await (await stage.knock(protocol=protocol, version="7.7.7")).last_words()
    assert problem.code == cure
    assert "7.7.7" in problem.detail and version() in problem.detail


async def test_another_version_of_the_same_protocol_is_let_in_and_told(stage):
    client = await stage.knock(version="0.0.1")
    assert await client.next() == m.Role(True, version())
    assert stage.said("0.0.1")


async def test_a_new_code_shuts_out_those_who_paired_with_the_old(stage):
    old, client = stage.server.code, await stage.join()
    printed = (await asyncio.to_thread(wildbond, "pair", "--new", "--data-dir", stage.folder)).stdout
    assert (await client.last_words()).code == "unpaired"
    assert (await (await stage.knock(code=old)).last_words()).code == "unpaired"
    assert stage.server.code in printed
    await stage.join()


async def test_the_code_is_in_no_log_and_no_file_but_its_own(stage, caplog):
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.CRITICAL, logger="websockets.client")
    caplog.handler.setLevel(logging.DEBUG)
    code, table = stage.server.code, wolf_table()
    client = await stage.join()
    advance(table)
    await client.settle(table)
    await (await stage.knock(code=f"{code}X")).last_words()
    await stage.stop()
    assert code[:9] not in caplog.text + "".join(stage.lines)
    assert [path.name for path in stage.folder.iterdir() if code.encode() in path.read_bytes()] == [
        "pairing-code"
    ]


@pytest.fixture
def certified(tmp_path):
    """A client's TLS context, and the options that give a server a certificate which it trusts."""
    authority, context = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(context)
    issued = authority.issue_cert("127.0.0.1")
    issued.cert_chain_pems[0].write_to_path(tmp_path / "cert.pem")
    issued.private_key_pem.write_to_path(tmp_path / "key.pem")
    return context, ["--cert", tmp_path / "cert.pem", "--key", tmp_path / "key.pem"]


async def test_a_certificate_gives_wss(tmp_path, certified):
    context, options = certified
    with serving(tmp_path / "data", *options) as server:
        assert server.url.startswith("wss://")
        client = await Client.open(server.url, ssl=context)
        await client.send(hello(server.code))
        assert (await client.next()).lead
        await asyncio.wait_for(client.socket.close(), PATIENCE)


def test_a_key_that_is_not_one_gets_a_plain_message(tmp_path, certified):
    (tmp_path / "key.pem").write_text("not a key")
    result = wildbond("serve", "--port", 0, "--data-dir", tmp_path, *certified[1])
    assert result.returncode == 1
    assert result.stderr.startswith("--cert and --key must be")
