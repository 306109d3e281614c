"""The `wildbond` command. Each subcommand imports what it needs when it runs, so that all start quickly."""

import io
import sys
from typing import Annotated

import typer

from wildbond.cli.demo import demo
from wildbond.cli.hosting import pair, serve
from wildbond.cli.installing import install_module, launcher
from wildbond.cli.play import play
from wildbond.cli.record import log, replay
from wildbond.cli.terminal import complain
from wildbond.install import SetupError, version

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
for command in (serve, demo, play, pair, install_module, launcher, log, replay):
    app.command()(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"wildbond {version()}")
        raise typer.Exit


@app.callback()
def _options(
    _version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Wildbond runs a D&D 5e table's companions and summons in Foundry VTT. Begin with: wildbond serve"""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a pipe or a file in a code page that lacks most of what people type.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="wildbond")
    except SetupError as error:
        complain(str(error))
        sys.exit(1)
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}." if error.filename else str(error))
        sys.exit(1)
