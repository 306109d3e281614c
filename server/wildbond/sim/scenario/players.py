"""The people at a scenario's table: they answer as its `[choices]` say, and hold back as its `hold` says."""

from collections import deque
from collections.abc import Callable

from wildbond.sim.headless.table import Response, question_purpose
from wildbond.sim.scenario.format import Setting
from wildbond.sim.scenario.words import BadScenario, Choice, fold
from wildbond_protocol.answers import Chosen, Declined
from wildbond_protocol.questions import Choose, Question, RollCheck


class Players:
    """`creature_ids` gives each creature's name, in file order, with the UUIDs that may stand for it."""

    def __init__(self, setting: Setting, creature_ids: Callable[[], dict[str, set[str]]]) -> None:
        self.held: set[str] = set(setting.hold)
        self.choices: dict[str, deque[Choice]] = {key: deque(given) for key, given in setting.choices.items()}
        self._creature_ids = creature_ids

    def respond(self, question: Question) -> Response:
        purpose = question_purpose(question)
        unscripted_quiet = isinstance(question, Choose) and question.quiet and not self.choices.get(purpose)
        return None if purpose in self.held or unscripted_quiet else self.decide(question)

    def decide(self, question: Question, choice: Choice | None = None) -> Response:
        if not isinstance(question, Choose | RollCheck):
            return "roll"
        purpose = question_purpose(question)
        key = "choice"
        if choice is None and self.choices.get(purpose):
            key, choice = f"choices.{purpose}", self.choices[purpose].popleft()
        if isinstance(question, Choose):
            return Chosen(self._option(question, choice, key))
        if choice is False:
            return Declined()
        if choice is None or choice is True:
            return "roll"
        for ability in question.abilities:
            if ability == choice:
                return ability
        raise BadScenario(key, f"expected true, false or one of {', '.join(question.abilities)}")

    def _option(self, question: Choose, choice: Choice | None, key: str) -> str:
        offered = [option.id for option in question.options]
        if isinstance(choice, bool):
            return offered[0 if choice else -1]
        creatures = {
            fold(name): option
            for name, ids in self._creature_ids().items()
            for option in offered
            if option in ids
        }
        if choice is None:
            return next(iter(creatures.values()), offered[0]) if question.purpose == "target" else offered[0]
        words = creatures | {fold(option): option for option in offered if option not in creatures.values()}
        if fold(str(choice)) not in words:
            raise BadScenario(key, f'"{choice}" is not offered; the options are {", ".join(words)}')
        return words[fold(str(choice))]
