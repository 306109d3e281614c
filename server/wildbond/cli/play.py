"""`wildbond play`: try a fight without Foundry."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wildbond.cli.terminal import complain, plain

if TYPE_CHECKING:
    from wildbond.sim.scenario.result import Result

UNMET, BAD_FILE = 1, 2


def play(
    file: Annotated[Path, typer.Argument(help="A scenario, in TOML.", show_default=False)],
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")] = False,
    seed: Annotated[int, typer.Option(help="Seed the dice that the file does not give.")] = 0,
    map_file: Annotated[
        Path | None,
        typer.Option("--map", metavar="OUT.svg", dir_okay=False, help="Draw the walls, tokens and routes."),
    ] = None,
) -> None:
    """Play a scenario through the real server, and print what the chat log would say."""
    from wildbond.maps.svg import draw
    from wildbond.sim.scenario.picture import figures
    from wildbond.sim.scenario.reader import read_scenario
    from wildbond.sim.scenario.result import result_of, unmet
    from wildbond.sim.scenario.run import run
    from wildbond.sim.scenario.words import BadScenario

    try:
        stage = run(read_scenario(file), seed)
    except BadScenario as error:
        complain(plain(f"{file}: {error}"))
        raise typer.Exit(BAD_FILE) from None
    result = result_of(stage)
    if as_json:
        print(json.dumps(result))
    else:
        _print_log(stage.setting.title, result)
    try:
        if map_file:
            map_file.write_text(draw(*figures(stage)), encoding="utf-8")
    except OSError as error:
        complain(plain(f"{map_file}: {error.strerror}"))
        raise typer.Exit(BAD_FILE) from None
    failures = [*(problem.detail for problem in stage.table.problems), *unmet(stage.setting.expect, result)]
    for failure in failures:
        complain(plain(f"{file}: {failure}"))
    if failures:
        raise typer.Exit(UNMET)


def _print_log(title: str, result: "Result") -> None:
    if title:
        print(plain(title), end="\n\n")
    for card in result["cards"]:
        heading, *lines = card["text"]
        state = "" if card["state"] == "done" else f" ({card['state']})"
        print(plain(f"Step {card['step']}: {heading}{state}"))
        for line in lines:
            print(plain(f"  {line}"))
        print()
    for name, creature in result["creatures"].items():
        print(plain(f"{name}: {', '.join(_describe(creature))}"))


def _describe(creature: "Result") -> list[str]:
    parts = [] if creature["present"] else ["not present"]
    if creature["at"]:
        parts.append(f"at {creature['at']}")
    if creature["hp"] is not None:
        parts.append(f"{creature['hp']}/{creature['max_hp']} hit points")
    if "ferocity" in creature:
        parts.append(f"Ferocity {creature['ferocity']}")
    return [*parts, *creature["conditions"]]
