"""When the next cycles are due at a chosen speed.

Frames are timed by `perf_counter`: on Windows before Python 3.13, `monotonic` ticks once a frame.
"""

import math
import time

FULL_SPEED = 0.0
EVERY_CYCLE_SHOWN = 60.0  # Up to this speed, each cycle gets a report of its own.
FRAME = 1 / 64  # A little faster than the screen, so that no refresh goes without news.


class Pace:
    def __init__(self) -> None:
        self.speed = FULL_SPEED
        self._due = 0.0

    @property
    def shows_every_cycle(self) -> bool:
        return 0 < self.speed <= EVERY_CYCLE_SHOWN

    def restart(self) -> None:
        self._due = time.perf_counter()

    def seconds_to_wait(self) -> float:
        return max(0.0, self._due - time.perf_counter())

    def take_cycles(self, speed: float | None = None) -> int:
        """The cycles to do now. Time that was lost is not made up for in a rush."""
        speed = self.speed if speed is None else speed
        if speed == FULL_SPEED:
            return 2**60
        cycles = max(1, math.floor(speed * FRAME))
        self._due = max(self._due, time.perf_counter() - FRAME) + cycles / speed
        return cycles
