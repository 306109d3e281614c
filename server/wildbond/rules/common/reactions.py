"""T9: the moment between a hit and its damage, in which the target's player may react."""

from wildbond.runtime.lines import line
from wildbond.runtime.questions import choose, options
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Situation
from wildbond.runtime.steps import Reason
from wildbond_protocol.questions import Choose


def let_react(ruling: Ruling, target: str, total: int) -> None:
    """They use the reaction from their sheet, as always. A change of AC ends the wait with no click."""
    now, actor, name = ruling.now, ruling.actor(target), ruling.now.name(target)
    if not (now.rules.reaction_seconds and actor.reactions) or now.is_incapacitated(actor):
        return

    def is_settled(later: Situation) -> Reason | None:
        current = later.actors[target]
        return "moot" if current.ac != actor.ac or later.is_incapacitated(current) else None

    prompt = line("react.ask", name=name, total=total, reactions=", ".join(actor.reactions))
    first = Choose(
        "react", prompt, options("take", "react"), target, "take", seconds=now.rules.reaction_seconds
    )
    second = Choose("reacted", line("react.ask-done", name=name), options("reacted"), target, "reacted")
    with ruling.unguarded():
        if choose(ruling, first, unless=is_settled) == "react":
            ruling.card.say("react.reacts", name=name)
            choose(ruling, second, unless=is_settled)
