"""`serve`, `pair`, `log` and `replay`, as a user runs them."""

import asyncio
import json
import socket
import subprocess
import sys

import pytest

from tests.server.client import Client, hello
from tests.server.fight import advance, wolf_table
from tests.server.process import serving, wildbond
from wildbond.cli.foreground import warning_for
from wildbond.net.server import Server

SLY_NAME = "Zoë [red]\x1b[2J\x1b]0;owned\x07\u202e狼"


def is_plain(text):
    return "Zoë [red]" in text and "狼" in text and not set(text) & set("\x1b\x07\u202e")


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The data folder, exit code and output of a server that ran a rampage and was stopped with Ctrl-C."""

    async def play(server):
        client, table = await Client.open(server.url), wolf_table(wolf=SLY_NAME)
        await client.send(hello(server.code, title=SLY_NAME, user=SLY_NAME))
        await client.next()
        for _ in range(4):
            await client.settle(table)
            advance(table)
        code = await asyncio.to_thread(server.interrupt)
        await client.closed()
        return code

    folder = tmp_path_factory.mktemp("data")
    with serving(folder) as server:
        return folder, asyncio.run(play(server)), "".join(server.lines)


@pytest.fixture(scope="module")
def exported(played):
    return wildbond("log", "--json", "--data-dir", played[0]).stdout


def test_ctrl_c_is_a_clean_stop_with_a_tab_connected(played):
    folder, code, output = played
    assert code == 0
    assert output.endswith("Wildbond has stopped.\n") and "Traceback" not in output
    assert not (folder / "journal.sqlite-wal").exists() or not (folder / "journal.sqlite-wal").stat().st_size


def test_the_server_prints_rulings_with_users_text_as_text(played):
    assert "Goblin 1" in played[2] and is_plain(played[2])


def test_pair_prints_the_code_of_the_banner(played):
    code = wildbond("pair", "--data-dir", played[0]).stdout.split()[-1]
    assert f"/#{code}\n" in played[2]


def test_a_port_in_use_gets_a_plain_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = wildbond("serve", "--port", port, "--data-dir", tmp_path)
    assert result.returncode == 1
    assert result.stderr.startswith(f"Port {port} is already in use.")


async def test_a_second_server_on_one_data_folder_gets_a_plain_message(stage):
    result = await asyncio.to_thread(wildbond, "serve", "--port", 0, "--data-dir", stage.folder)
    assert result.returncode == 1
    assert result.stderr.startswith("Another Wildbond server is already running")


@pytest.mark.parametrize(
    ("local_only", "secure", "warned"), [(True, False, False), (False, True, False), (False, False, True)]
)
def test_listening_beyond_this_computer_without_tls_is_warned_of(local_only, secure, warned):
    assert ("--cert" in warning_for(Server(None, "host", 1, secure, local_only))) == warned


def test_a_command_loads_only_what_it_needs():
    script = (
        "import sys, wildbond.cli; print({'asyncio', 'msgspec', 'sqlite3', 'websockets'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_the_log_tells_a_worlds_rulings(played):
    printed = wildbond("log", "--world", "VALE", "--data-dir", played[0]).stdout
    assert "Goblin 1" in printed and is_plain(printed)


def test_the_log_says_when_it_leaves_rulings_out(played):
    result = wildbond("log", "--json", "--last", 1, "--data-dir", played[0])
    assert len(json.loads(result.stdout)["worlds"][0]["rulings"]) == 1
    assert "--last gives more" in result.stderr


def test_the_log_names_the_worlds_that_it_has(played):
    result = wildbond("log", "--world", "'; DROP TABLE cases; --", "--data-dir", played[0])
    assert result.returncode == 1 and "It has: vale." in result.stderr


def test_the_log_makes_no_journal_where_there_is_none(tmp_path):
    assert "There is no journal" in wildbond("log", "--data-dir", tmp_path).stderr
    assert not any(tmp_path.iterdir())


def replay(tmp_path, content):
    (tmp_path / "fight.json").write_bytes(
        content if isinstance(content, bytes) else json.dumps(content).encode()
    )
    return wildbond("replay", tmp_path / "fight.json")


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
def test_an_export_replays_the_same_however_the_shell_saved_it(tmp_path, exported, encoding):
    result = replay(tmp_path, exported.replace("\n", "\r\n").encode(encoding))
    count = len(json.loads(exported)["worlds"][0]["rulings"])
    assert count > 1
    assert (result.returncode, result.stdout) == (0, f"Rulings replayed: {count} the same, 0 different.\n")


def test_replay_reports_a_ruling_that_differs(tmp_path, exported):
    export = json.loads(exported)
    (sent,) = export["worlds"][0]["scenes"].values()
    sent["scene"]["walls"] = [{"id": "wall", "c": [1000, 0, 1000, 4000]}]
    result = replay(tmp_path, export)
    assert result.returncode == 1
    assert result.stdout.startswith("Different: ") and is_plain(result.stdout)


def test_replay_skips_a_ruling_whose_map_is_gone(tmp_path, exported):
    export = json.loads(exported)
    export["worlds"][0]["scenes"] = {}
    assert "Its map is not in the file." in replay(tmp_path, export).stdout


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"", "is not a file from"),
        (b"\xff\xfe\xfd", "is not a file from"),
        (b"[" * 100_000, "is not a file from"),
        ({"format": 1, "wildbond": "1", "worlds": [{"world": 3}]}, "$.worlds[0].world"),
        ({"format": 3}, "newer Wildbond"),
    ],
    ids=["empty", "binary", "nested", "wrong field", "newer"],
)
def test_replay_says_what_is_wrong_with_a_file(tmp_path, content, named):
    result = replay(tmp_path, content)
    assert result.returncode == 1 and named in result.stderr and "Traceback" not in result.stderr
