"""`wildbond demo`: a bundled fight, with its cards as the chat log would show them."""

from pathlib import Path
from typing import TYPE_CHECKING

from wildbond.cli.terminal import plain

if TYPE_CHECKING:
    from rich.console import Console

    from wildbond.sim.scenario.stage import Stage
    from wildbond_protocol.cards import Card

DEMO = Path(__file__).parents[1] / "sim" / "scenario" / "demo.toml"
WIDTH = 78

_OPENING = (
    "Mira has a wolf, Fang, whose temper is up. Ash can summon a wisp, and Bran commands a rook. "
    "A goblin jeers from behind a wall, and a bandit closes on Ash."
)
# What the people at the table do, by the step that it comes before. Wildbond does all the rest.
_NARRATION = {
    1: "The GM begins the combat. It is Mira's turn.",
    3: "Ash casts Wisp.",
    4: "Ash attacks the bandit, with advantage from the wisp, and hits.",
    6: "Bran calls in his rook, and sends it at the bandit.",
    9: "The bandit strikes Ash.",
    10: "Round 2. It is Mira's turn again.",
    11: "The ambushers flee, and the GM ends the combat.",
}


def demo() -> None:
    """Play a short fight through the real server, with no Foundry."""
    from rich.console import Console

    from wildbond.sim.scenario.reader import read_scenario
    from wildbond.sim.scenario.run import run

    console = Console(markup=False, highlight=False, emoji=False)
    console.width = min(console.width, WIDTH)
    scenario = read_scenario(DEMO)
    console.print(scenario.setting.title, style="bold")
    console.print(_OPENING)
    run(scenario, after_step=lambda stage: _tell_step(console, stage))
    console.print("\nA fight of your own:  wildbond play FILE\nA game in Foundry:    wildbond serve")


def _tell_step(console: "Console", stage: "Stage") -> None:
    from wildbond.maps.sketch import sketch
    from wildbond.sim.scenario.picture import figures

    if stage.played in _NARRATION:
        console.print(f"\n{_NARRATION[stage.played]}", style="italic")
    for card in stage.cards(stage.played):
        _print_card(console, card)
    if stage.played == 1:
        console.print(sketch(*figures(stage)))


def _print_card(console: "Console", card: "Card") -> None:
    from rich import box
    from rich.panel import Panel
    from rich.text import Text

    from wildbond.wording import tell

    title, *lines = map(plain, tell(card))
    # An old Windows console has no rounded corners in its fonts.
    console.print(Panel(Text("\n".join(lines)), box.SQUARE, title=Text(title, "bold"), title_align="left"))
