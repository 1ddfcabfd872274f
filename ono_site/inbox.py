"""The frames that one socket has taken in, on their way to its consumer."""

import asyncio
from collections import deque
from collections.abc import Awaitable

from games.sockets.line import Take

# A frame, what is left to do of one, or None once the socket has closed.
Work = str | Awaitable[None] | None


class Inbox:
    """Most frames are dealt with as they arrive, as waking a task costs a twentieth of a move."""

    __slots__ = ("_backlog", "_take", "_tcp", "_waiter")

    _take: Take

    def __init__(self, tcp: asyncio.Transport) -> None:
        self._tcp = tcp
        self._waiter: asyncio.Future[Work] | None = None
        # An empty deque would cost every socket 600 bytes.
        self._backlog: deque[Work] | None = None

    async def listen(self, take: Take) -> None:
        self._take = take
        try:
            while (work := await self._next()) is not None:
                if rest := take(work) if isinstance(work, str) else work:
                    await rest
        finally:
            del self._take  # Or the consumer, and its table, would wait for the garbage collector.

    def take_now(self, text: str) -> None:
        """Deals with a frame here and now, unless an earlier one is not finished."""
        waiter = self._waiter
        if waiter is None or waiter.done():
            self.put(text)
            return
        try:
            if rest := self._take(text):
                self.put(rest)
        except Exception as error:
            self.put(_raise(error))

    def put(self, work: Work) -> None:
        """Leaves it to the listening task. While that is behind, the socket is not read."""
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(work)
        elif self._backlog:
            self._backlog.append(work)
        else:
            self._backlog = deque([work])
            if not self._tcp.is_closing() and work is not None:
                self._tcp.pause_reading()

    async def _next(self) -> Work:
        if self._backlog is None:
            self._waiter = asyncio.get_running_loop().create_future()
            try:
                return await self._waiter
            finally:
                self._waiter = None
        await asyncio.sleep(0)
        work = self._backlog.popleft()
        if not self._backlog:
            self._backlog = None
            if not self._tcp.is_closing():
                self._tcp.resume_reading()
        return work


async def _raise(error: Exception) -> None:
    raise error
