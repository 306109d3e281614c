"""The three ways into Foundry, and the launcher."""

import asyncio
import http.client
import io
import json
import os
import re
import shlex
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.server.process import WINDOWS, wildbond
from wildbond.install import SetupError, module, version
from wildbond.install.launcher import write_launcher
from wildbond.wording import MODULE_DIR

AWKWARD = 'Zoë\'s "100%" $HOME `x` \\ & (dice)'


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def the_module():
    """Once `npm run package` has run, packing adds the Python, and says so in the manifest."""
    added = {"runtime/rules.zip": module.rules_archive(), "module.json": module.manifest()}
    return files_in(MODULE_DIR) | (added if (MODULE_DIR / "runtime").exists() else {})


@pytest.fixture
def foundry(tmp_path):
    (tmp_path / "Zoë's Foundry" / "Data").mkdir(parents=True)
    return tmp_path / "Zoë's Foundry"


@pytest.fixture
def home(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    for name in ("LOCALAPPDATA", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


def test_the_server_and_the_module_share_one_version():
    assert wildbond("--version").stdout == f"wildbond {json.loads(module.manifest())['version']}\n"


def test_an_upgrade_leaves_no_stale_file_and_touches_no_other_module(foundry):
    modules = foundry / "Data" / "modules"
    for name in ("wildbond", "other"):
        (modules / name).mkdir(parents=True)
        (modules / name / "module.json").write_text(json.dumps({"id": name, "version": "0.1.0"}))
        (modules / name / "stale.mjs").touch()
    result = wildbond("install-module", foundry)
    assert "replaces version 0.1.0" in result.stdout
    assert files_in(modules / "wildbond") == the_module()
    assert sorted(path.name for path in modules.iterdir()) == ["other", "wildbond"]
    assert len(files_in(modules / "other")) == 2


def test_an_upgrade_that_fails_leaves_the_old_module(foundry, monkeypatch):
    target, _ = module.install(foundry)
    before, rename = files_in(target), Path.rename

    def locked(path, destination):
        if path.name == "new":
            raise PermissionError
        return rename(path, destination)

    monkeypatch.setattr(Path, "rename", locked)
    with pytest.raises(PermissionError):
        module.install(foundry)
    assert files_in(target) == before


def test_a_folder_that_is_not_ours_is_left_alone(foundry):
    notes = foundry / "Data" / "modules" / "wildbond" / "notes.txt"
    notes.parent.mkdir(parents=True)
    notes.touch()
    with pytest.raises(SetupError, match="left alone"):
        module.install(foundry)
    assert notes.exists()


@pytest.mark.parametrize("inside", [".", "Data", "Data/modules"])
def test_the_folders_that_people_mistake_for_it_work_too(foundry, inside):
    assert module.find_user_data(foundry / inside) == foundry


def test_a_wrong_folder_gets_the_cure_and_is_not_written_to(tmp_path):
    result = wildbond("install-module", tmp_path)
    assert result.returncode == 1 and "User Data Path" in result.stderr
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("platform", "place"),
    [("win32", "AppData/Local"), ("darwin", "Library/Application Support"), ("linux", ".local/share")],
)
def test_each_system_has_its_usual_place(home, platform, place):
    assert module.usual_places(platform)[0] == home / place / "FoundryVTT"


def test_with_no_folder_it_finds_the_usual_place_or_where_that_points(home, foundry):
    with pytest.raises(SetupError, match="usual place"):
        module.find_user_data(None)
    usual = module.usual_places()[0]
    (usual / "Data").mkdir(parents=True)
    assert module.find_user_data(None) == usual
    (usual / "Config").mkdir()
    (usual / "Config" / "options.json").write_text(json.dumps({"dataPath": str(foundry)}))
    assert module.find_user_data(None) == foundry


def test_the_zip_holds_the_whole_module(tmp_path):
    assert wildbond("install-module", "--zip", tmp_path / "module.zip").returncode == 0
    with zipfile.ZipFile(tmp_path / "module.zip") as zipped:
        assert {name: zipped.read(name) for name in zipped.namelist()} == the_module()


async def fetch(stage, path, headers=None):
    def get():
        with closing(http.client.HTTPConnection("127.0.0.1", stage.server.port)) as connection:
            connection.request("GET", path, headers=headers or {})
            response = connection.getresponse()
            return response.status, response.read()

    return await asyncio.to_thread(get)


@pytest.mark.parametrize(
    ("path", "status"), [("/health", 200), ("/health?t=1", 200), ("/", 200), ("/pairing-code", 404)]
)
async def test_the_pages_need_no_pairing_and_do_not_give_the_code(stage, path, status):
    answered, body = await fetch(stage, path)
    assert answered == status and stage.server.code.encode() not in body


async def test_foundry_can_install_from_the_server(stage):
    manifest = json.loads((await fetch(stage, "/module.json"))[1])
    assert (manifest["id"], manifest["version"]) == ("wildbond", version())
    assert manifest["download"] == f"{stage.server.http_url}/module.zip"
    with zipfile.ZipFile(io.BytesIO((await fetch(stage, "/module.zip"))[1])) as zipped:
        assert json.loads(zipped.read("module.json")) == manifest
        assert set(zipped.namelist()) == set(the_module())


async def test_the_manifest_names_the_server_as_the_request_did(stage):
    _, body = await fetch(stage, "/module.json", {"Host": "rules.example", "X-Forwarded-Proto": "https"})
    assert json.loads(body)["manifest"] == "https://rules.example/module.json"
    assert (await fetch(stage, "/module.json", {"Host": "a/b?c"}))[0] == 400


def double_click(path):
    """The command that a desktop runs for this launcher."""
    if path.suffix != ".desktop":
        return [str(path)]
    value = re.search("^Exec=(.*)", path.read_text("utf-8"), re.MULTILINE)[1]
    quoted = re.fullmatch('(.*?) "(.*)"', value.replace("\\\\", "\\").replace("%%", "%"))
    return [*shlex.split(quoted[1]), re.sub(r"\\(.)", r"\1", quoted[2])]


@pytest.mark.parametrize("platform", ["win32"] if WINDOWS else ["darwin", "linux"])
def test_a_launcher_runs_the_server_with_awkward_options_and_no_path(tmp_path, platform):
    # With a pairing code that is no good, the server names its folder and stops by itself.
    folder = tmp_path / (re.sub(r'["\\]', "", AWKWARD) if WINDOWS else AWKWARD)
    folder.mkdir()
    (folder / "pairing-code").touch()
    path = write_launcher(tmp_path, ["--port", "0", "--data-dir", str(folder)], platform)
    environment = os.environ | {"PATH": ""}
    result = subprocess.run(double_click(path), input=b"\n", capture_output=True, env=environment, timeout=60)
    assert f"{folder / 'pairing-code'} does not hold" in result.stderr.decode()
    assert b"Press" in result.stdout, "the window stays open to show the error"


def test_the_windows_launcher_is_a_batch_file(tmp_path):
    text = write_launcher(tmp_path, ["--data-dir", "D:\\100% Zoë\\"], "win32").read_bytes().decode()
    assert f'\r\n"{sys.executable}" "-P" "-m" "wildbond" "serve" "--data-dir" "D:\\100%% Zoë\\\\"\r\n' in text


def test_the_launcher_command_keeps_the_options_that_were_given(tmp_path):
    result = wildbond("launcher", tmp_path, "--port", 4000)
    (path,) = tmp_path.iterdir()
    assert str(path) in result.stdout
    assert "4000" in path.read_text("utf-8") and "--host" not in path.read_text("utf-8")
