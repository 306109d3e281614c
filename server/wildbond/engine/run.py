"""Runs a ruling's rule from the top, as far as its steps and the board allow, and draws its card."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from wildbond.engine.dispatch import rule_on
from wildbond.engine.overrides import undo
from wildbond.engine.presentation import look_of
from wildbond.engine.record import RulingRecord
from wildbond.runtime.card import CardDraft
from wildbond.runtime.events import Correction
from wildbond.runtime.kind import kind_of
from wildbond.runtime.lines import Secret, gm_line, line
from wildbond.runtime.ruling import Audit, Cancelled, Refused, Ruling, Stopped, Surroundings, Waiting
from wildbond.runtime.situation import Situation
from wildbond.runtime.steps import Follow, Restate
from wildbond_protocol.cards import Button, Card
from wildbond_protocol.commands import Command
from wildbond_protocol.events import Allow, Undo
from wildbond_protocol.facts import Facts
from wildbond_protocol.questions import Question

CardState = Literal["open", "done", "refused", "failed"]


class RunResult(NamedTuple):
    """`bug` is an exception that no rule should have raised. `refusal` is the key of the reason for one."""

    state: CardState
    card: Card | None
    ruling: Ruling
    waiting: Waiting | None = None
    bug: Exception | None = None
    refusal: str = ""


def run(record: RulingRecord, surroundings: Surroundings | None, audit: Audit | None = None) -> RunResult:
    """With no surroundings it ends where its recorded steps do."""
    facts = record.facts or Facts()
    ruling = Ruling(record.id, record.options, facts, record.steps, surroundings, undo.take_back, audit)
    draft = ruling.card
    state: CardState = "done"
    waiting, bug, refused = None, None, ""
    try:
        rule_on(ruling, record.event)
    except Waiting as wait:
        if surroundings and not audit:
            state, waiting = "open", wait
        elif draft.title:
            draft.say("halted")
            draft.buttons = []
    except Refused as refusal:
        state, refused = "refused", refusal.reason.key
        draft.begin("refused")
        draft.lines.insert(0, refusal.reason)
        draft.buttons = [Button(line("button.allow"), Allow(record.id))] if refusal.waivable else []
    except Cancelled:
        draft.private, draft.final = True, True
        draft.lines, draft.buttons, draft.more = [gm_line("undo.cancelled")], [], []
    except Stopped as stop:
        state = "failed"
        draft.begin("table")
        draft.say(f"failed.{stop.failure.reason}")
        # The detail of any other failure is a UUID or a data path, which is for the log.
        if stop.failure.reason == "error" and stop.failure.detail:
            draft.tell_gm("failed.detail", detail=stop.failure.detail)
    except Exception as error:
        state, bug = "failed", error
        draft.begin("table")
        draft.say("failed.bug")
    draft.private = draft.private or any(
        _is_secret(now, draft.actor) for now in (Situation(facts), ruling.now)
    )
    if card := _card(record, draft, state, waiting):
        card = replace(card, look=look_of(card, record, ruling, waiting))
    return RunResult(state, card, ruling, waiting, bug, refused)


def _is_secret(now: Situation, actor: str | None) -> bool:
    """G5: whether a card is about an actor that the players cannot see, or about a creature of the GM."""
    design = now.bound.get(actor or "")
    return isinstance(now.name(actor or ""), Secret) or bool(
        design and kind_of(design).is_secret(now, design)
    )


def _can_be_undone(record: RulingRecord) -> bool:
    """Not if it has let another ruling go on from where it had stopped: that one has its own Undo."""
    done = [step.request for step in record.steps if step.role != "inherited" and not step.not_undoable]
    states = (
        state for request in done if isinstance(request, Restate) for _, state in request.states.values()
    )
    return "queued" not in states and any(isinstance(request, Command | Follow | Restate) for request in done)


def _card(record: RulingRecord, draft: CardDraft, state: CardState, waiting: Waiting | None) -> Card | None:
    asks = waiting is not None and isinstance(waiting.step.request, Question)
    if asks:
        draft.begin("table")
    if draft.title is None or not (draft.lines or asks or record.card):
        return None
    lines, buttons = draft.lines, draft.buttons
    revision = record.options.revision
    if revision or record.options.waived:
        lines = [line(f"override.{revision.order.action}" if revision else "override.allow"), *lines]
    if not draft.final and (_can_be_undone(record) or draft.undoable):
        label = (
            "button.undo-override"
            if revision or isinstance(record.event, Undo | Correction)
            else "button.undo"
        )
        buttons = [Button(line(label), Undo(record.id)), *buttons]
    return Card(
        record.id,
        record.root,
        draft.title,
        state,
        draft.actor,
        draft.private,
        tuple(lines),
        tuple(buttons),
        tuple(draft.more),
    )
