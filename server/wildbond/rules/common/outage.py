"""G3: what happened while the rules were not running. Nothing of it fires by itself."""

from collections import Counter

from wildbond.rules.common import buffs
from wildbond.runtime.events import AnyEvent, Outage, TurnEnded
from wildbond.runtime.kind import KINDS
from wildbond.runtime.lines import Term, gm_line
from wildbond.runtime.questions import choose, options
from wildbond.runtime.ruling import Ruling
from wildbond_protocol.events import Intent
from wildbond_protocol.questions import Choose


def _topic(event: AnyEvent) -> tuple[str, str]:
    named = (getattr(event, role, None) for role in ("actor", "attacker", "companion", "character"))
    what = "request" if isinstance(event, Intent) else str(event.__struct_config__.tag)
    return next(filter(None, named), ""), what


def outage(ruling: Ruling, event: Outage) -> None:
    """Numbers are made up on this one card. What a kind cannot make up gets a ruling in the present."""
    card, then = ruling.card, ruling.now
    card.private = True
    card.begin("missed")
    for (actor, what), count in Counter(map(_topic, event.events)).items():
        key, name = "missed.item" if count == 1 else "missed.items", then.name(actor) or Term("the-table")
        card.tell_gm(key, name=name, what=Term(f"event-{what}"), count=count)
    question = Choose("missed", gm_line("missed.ask"), options("apply", "drop"))
    if choose(ruling, question, until=lambda _: False) != "apply":
        card.tell_gm("missed.dropped")
        return
    card.tell_gm("missed.applied")
    for missed in event.events:
        if isinstance(missed, TurnEnded):
            buffs.lapse_with_turn(ruling, missed)
        rules = [kind.catch_up[type(missed)] for kind in KINDS.values() if type(missed) in kind.catch_up]
        for catch_up in rules:
            catch_up(ruling, missed, then)
        if not rules:
            ruling.follow(missed)
