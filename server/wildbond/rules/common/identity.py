"""T8: what the table cannot tell by itself: which token is a character, and which combat has a say."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from wildbond.runtime.kind import character_of, kind_of
from wildbond.runtime.lines import gm_line, line
from wildbond.runtime.ruling import Refused, Ruling
from wildbond.runtime.situation import Figure, Situation
from wildbond_protocol.cards import Button, Line
from wildbond_protocol.events import Identify
from wildbond_protocol.facts import Combat
from wildbond_protocol.ledger import ChosenToken, TurnMark

MAX_OFFERED = 24


def doubt(now: Situation, character: str) -> Line | None:
    """Why a character cannot act yet, if several tokens may be it."""
    return line("token.in-doubt", name=now.actors[character].name) if now.candidates(character) else None


def refuse_if_in_doubt(ruling: Ruling, character: str) -> None:
    if reason := doubt(ruling.now, character):
        ruling.card.private = True
        ruling.card.buttons += token_buttons(character, ruling.now.candidates(character))
        raise Refused(reason)


def token_buttons(actor: str, candidates: Iterable[Figure]) -> Iterator[Button]:
    """Such tokens mostly share a name, so they are told apart by where they stand."""
    tokens = sorted((figure.token for figure in candidates), key=lambda token: (token.place.x, token.place.y))
    for number, token in enumerate(tokens[:MAX_OFFERED], 1):
        key = "button.this-token" if len(tokens) == 1 else "button.token-from-left"
        yield Button(gm_line(key, name=token.name, number=number), Identify(actor, token.scene, token.uuid))
    if tokens:
        yield Button(gm_line("button.no-token"), Identify(actor, tokens[0].scene))


def identify(ruling: Ruling, event: Identify) -> None:
    now, card = ruling.now, ruling.card
    card.private = True
    own = now.bound.get(event.actor)
    if event.actor not in now.actors or not (own or event.actor in map(character_of, now.designs())):
        raise Refused(line("refused.unbound"))
    name, figure = now.actors[event.actor].name, now.figures.get(event.token or "")
    card.begin("identify", name, event.actor)
    if event.token and (figure is None or figure.token.scene != event.scene):
        raise Refused(line("token.gone"))
    if own and figure:
        kind_of(own).adopt(ruling, own, figure)
    else:
        ruling.record(ChosenToken(event.actor, event.scene, event.token))
    if now.last_seen(event.actor).told:
        ruling.record(replace(ruling.now.last_seen(event.actor), told=False), not_undoable=True)
    card.say("token.chosen" if figure else "token.none", name=name)


def has_say(now: Situation, combat: Combat) -> bool:
    """Not if it was left running, or a character in it has gone on to another."""
    characters = {row.actor for row in combat.rows} & set(map(character_of, now.designs()))
    return not combat.left_running and all(now.combat_of(each or "") is combat for each in characters)


def left_behind(now: Situation, combat: str, fighters: Iterable[str]) -> Iterator[TurnMark]:
    """The marks of the other combats, noting who now fights in this one."""
    moved_on = {actor for fighter in fighters for actor in now.party(fighter)}
    for mark in now.entries(TurnMark):
        if mark.turn.combat != combat and (new := moved_on.intersection(mark.actors) - set(mark.moved_on)):
            with_theirs = {actor for fighter in new for actor in now.party(fighter)}
            yield replace(mark, moved_on=tuple(sorted(with_theirs.union(mark.moved_on))))
