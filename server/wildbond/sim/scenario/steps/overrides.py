"""Steps in which the GM overrules Wildbond. Those that change a ruling press the button on its card."""

from collections.abc import Callable
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from wildbond.sim.scenario.stage import Stage
from wildbond.sim.scenario.step import Step
from wildbond.sim.scenario.steps.creatures import in_role
from wildbond.sim.scenario.words import Amount, BadScenario, Total, Who, fold
from wildbond_protocol import events
from wildbond_protocol.cards import Card
from wildbond_protocol.designs import HouseRules, RollMode, SummonDesign, WildDesign
from wildbond_protocol.ledger import Draft, entry_key, key_of

StepNumber = Annotated[int, Meta(ge=1)]


def _intents(card: Card) -> list[events.Intent]:
    return [button.intent for button in (*card.buttons, *card.more)]


def _latest_button(cards: list[Card], wanted: Callable[[events.Intent], bool]) -> events.Intent:
    for card in reversed(cards):
        for intent in filter(wanted, _intents(card)):
            return intent
    raise BadScenario("do", "no card has that button at this point")


def _design_key(stage: Stage, name: str) -> str:
    member = stage.cast.named(name)
    if member.design is None:
        raise BadScenario("who", f"{member.name} has no role")
    return entry_key(member.design)


class SetFerocity(Step, frozen=True):
    who: Who
    value: Amount

    def play(self, stage: Stage) -> None:
        stage.submit(events.OverrideFerocity(in_role(stage, self.who, WildDesign)[1].companion, self.value))


class Calm(Step, frozen=True):
    who: Who

    def play(self, stage: Stage) -> None:
        stage.submit(events.Calm(in_role(stage, self.who, WildDesign)[1].companion))


class Rampage(Step, frozen=True):
    who: Who

    def play(self, stage: Stage) -> None:
        stage.submit(events.ForceRampage(in_role(stage, self.who, WildDesign)[1].companion))


class AddTime(Step, frozen=True):
    who: Who
    amount: Total

    def play(self, stage: Stage) -> None:
        stage.submit(events.AdjustTime(in_role(stage, self.who, SummonDesign)[1].id, self.amount))


class Undo(Step, frozen=True):
    """With no `step`, it passes over the cards of earlier undos, so that each goes further back."""

    step: StepNumber | None = None

    def play(self, stage: Stage) -> None:
        undos = {report.id for report in stage.table.events if isinstance(report.event, events.Undo)}
        cards = [card for card in stage.cards(self.step) if self.step or card.root not in undos]
        roots = [card.root for card in cards if events.Undo(card.id) in _intents(card)]
        if roots:
            stage.submit(events.Undo(roots[-1]))
        elif self.step:
            raise BadScenario("step", "no card of that step has an Undo button at this point")


class Allow(Step, frozen=True):
    step: StepNumber | None = None

    def play(self, stage: Stage) -> None:
        stage.submit(_latest_button(stage.cards(self.step), lambda intent: isinstance(intent, events.Allow)))


class _Revision(Step, frozen=True, kw_only=True):
    """`part` is the step of the ruling, such as `calm`. With none, the first that has the button."""

    action: ClassVar[str]
    part: Who | None = None
    step: StepNumber | None = None

    def play(self, stage: Stage) -> None:
        stage.submit(self.button(stage))

    def button(self, stage: Stage) -> events.Intent:
        def wanted(intent: events.Intent) -> bool:
            is_mine = isinstance(intent, events.Revise) and intent.action == self.action
            return is_mine and self.part in (None, fold(getattr(intent, "step", "")))

        return _latest_button(stage.cards(self.step), wanted)


class Reroll(_Revision, frozen=True):
    action = "reroll"


class Type(_Revision, frozen=True):
    action = "type"
    value: Total

    def play(self, stage: Stage) -> None:
        stage.submit(replace(self.button(stage), value=self.value))


class Pass(_Revision, frozen=True):
    action = "pass"


class Fail(_Revision, frozen=True):
    action = "fail"


class Retarget(_Revision, frozen=True):
    action = "retarget"


class Skip(_Revision, frozen=True):
    action = "skip"


class Mode(Step, frozen=True):
    to: RollMode
    part: Who = "attack"
    step: StepNumber | None = None

    def play(self, stage: Stage) -> None:
        def wanted(intent: events.Intent) -> bool:
            return isinstance(intent, events.Revise) and (intent.step, intent.action) == (self.part, self.to)

        stage.submit(_latest_button(stage.cards(self.step), wanted))


class Pause(Step, frozen=True):
    who: Who | None = None

    def play(self, stage: Stage) -> None:
        design = _design_key(stage, self.who) if self.who else None
        stage.submit(events.Pause(not isinstance(self, Resume), design))


class Resume(Pause, frozen=True):
    pass


class SetRules(Step, frozen=True):
    rules: HouseRules

    def play(self, stage: Stage) -> None:
        stage.submit(events.SetHouseRules(self.rules))


class Approve(Step, frozen=True):
    who: Who

    def play(self, stage: Stage) -> None:
        key = _design_key(stage, self.who)
        draft = stage.documents.ledger.entries.get(key_of(Draft, key))
        stage.submit(events.Approve(key, draft.id if isinstance(draft, Draft) else None))


class Reject(Step, frozen=True):
    who: Who

    def play(self, stage: Stage) -> None:
        stage.submit(events.Reject(_design_key(stage, self.who)))


class Unbind(Step, frozen=True):
    who: Who

    def play(self, stage: Stage) -> None:
        stage.submit(events.Unbind(_design_key(stage, self.who)))
