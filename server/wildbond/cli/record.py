"""`wildbond log` and `wildbond replay`."""

import time
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wildbond.cli.terminal import DataDir, complain, data_folder, plain
from wildbond.install import version

if TYPE_CHECKING:
    from wildbond.journal.export import Listed, Ruling, WorldRecord


def log(
    world: Annotated[
        str | None, typer.Option(show_default=False, help="One world's id or title, instead of all.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Export them, for `wildbond replay`.")] = False,
    last: Annotated[
        int, typer.Option(min=1, max=1_000_000, metavar="NUMBER", help="How many of each world's newest.")
    ] = 500,
    data_dir: DataDir = None,
) -> None:
    """Print the rulings in the journal, or export them."""
    from wildbond.journal import export

    with export.reading(data_folder(data_dir)) as db:
        worlds = export.list_worlds(db, world)
        if as_json:
            print(export.export_json(db, worlds, last))
        elif not worlds:
            print("The journal has no rulings yet.")
        else:
            for listed in worlds:
                _print_world(listed, export.newest_rulings(db, listed, last, whole=False))
    for listed in worlds:
        if listed.rulings > last:
            complain(f"These are the newest {last} of {listed.name}'s {listed.rulings}. --last gives more.")


def _dated_line(ruling: "Ruling") -> str:
    from wildbond.journal.telling import case_line

    began = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(ruling.began))
    return plain(f"{began}  {case_line(ruling.case)}")


def _print_world(world: "Listed", rulings: list["Ruling"]) -> None:
    print(plain(world.name if world.title == world.name else f"{world.title} ({world.name})"))
    # An event that called for nothing has no card, and would only be noise here.
    told = [ruling for ruling in rulings if ruling.case.card or ruling.case.state != "done"]
    for before, ruling in zip([*told[:1], *told], told, strict=False):
        if ruling.history != before.history:
            print("  The world was restored or replaced here, and a new history began.")
        print(f"  {_dated_line(ruling)}")
    if not told:
        print("  No rulings.")


def replay(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            exists=True,
            dir_okay=False,
            help="From `log --json` or the set-up window.",
        ),
    ],
) -> None:
    """Run exported rulings again, and report any that comes out differently."""
    from wildbond.journal.export import read_export

    export = read_export(file)
    if export.wildbond != version():
        print(plain(f"Exported by Wildbond {export.wildbond}, and replayed by {version()}."))
    tally = Counter(_replay_one(world, ruling) for world in export.worlds for ruling in world.rulings)
    skipped = f", {tally['skipped']} skipped" if tally["skipped"] else ""
    print(f"Rulings replayed: {tally['same']} the same, {tally['different']} different{skipped}.")
    if tally["different"]:
        raise typer.Exit(1)


def _replay_one(world: "WorldRecord", ruling: "Ruling") -> str:
    from wildbond.engine.replay import can_replay, differences

    if not world.has_maps_for(ruling.case):
        outcome, notes = "skipped", ["Its map is not in the file."]
    elif not can_replay(ruling.case):
        outcome, notes = "skipped", ["Wildbond 1.0.0 handled undo and outages in another way."]
    else:
        try:
            notes = differences(ruling.case, world.scenes)
        except Exception as error:  # A bug report is just the file that would make the rules fail.
            notes = [f"The rules failed on it: {type(error).__name__}: {error}"]
        outcome = "different" if notes else "same"
    if notes:
        print(f"{outcome.capitalize()}: {plain(ruling.case.id)}  {_dated_line(ruling)}")
    for note in notes:
        print(f"  {plain(note)}")
    return outcome
