"""A file to double-click that starts the server in a terminal window, for each of the three systems."""

import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path


def _batch_file(command: Sequence[str]) -> str:
    # Quotes disarm every character of cmd's but %, and a backslash must not escape the closing quote.
    words = (re.sub(r"(\\+)$", r"\1\1", word.replace("%", "%%")) for word in command)
    line = " ".join(f'"{word}"' for word in words)
    # Code page 65001 is UTF-8, for folders with accents. The pause keeps an error on the screen.
    return f"@echo off\r\nchcp 65001 >nul\r\ntitle Wildbond\r\n{line}\r\nif errorlevel 1 pause\r\n"


def _shell_line(command: Sequence[str]) -> str:
    return f"{shlex.join(command)} || {{ echo Press Enter to close.; read -r _; exit 1; }}"


def _desktop_entry(command: Sequence[str]) -> str:
    # The Desktop Entry format escapes twice: once inside the quotes, and once as a string value.
    quoted = re.sub(r'(["`$\\])', r"\\\1", _shell_line(command))
    value = quoted.replace("\\", "\\\\").replace("%", "%%").replace("\n", "\\n")
    return (
        "[Desktop Entry]\nType=Application\nName=Wildbond\nComment=Start the Wildbond rules server\n"
        f'Exec=/bin/sh -c "{value}"\nTerminal=true\nIcon=applications-games\nCategories=Game;\n'
    )


def write_launcher(folder: Path, options: Sequence[str], platform: str = sys.platform) -> Path:
    """Write a launcher for `serve` with these options. It names this very Python, so it needs no PATH."""
    # -P: a folder named wildbond beside the launcher must not be taken for the package.
    command = [sys.executable, "-P", "-m", "wildbond", "serve", *options]
    if platform == "win32":
        name, text = "Wildbond.bat", _batch_file(command)
    elif platform == "darwin":
        name, text = "Wildbond.command", f"#!/bin/sh\n{_shell_line(command)}\n"
    else:
        name, text = "Wildbond.desktop", _desktop_entry(command)
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / name
    path.write_bytes(text.encode())
    path.chmod(0o755)
    return path
