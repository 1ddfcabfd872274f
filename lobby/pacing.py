"""Long computations on the event loop, done in slices so that no game waits for them."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import TypeVar

from django.utils.translation import gettext_noop

from games.service.gate import OverLimit

T = TypeVar("T")

_SLICE_SECONDS = 0.002


class Lane:
    """Runs one computation at a time, and lets only so many wait."""

    def __init__(self, places: int) -> None:
        self._free_places = places
        self._running = asyncio.Lock()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        if not self._free_places:
            raise OverLimit(
                "busy", gettext_noop("The server is busy with other replays. Try again soon.")
            )
        self._free_places -= 1
        try:
            async with self._running:
                yield
        finally:
            self._free_places += 1


async def paced(items: Iterable[T]) -> AsyncIterator[T]:
    """Rests for as long as it works, so it never takes more than half of the process."""
    since = time.perf_counter()
    for item in items:
        yield item
        if time.perf_counter() - since > _SLICE_SECONDS:
            await asyncio.sleep(_SLICE_SECONDS)
            since = time.perf_counter()
