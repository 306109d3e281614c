"""G3: taking a ruling back. Numbers go back by their difference; the GM is asked about other clashes."""

from collections.abc import Iterator
from typing import Literal, NoReturn

from msgspec.structs import replace

from wildbond.board import Board
from wildbond.engine.overrides.changes import state_of, subject_of
from wildbond.engine.overrides.reversals import NUMBERS, Reversal, reversals
from wildbond.rules.common import wounds
from wildbond.rules.common.placing import free_place
from wildbond.runtime.kind import KINDS
from wildbond.runtime.lines import gm_line, line
from wildbond.runtime.questions import choose, options
from wildbond.runtime.ruling import Cancelled, Refused, Ruling, Stopped
from wildbond.runtime.situation import Figure
from wildbond.runtime.steps import Change, Plan, Restate
from wildbond_protocol.answers import Paid
from wildbond_protocol.commands import (
    Command,
    Consume,
    Move,
    PlaceToken,
    Record,
    Refund,
    RemoveToken,
    SetVitals,
)
from wildbond_protocol.events import Undo
from wildbond_protocol.questions import Choose
from wildbond_protocol.scene import Place

Purpose = Literal["undo", "correction", "second-run"]


def undo(ruling: Ruling, event: Undo) -> None:
    ruling.card.begin("undo")
    plan = ruling.plan(event.ruling) or no_longer_possible(ruling, event)
    ruling.card.private = plan.private
    ruling.card.lines += plan.summary
    take_back(ruling, plan, "undo")


def no_longer_possible(ruling: Ruling, event: object) -> NoReturn:
    ruling.card.private = True
    ruling.card.begin("undo")
    raise Refused(line("undo.unknown"))


def take_back(ruling: Ruling, plan: Plan, purpose: Purpose) -> None:
    chosen = _settle_clashes(ruling, plan, purpose)
    commands = list({subject_of(c): c for reversal in chosen for c in reversal.commands}.values())
    _place_and_pay(ruling, plan, commands)
    ruling.restate(Restate(plan.states))
    # The ledger goes last, so that it never names what is not there.
    for command in commands:
        if isinstance(command, Refund):
            ruling.do(command, inverse=_opposite(command, plan))
        elif isinstance(command, Record | Consume | PlaceToken):
            continue
        elif state_of(command, ruling.now) not in (None, command):
            ruling.do(command)
    entries = {key: entry for c in commands if isinstance(c, Record) for key, entry in c.entries.items()}
    if any(ruling.now.facts.ledger.entries.get(key) != entry for key, entry in entries.items()):
        ruling.do(Record(entries))
    said = len(ruling.card.lines)
    ruling.card.lines += [reversal.note for reversal in chosen if reversal.note]
    _reverse_numbers(ruling, plan)
    if purpose == "second-run":
        # Its card tells the whole ruling anew, so only what could not be taken back is news.
        ruling.card.lines[said:] = [
            each for each in ruling.card.lines[said:] if each.key.endswith("-limited")
        ]
    for reversal in chosen:
        if reversal.then:
            ruling.follow(reversal.then)


def _place_and_pay(ruling: Ruling, plan: Plan, commands: list[Command]) -> None:
    """What Foundry may refuse goes first. If it does, nothing is left behind and no card is struck out."""
    done: list[Command] = []
    try:
        for token in (c for c in commands if isinstance(c, PlaceToken)):
            ruling.do(_aside(ruling, token, plan))
            done.append(RemoveToken(token.token))
        for price in (c for c in commands if isinstance(c, Consume)):
            if isinstance(paid := ruling.do(price, inverse=_opposite(price, plan)), Paid):
                done.append(Refund(price.actor, paid.receipt))
    except Stopped as stop:
        for command in done:
            ruling.do(command)
        ruling.card.private, ruling.card.lines = True, [line("undo.cancelled")]
        raise Refused(line(f"failed.{stop.failure.reason}")) from None


def _opposite(payment: Consume | Refund, plan: Plan) -> Command:
    return next(c.after for c in reversed(plan.changes) if subject_of(c.after) == subject_of(payment))


def _reverse_numbers(ruling: Ruling, plan: Plan) -> None:
    numbers: dict[tuple[str, str, str], list[Change]] = {}
    for change in plan.changes:
        if (subject := subject_of(change.after))[0] in NUMBERS:
            numbers.setdefault(subject, []).append(change)
    for (_, actor, _), changes in numbers.items():
        if any(kind.take_back(ruling, changes, plan) for kind in KINDS.values()):
            continue
        sides = [(c.before, c.after) for c in changes]
        pairs = [
            (old.vitals, new.vitals)
            for old, new in sides
            if isinstance(old, SetVitals) and isinstance(new, SetVitals)
        ]
        wounds.shift_vitals(ruling, actor, wounds.difference(*pairs))
        if not plan.is_present:
            wounds.follow_up(ruling, actor)
        elif wounds.has_changed(ruling.now, actor):
            # The actor is exactly as it was before, so the rules have nothing new to answer.
            ruling.record(wounds.as_it_stands(ruling.now, actor), not_undoable=True)


def _settle_clashes(ruling: Ruling, plan: Plan, purpose: Purpose) -> list[Reversal]:
    """The reversals to make. A correction leaves every clash, and every token, as it is."""
    found, card = list(_with_places_checked(ruling, plan)), ruling.card
    if purpose == "correction":
        for reversal in found:
            if reversal.commands and isinstance(move := reversal.commands[0], Move):
                card.tell_gm("correction.stays-put", name=ruling.now.figures[move.legs[0].token].name)
            elif reversal.clash:
                card.lines += [reversal.clash, gm_line("correction.newer-stays")]
        return [r for r in found if not (r.clash or any(isinstance(c, Move) for c in r.commands))]
    if not (clashes := [reversal.clash for reversal in found if reversal.clash]):
        return found
    card.lines += clashes
    # A second run does it all again, so whatever it left standing would be doubled.
    ways = (
        options("undo-all", "cancel")
        if purpose == "second-run"
        else options("undo-all", "undo-rest", "cancel")
    )
    answer = choose(ruling, Choose("conflict", gm_line("undo.ask"), ways))
    if answer not in ("undo-all", "undo-rest"):
        raise Cancelled
    return [r for r in _with_places_checked(ruling, plan) if answer == "undo-all" or not r.clash]


def _with_places_checked(ruling: Ruling, plan: Plan) -> Iterator[Reversal]:
    for reversal in reversals(ruling.now, plan):
        move = reversal.commands[0] if reversal.commands else None
        if isinstance(move, Move) and (other := _newcomer(ruling, move, plan)):
            name = ruling.now.figures[move.legs[0].token].name
            reversal = reversal._replace(clash=gm_line("undo.space-taken", other=other.name, name=name))
        yield reversal


def _newcomer(ruling: Ruling, command: Move | PlaceToken, plan: Plan) -> Figure | None:
    """The creature that has since come to stand where the command would put a token back."""
    now, scene = ruling.now, subject_of(command)[1].split(".")[1]
    place = command.legs[0].waypoints[-1] if isinstance(command, Move) else command.place
    newcomers = set(plan.strayed) - {subject_of(change.before)[1] for change in plan.changes}
    figures = (figure for token, figure in now.figures.items() if token in newcomers)
    others = [other for other in figures if other.token.scene == scene and now.is_creature(other)]

    def look(board: Board) -> str | None:
        return next((other.token.uuid for other in others if board.overlaps(place, other.place)), None)

    return now.figures.get(ruling.survey("squatter", scene, str, look) or "") if others else None


def _aside(ruling: Ruling, command: PlaceToken, plan: Plan) -> Command:
    """A creature that comes back to find its space taken appears beside it."""
    now, other = ruling.now, _newcomer(ruling, command, plan)
    place = other and ruling.survey(
        "aside", other.token.scene, Place, lambda b: free_place(b, now, other, command.place)
    )
    return replace(command, place=place or command.place)
