"""A store that keeps nothing past the process."""

from collections.abc import Sequence

from wildbond.engine.record import RulingRecord
from wildbond_protocol.messages import SceneChanged, SceneSent


class MemoryStore:
    def __init__(self) -> None:
        self.cases: dict[str, RulingRecord] = {}
        self.scene_log: dict[int, SceneSent | SceneChanged] = {}
        self._last_write: str | None = None
        self._ticks = 0

    def save(self, case: RulingRecord) -> None:
        self.cases[case.id] = case

    def has(self, case_id: str) -> bool:
        return case_id in self.cases

    def load(self, case_id: str) -> RulingRecord | None:
        return self.cases.get(case_id)

    def unfinished(self) -> list[RulingRecord]:
        return [case for case in self.cases.values() if not case.shown]

    def caused_by(self, step_ids: Sequence[str]) -> list[RulingRecord]:
        return [case for case in self.cases.values() if case.cause in step_ids]

    def marked(self, mark: str) -> list[RulingRecord]:
        return [case for case in self.cases.values() if mark in case.marks]

    def last_write(self) -> str | None:
        return self._last_write

    def set_last_write(self, request_id: str) -> None:
        self._last_write = request_id

    def tick(self) -> int:
        self._ticks += 1
        return self._ticks

    def begin_history(self) -> None:
        self.cases = {}

    def log_scene(self, message: SceneSent | SceneChanged) -> int:
        self.scene_log[len(self.scene_log) + 1] = message
        return len(self.scene_log)
