"""Printing what may hold users' text, and the options that several commands share."""

import sys
from pathlib import Path
from typing import Annotated

import typer

DataDir = Annotated[
    Path | None,
    typer.Option(
        file_okay=False,
        show_default=False,
        help="The folder for the pairing code and the journal, if not the usual one.",
    ),
]


def data_folder(given: Path | None) -> Path:
    from wildbond.install import default_data_dir

    return given.expanduser().absolute() if given else default_data_dir()


def plain(text: str) -> str:
    """One line that a terminal shows and does not obey."""
    from wildbond import wording

    return wording.plain(text)


def complain(text: str) -> None:
    for line in text.split("\n"):
        print(plain(line), file=sys.stderr, flush=True)
