"""The pairing code: 100 random bits, in letters and digits that cannot be mistaken for one another."""

import hmac
import os
import re
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from wildbond.install import SetupError

FILE_NAME = "pairing-code"
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
GROUPS, GROUP_LENGTH = 5, 4

_LOOKALIKES = str.maketrans("OIL", "011")


def _bare(typed: str) -> bytes:
    """A code as people paste it: in either case, with any spaces or dashes, or as the whole link."""
    return re.sub("[^0-9A-Z]", "", typed.rpartition("#")[2].upper()).translate(_LOOKALIKES).encode()


def matches(typed: str, code: str) -> bool:
    return hmac.compare_digest(_bare(typed), _bare(code))


def _write(folder: Path, code: str) -> None:
    """A running server never sees half a code, and only this user can read the file."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=folder, prefix=FILE_NAME)
    try:
        with os.fdopen(handle, "w", encoding="ascii") as file:
            file.write(f"{code}\n")
        Path(draft).replace(folder / FILE_NAME)
    finally:
        Path(draft).unlink(missing_ok=True)


def _read(folder: Path) -> str:
    path = folder / FILE_NAME
    code = _bare(path.read_text(encoding="ascii", errors="ignore")).decode()
    if len(code) < GROUPS * GROUP_LENGTH:
        raise SetupError(f"{path} does not hold a whole pairing code.\nMake a new one: wildbond pair --new")
    return _grouped(code)


def _grouped(code: str) -> str:
    return "-".join(code[start : start + GROUP_LENGTH] for start in range(0, len(code), GROUP_LENGTH))


def replace_code(folder: Path) -> str:
    code = _grouped("".join(secrets.choice(ALPHABET) for _ in range(GROUPS * GROUP_LENGTH)))
    _write(folder, code)
    return code


def kept_code(folder: Path) -> str:
    """The folder's code, made on first use."""
    try:
        return _read(folder)
    except FileNotFoundError:
        return replace_code(folder)


def current_code(folder: Path, last_known: str) -> str:
    """The code for a running server, which follows a replacement and outlives the loss of the file."""
    try:
        return _read(folder)
    except FileNotFoundError:
        with suppress(OSError):
            _write(folder, last_known)
    except (OSError, SetupError):
        pass
    return last_known
