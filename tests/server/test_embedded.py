"""The worker's Python, run here by CPython, and the module as it is packed for the browser."""

import io
import json
import subprocess
import sys
import zipfile

import pytest

from tests.server.client import hello
from tests.server.fight import record, wolf_table
from tools import package, runtime
from wildbond.embedded.connection import connect, export_rulings
from wildbond.install import module, version
from wildbond_protocol.messages import encode


def test_it_gives_the_answers_that_the_server_gives_and_exports_them(tmp_path):
    connection = connect(str(tmp_path))
    (role,) = connection.receive(encode(hello("")).decode())
    assert json.loads(role)["lead"] is True
    for turn in record(wolf_table(), 4):
        for frames, answers in turn:
            heard = [answer for frame in frames for answer in connection.receive(frame.decode())]
            while connection.is_drawing:
                heard += connection.draw()
            assert heard == [answer.decode() for answer in answers]
    (problem,) = connection.receive('{"type": "shown"}')
    assert json.loads(problem)["code"] == "malformed"
    assert json.loads(export_rulings(str(tmp_path)))["worlds"][0]["rulings"]
    connection.close()
    assert not list(tmp_path.glob("*-wal"))


def test_the_packed_rules_need_no_library_but_msgspec_and_know_their_version(tmp_path):
    (tmp_path / "rules.zip").write_bytes(module.rules_archive())
    script = """
import sys
sys.path.insert(0, "rules.zip")
sys.modules.update(dict.fromkeys(["platformdirs", "rich", "typer", "websockets"]))
from importlib import metadata
from wildbond.embedded import connection
(packed,) = metadata.distributions(path=["rules.zip"])
print(connection.__loader__.archive, packed.version)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == (f"rules.zip {version()}\n", "")


@pytest.mark.parametrize("built", [True, False])
def test_the_manifest_says_that_there_is_a_runtime_only_if_the_zip_has_one(tmp_path, built):
    folder = tmp_path / "runtime"
    if built:
        folder.mkdir()
        (folder / "pyodide.asm.wasm").write_bytes(b"1234")
    archive = zipfile.ZipFile(io.BytesIO(module.archive("https://example.org/v1", folder)))
    manifest = json.loads(archive.read("module.json"))
    assert manifest["download"] == "https://example.org/v1/module.zip"
    assert manifest.get("flags") == ({"wildbond": {"runtimeBytes": 4}} if built else None)
    packed = [name for name in archive.namelist() if name.startswith("runtime/")]
    assert packed == ["runtime/pyodide.asm.wasm", "runtime/rules.zip"] * built


@pytest.mark.parametrize("given", ["https://example.org/v1", "https://example.org/v1/module.json"])
def test_the_release_address_is_taken_as_people_give_it(given):
    assert package.base_url(given) == package.base_url(f"{given.removesuffix('/module.json')}/")
    assert package.base_url(given) == "https://example.org/v1"


def test_a_download_that_is_not_the_pinned_one_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "BUILD", tmp_path)
    with pytest.raises(runtime.BuildError, match="pinned checksum"):
        runtime._download(runtime.MSGSPEC, sys.executable, "-c", "open('other.whl', 'w')")
    assert list(tmp_path.rglob("*.whl")) == list((tmp_path / "downloads").iterdir()) == []
