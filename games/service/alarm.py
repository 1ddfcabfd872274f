"""Wakes a room when something falls due."""

import asyncio
import time
from collections.abc import Callable, Coroutine

# uvloop rounds to milliseconds, and must not ring before the deadline.
_ROUNDING_SECONDS = 0.001

# The loop holds its tasks weakly.
_waking: set[asyncio.Task[None]] = set()


class Alarm:
    """It is only ever brought forward: ringing early now and then costs less than moving it."""

    __slots__ = ("_at", "_timer")

    def __init__(self) -> None:
        self._timer: asyncio.TimerHandle | None = None
        self._at = 0.0

    def ring_by(self, at: float, wake: Callable[[], Coroutine[None, None, None]]) -> None:
        if self._timer is None or at < self._at:
            self.cancel()
            delay = max(0, at - time.time()) + _ROUNDING_SECONDS
            self._timer = asyncio.get_running_loop().call_later(delay, self._ring, wake)
            self._at = at

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _ring(self, wake: Callable[[], Coroutine[None, None, None]]) -> None:
        self._timer = None
        task = asyncio.create_task(wake())
        _waking.add(task)
        task.add_done_callback(_waking.discard)
