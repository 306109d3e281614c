"""The Foundry module as files: in Foundry's own folder, or in a zip."""

import io
import json
import os
import shutil
import sys
import time
import zipfile
from collections.abc import Collection, Mapping
from pathlib import Path

import wildbond
import wildbond_protocol
from wildbond.install import SetupError, version
from wildbond.wording import MODULE_DIR

MODULE_ID = "wildbond"
MANIFEST = "module.json"
RUNTIME_DIR = MODULE_DIR / "runtime"
TERMINAL_ONLY = ("cli", "maps", "sim")


def has_runtime(runtime: Path = RUNTIME_DIR) -> bool:
    """Whether the module can run the rules in the browser. `npm run package` builds what that takes."""
    return runtime.is_dir()


def zipped(files: Mapping[str, bytes], *, dated: bool = False) -> bytes:
    """Unless `dated`, the same files always give the same bytes."""
    buffer, now = io.BytesIO(), time.localtime()[:6] if dated else (1980, 1, 1, 0, 0, 0)
    with zipfile.ZipFile(buffer, "w") as written:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name, now)
            entry.external_attr = 0o100644 << 16
            written.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _contents(folder: Path, pattern: str = "*", *, without: Collection[str] = ()) -> dict[str, bytes]:
    paths = sorted(path.relative_to(folder) for path in folder.rglob(pattern) if path.is_file())
    return {path.as_posix(): (folder / path).read_bytes() for path in paths if path.parts[0] not in without}


def rules_archive() -> bytes:
    """This very installation's Python, so that the browser never runs older rules than the server."""
    sources = {
        f"{package.__name__}/{name}": source
        for package in (wildbond, wildbond_protocol)
        for name, source in _contents(Path(package.__path__[0]), "*.py", without=TERMINAL_ONLY).items()
    }
    metadata = f"Metadata-Version: 2.1\nName: wildbond\nVersion: {version()}\n"
    return zipped(sources | {f"wildbond-{version()}.dist-info/METADATA": metadata.encode()})


def manifest(served_at: str | None = None, runtime: Path = RUNTIME_DIR) -> bytes:
    """`module.json`. With `served_at`, it tells Foundry to download and update from there."""
    written = (MODULE_DIR / MANIFEST).read_bytes()
    added: dict[str, object] = {}
    if served_at is not None:
        added |= {"manifest": f"{served_at}/module.json", "download": f"{served_at}/module.zip"}
    if has_runtime(runtime):
        # The flag tells the module that it has a runtime, and how much its progress light has to count.
        size = sum(path.stat().st_size for path in runtime.iterdir() if path.suffix in (".wasm", ".zip"))
        added["flags"] = {MODULE_ID: {"runtimeBytes": size}}
    return json.dumps(json.loads(written) | added, indent=2).encode() if added else written


def files(served_at: str | None = None, runtime: Path = RUNTIME_DIR) -> dict[str, bytes]:
    found = _contents(MODULE_DIR, without=[RUNTIME_DIR.name]) | {MANIFEST: manifest(served_at, runtime)}
    if has_runtime(runtime):
        parts = _contents(runtime) | {"rules.zip": rules_archive()}
        found |= {f"{RUNTIME_DIR.name}/{name}": content for name, content in parts.items()}
    return found


def archive(served_at: str | None = None, runtime: Path = RUNTIME_DIR) -> bytes:
    # Unpacking keeps the dates, and a web server tells that a file has changed by its date and size.
    return zipped(files(served_at, runtime), dated=True)


def usual_places(platform: str = sys.platform) -> list[Path]:
    """Where Foundry keeps its user data unless it is told otherwise."""
    home = Path.home()
    if platform == "win32":
        return [Path(os.environ.get("LOCALAPPDATA") or home / "AppData" / "Local") / "FoundryVTT"]
    if platform == "darwin":
        return [home / "Library" / "Application Support" / "FoundryVTT"]
    shared = Path(os.environ.get("XDG_DATA_HOME") or home / ".local" / "share")
    return [shared / "FoundryVTT", home / "FoundryVTT", home / "foundrydata", home / "foundryuserdata"]


def _moved_to(folder: Path) -> Path:
    """When the User Data Path is changed in Foundry's setup, the usual place keeps a pointer to it."""
    try:
        return Path(json.loads((folder / "Config" / "options.json").read_bytes())["dataPath"] or folder)
    except (OSError, ValueError, LookupError, TypeError):
        return folder


def find_user_data(given: Path | None) -> Path:
    """The folder that holds `Data`. People also give `Data` itself, or `Data/modules`."""
    if given is None:
        places = usual_places()
        candidates = [folder for place in places for folder in (_moved_to(place), place)]
        trouble = f"Foundry's user data folder is not in the usual place ({places[0]})."
    else:
        given = given.expanduser().absolute()
        above = {"data": given.parent, "modules": given.parent.parent}
        candidates = [given, above.get(given.name.lower(), given)]
        trouble = f"There is no folder named Data in {given}."
    for folder in candidates:
        if (folder / "Data").is_dir():
            return folder
    raise SetupError(
        f"{trouble}\nFoundry's setup screen shows the right folder under Configure, as User Data Path. "
        'Then run: wildbond install-module "THAT FOLDER"'
    )


def _installed_version(target: Path) -> str | None:
    """Refuses anything that is not a copy of ours, since installing deletes what is there."""
    if target.is_symlink() or (target / ".git").exists():
        raise SetupError(f"{target} is a link or a git checkout, so it was left alone. Move it away first.")
    if not target.exists() or not any(target.iterdir()):
        return None
    try:
        found = json.loads((target / MANIFEST).read_bytes())
        if found["id"] == MODULE_ID:
            return str(found["version"])
    except (OSError, ValueError, LookupError, TypeError):
        pass
    raise SetupError(f"{target} is not a Wildbond module, so it was left alone. Move it away first.")


def install(user_data: Path) -> tuple[Path, str | None]:
    """Put the module in place, and return its folder and the version that it replaced.

    The new copy is written beside the old and swapped in, so no stale file stays and a failure loses nothing.
    """
    target = user_data / "Data" / "modules" / MODULE_ID
    replaced = _installed_version(target)
    workshop = target.with_name(f".{MODULE_ID}-installing")
    fresh, old = workshop / "new", workshop / "old"
    shutil.rmtree(workshop, ignore_errors=True)
    try:
        for name, content in files().items():
            (fresh / name).parent.mkdir(parents=True, exist_ok=True)
            (fresh / name).write_bytes(content)
        if target.exists():
            target.rename(old)
        fresh.rename(target)
    finally:
        if old.exists() and not target.exists():
            old.rename(target)
        shutil.rmtree(workshop, ignore_errors=True)
    return target, replaced
