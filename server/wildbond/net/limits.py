"""What the server allows its connections. The protocol's structs bound everything inside a frame."""

import time
from dataclasses import dataclass

MIB = 1024**2


@dataclass(frozen=True)
class Limits:
    frame_bytes: int = 16 * MIB
    unpaired_frame_bytes: int = MIB
    frames_per_second: float = 5_000
    paired_connections: int = 500
    unpaired_connections: int = 64
    tabs_per_world: int = 16
    worlds: int = 200
    idle_world_seconds: float = 300
    hello_seconds: float = 10
    ping_seconds: float = 5
    pong_seconds: float = 15
    first_penalty_seconds: float = 0.25
    longest_penalty_seconds: float = 5


class RateLimit:
    """A connection may send a second's worth of frames at once. Beyond that they wait; none is dropped."""

    def __init__(self, per_second: float) -> None:
        self._interval = 1 / per_second
        self._due = 0.0

    def delay(self) -> float:
        now = time.monotonic()
        self._due = max(self._due, now - 1) + self._interval
        return max(0, self._due - now)


class Penalty:
    """How long a wrong code waits for its answer: twice as long each time, until a quiet minute passes."""

    QUIET_SECONDS = 60

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._seconds = 0.0
        self._until = 0.0

    @property
    def is_running(self) -> bool:
        return time.monotonic() < self._until

    def next_delay(self) -> float:
        doubled = 2 * self._seconds if self.is_running else self._limits.first_penalty_seconds
        self._seconds = min(doubled, self._limits.longest_penalty_seconds)
        self._until = time.monotonic() + self.QUIET_SECONDS
        return self._seconds
