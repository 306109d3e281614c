"""Runs one case's rule from the top, as far as its recorded steps and the board allow, and draws its card."""

from typing import Literal, NamedTuple

from wildbond.engine.dispatch import rule_on
from wildbond.engine.overrides import undo
from wildbond.engine.record import RulingRecord
from wildbond.runtime.card import CardDraft
from wildbond.runtime.lines import gm_line, line
from wildbond.runtime.ruling import Cancelled, Refused, Ruling, Stopped, Surroundings, Waiting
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
    waiting: Waiting | None = None
    bug: Exception | None = None
    refusal: str = ""


def run(case: RulingRecord, surroundings: Surroundings | None) -> RunResult:
    """With no surroundings the case is halted: it ends where its steps do."""
    ruling = Ruling(case.id, case.terms, case.facts or Facts(), case.steps, surroundings, undo.take_back)
    report = ruling.card
    state: CardState = "done"
    waiting, bug, refused = None, None, ""
    try:
        rule_on(ruling, case.event)
    except Waiting as wait:
        if surroundings:
            state, waiting = "open", wait
        elif report.title:
            report.say("halted")
    except Refused as refusal:
        state, refused = "refused", refusal.reason.key
        report.begin("refused")
        report.lines.insert(0, refusal.reason)
        report.buttons = [Button(line("button.allow"), Allow(case.id))] if refusal.waivable else []
    except Cancelled:
        report.private, report.final = True, True
        report.lines, report.buttons, report.more = [gm_line("undo.cancelled")], [], []
    except Stopped as stop:
        state = "failed"
        report.begin("table")
        report.say(f"failed.{stop.failure.reason}")
        if stop.failure.detail:
            report.tell_gm("failed.detail", detail=stop.failure.detail)
    except Exception as error:
        state, bug = "failed", error
        report.begin("table")
        report.say("failed.bug")
    return RunResult(state, _card(case, report, state, waiting), waiting, bug, refused)


def _has_effects(case: RulingRecord) -> bool:
    return any(
        step.role != "inherited" and not step.lasting and isinstance(step.request, Command | Follow | Restate)
        for step in case.steps
    )


def _card(case: RulingRecord, report: CardDraft, state: CardState, waiting: Waiting | None) -> Card | None:
    asks = waiting is not None and isinstance(waiting.step.request, Question)
    if asks:
        report.begin("table")
    if report.title is None or not (report.lines or asks or case.card):
        return None
    lines, buttons = report.lines, report.buttons
    revision = case.terms.revision
    if revision or case.terms.waived:
        lines = [line(f"override.{revision.order.action}" if revision else "override.allow"), *lines]
    if not report.final and _has_effects(case):
        label = "button.undo-override" if revision or isinstance(case.event, Undo) else "button.undo"
        buttons = [Button(line(label), Undo(case.id)), *buttons]
    return Card(
        case.id,
        case.root,
        report.title,
        state,
        report.actor,
        report.private,
        tuple(lines),
        tuple(buttons),
        tuple(report.more),
    )
