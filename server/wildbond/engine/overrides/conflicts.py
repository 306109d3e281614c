"""G3: what has changed since a ruling, and the GM's word on taking it back all the same."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from wildbond.board import Board
from wildbond.engine.overrides.changes import state_of, subject_of
from wildbond.runtime.lines import Secret, Term, gm_line
from wildbond.runtime.questions import choose, options
from wildbond.runtime.ruling import Cancelled, Ruling
from wildbond.runtime.situation import Figure, Situation, concentrations, details
from wildbond.runtime.steps import Change, Plan
from wildbond_protocol.commands import (
    AddEffect,
    Command,
    Move,
    PlaceToken,
    Record,
    RemoveEffect,
)
from wildbond_protocol.ledger import ActiveSummon, Fielded, Rampaging, key_of
from wildbond_protocol.questions import Choose


def _essence(command: Command) -> object:
    """What must be the same for nothing to have changed. A summon that followed its caster has not."""
    if isinstance(command, Record):
        return [
            replace(entry, anchor=None, clock=None) if isinstance(entry, ActiveSummon) else entry
            for entry in command.entries.values()
        ]
    return type(command) if isinstance(command, PlaceToken) else command


def _owner_name(command: Command, now: Situation) -> str | Secret:
    owner = subject_of(command)[1]
    return now.figures[owner].name if owner in now.figures else now.name(owner)


def _is_presence(change: Change) -> bool:
    """A creature's token, concentration and entry come and go together, or not at all."""
    kind, _, which = subject_of(change.after)
    return kind in ("token", "effect") or which.startswith((key_of(ActiveSummon), key_of(Fielded)))


def _outlived(change: Change, state: Command) -> bool:
    """It only altered the entry of a creature that has since left. Reversing it must not bring that back."""

    def presence(command: Command) -> object:
        entry = next(iter(command.entries.values())) if isinstance(command, Record) else None
        if isinstance(entry, ActiveSummon):
            return entry.concentration
        return entry.companion if isinstance(entry, Fielded) else None

    return presence(change.before) == presence(change.after) not in (None, presence(state))


def _is_rampage(command: Command) -> bool:
    """Only an override takes a rampage up again. An undo would leave the mark with no ruling behind it."""
    return isinstance(command, Record) and any(isinstance(e, Rampaging) for e in command.entries.values())


def squatter(ruling: Ruling, command: Command, plan: Plan) -> Figure | None:
    """The creature that has since come to stand where the command would put a token back."""
    newcomers = set(plan.strayed) - {subject_of(change.before)[1] for change in plan.changes}
    if not (newcomers and isinstance(command, Move | PlaceToken)):
        return None
    now, scene = ruling.now, subject_of(command)[1].split(".")[1]
    place = command.legs[0].waypoints[-1] if isinstance(command, Move) else command.place
    figures = (figure for token, figure in now.figures.items() if token in newcomers)
    others = [other for other in figures if other.token.scene == scene and now.is_creature(other)]

    def look(board: Board) -> str | None:
        return next((other.token.uuid for other in others if board.overlaps(place, other.place)), None)

    return now.figures.get(ruling.survey("squatter", scene, str, look) or "")


def crowded_out(now: Situation, changes: Sequence[Change]) -> list[RemoveEffect]:
    """S3: the newest concentrations, where those that come back would put a caster past their limit."""
    commands = [change.before for change in changes]
    back = Counter(c.actor for c in commands if isinstance(c, AddEffect) and c.effect.kind == "concentration")
    crowded = []
    for caster, count in back.items():
        actor = now.actors[caster]
        held = [RemoveEffect(caster, effect) for effect in concentrations(actor)]
        staying = [effect for effect in held if effect not in commands]
        crowded += staying[max(0, details(actor).concentration_limit - count) :]
    return crowded


def settle_conflicts(ruling: Ruling, plan: Plan) -> list[Change]:
    """The changes to reverse. Where something has changed since, say what, and let the GM decide."""
    now = ruling.now
    states = [(change, state_of(change.after, now)) for change in plan.changes]
    pending = [(c, state) for c, state in states if state and state != c.before and not _outlived(c, state)]
    if not ruling.overriding:
        pending = [(change, state) for change, state in pending if not _is_rampage(change.before)]
    everything = [change for change, _ in pending]
    moved_on = [change for change, state in pending if _essence(state) != _essence(change.after)]
    crowded = crowded_out(now, everything)
    moves = [change for change in everything if isinstance(change.before, Move)]
    barred = [(move, other) for move in moves if (other := squatter(ruling, move.before, plan))]
    if not (moved_on or crowded or barred):
        return everything
    for command in [*(change.after for change in moved_on), *crowded]:
        kind, _, which = subject_of(command)
        what = Term(f"changed-{which.partition(':')[0] if kind == 'ledger' else kind}")
        key = "undo.entry-changed" if kind == "ledger" else "undo.changed"
        ruling.card.tell_gm(key, what=what, name=_owner_name(command, now))
    for change, other in barred:
        ruling.card.tell_gm("undo.space-taken", other=other.name, name=_owner_name(change.before, now))
        moved_on.append(change)
    # An override does it all again, so whatever it left standing would be doubled.
    ways = options("undo-all", "cancel") if ruling.overriding else options("undo-all", "undo-rest", "cancel")
    answer = choose(ruling, Choose("conflict", gm_line("undo.ask"), ways))
    if answer == "undo-all":
        return everything
    if answer != "undo-rest":
        raise Cancelled
    if crowded or any(map(_is_presence, moved_on)):
        moved_on += filter(_is_presence, everything)
    return [change for change in everything if change not in moved_on]
