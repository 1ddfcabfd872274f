"""One connection to Redis, on which the commands that are waiting go together.

That spares each of them redis-py's pool and timers, and they share one sync of Redis's disk.
"""

import asyncio
from collections import deque
from typing import Any, NamedTuple

import redis
from redis.asyncio import ConnectionPool


class _Question(NamedTuple):
    packed: bytes
    reply: asyncio.Future[Any]


class Pipeline:
    def __init__(self, pool: ConnectionPool, timeout: float) -> None:
        """Connects as the pool would, but apart from it."""
        self._connection = pool.connection_class(**pool.connection_kwargs)
        self._connection.socket_timeout = None
        self._timeout = timeout
        self._unanswered: deque[_Question] = deque()
        self._sending: asyncio.Task[None] | None = None

    def ask(self, *command: str | bytes | float) -> asyncio.Future[Any]:
        reply = asyncio.get_running_loop().create_future()
        self._unanswered.append(_Question(b"".join(self._connection.pack_command(*command)), reply))
        self._sending = self._sending or asyncio.create_task(self._send_all())
        return reply

    async def close(self) -> None:
        if self._sending:
            await self._sending
        await self._connection.disconnect()

    async def _send_all(self) -> None:
        while self._unanswered:
            try:
                async with asyncio.timeout(self._timeout):
                    try:
                        await self._exchange()
                    except redis.ConnectionError:
                        # One retry replaces a connection that a restart of Redis has left dead.
                        await self._exchange()
            except TimeoutError:
                self._fail_all(redis.TimeoutError(f"No answer in {self._timeout} s."))
            except Exception as error:
                self._fail_all(error)
        self._sending = None

    async def _exchange(self) -> None:
        """redis-py drops the connection if this is cut short, so no late reply can be mistaken."""
        batch = [question.packed for question in self._unanswered]
        await self._connection.send_packed_command(b"".join(batch))
        for _ in batch:
            try:
                self._answer(await self._connection.read_response())
            except redis.ResponseError as error:
                self._answer(error)

    def _answer(self, result: object) -> None:
        reply = self._unanswered.popleft().reply
        if reply.cancelled():
            return
        if isinstance(result, Exception):
            reply.set_exception(result)
        else:
            reply.set_result(result)

    def _fail_all(self, error: Exception) -> None:
        while self._unanswered:
            self._answer(error)
