"""What a scene may hold. Each limit bounds the time and memory that one scene can take."""

from typing import Literal

MAX_SPACES = 1_000_000
MAX_WALL_LENGTH = 750_000
MAX_WALLS_IN_ONE_SPOT = 1_000
MAX_REGION_OUTLINE = 250_000


class BoardError(Exception):
    """A scene that cannot be played on. `args_for_text` holds the `units` or the `limit` at fault."""

    def __init__(self, code: Literal["units", "too-large"], message: str, **args_for_text: str | int):
        super().__init__(message)
        self.code = code
        self.args_for_text = args_for_text


def require_at_most(amount: float, most: int, what: str) -> None:
    if amount > most:
        limit = f"{most:,} {what}"
        raise BoardError("too-large", f"the scene is past the limit of {limit}", limit=limit)
