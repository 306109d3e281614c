"""W8: which way a companion that senses nobody bolts."""

from wildbond.runtime.lines import Term, gm_line, line
from wildbond.runtime.questions import insist, roll
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Figure
from wildbond_protocol.designs import WildDesign
from wildbond_protocol.questions import Choose, Option, RollDice

COMPASS = {
    8: ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"),
    6: ("hex-1", "hex-2", "hex-3", "hex-4", "hex-5", "hex-6"),
}


def heading(ruling: Ruling, design: WildDesign, me: Figure) -> tuple[int, Term]:
    """The direction's number, from 1, and its word. The GM rolls for it, or chooses."""
    names = COMPASS[ruling.survey("directions", me.token.scene, int, lambda board: board.directions) or 8]
    ways = [Option(str(n), line("option.direction", direction=Term(name))) for n, name in enumerate(names, 1)]
    dice = Option("roll", line("option.roll", sides=len(names)))
    prompt = gm_line("rampage.ask-direction", name=me.name)
    answer = insist(ruling, "heading", Choose("direction", prompt, (dice, *ways), default="roll"))
    die = RollDice("direction", design.companion, f"1d{len(names)}")
    number = roll(ruling, "direction", die).total if answer == "roll" else int(answer)
    index = (number - 1) % len(names)
    return index + 1, Term(names[index])
