"""The boards of the scenes in play."""

from wildbond.board import Board, BoardError
from wildbond.runtime.lines import line
from wildbond_protocol.scene import Scene, SceneChange
from wildbond_protocol.views import Notice


class Boards:
    def __init__(self) -> None:
        self._boards: dict[str, tuple[Board, int]] = {}
        self._unreadable: dict[str, Notice] = {}

    def __len__(self) -> int:
        return len(self._boards) + len(self._unreadable)

    def load(self, scene: Scene, version: int) -> None:
        self.drop(scene.id)
        try:
            self._boards[scene.id] = Board(scene), version
        except BoardError as error:
            self._give_up(scene, error)

    def change(self, change: SceneChange, version: int) -> None:
        if board := self.board(change.scene):
            try:
                board.apply(change)
                self._boards[change.scene] = board, version
            except BoardError as error:
                # A board that missed a change would send a token through a wall.
                self.drop(change.scene)
                self._give_up(board.scene, error)

    def _give_up(self, scene: Scene, error: BoardError) -> None:
        text = line(f"notice.{error.code}", scene=scene.name, **error.args_for_text)
        self._unreadable[scene.id] = Notice(text, scene.id)

    def drop(self, scene: str) -> None:
        self._boards.pop(scene, None)
        self._unreadable.pop(scene, None)

    def board(self, scene: str) -> Board | None:
        found = self._boards.get(scene)
        return found[0] if found else None

    def versioned(self, scene: str) -> tuple[Board, int] | None:
        return self._boards.get(scene)

    def notices(self) -> list[Notice]:
        return list(self._unreadable.values())
