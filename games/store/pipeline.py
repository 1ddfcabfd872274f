"""One connection to Redis, on which all the commands that are waiting go together.

That spares each of them redis-py's pool and timers, and they share one sync of Redis's disk.
"""

import asyncio
from typing import Any

import redis
from redis.asyncio import ConnectionPool


class Pipeline:
    def __init__(self, url: str, timeout: float) -> None:
        pool = ConnectionPool.from_url(url, socket_timeout=None)
        self._connection = pool.connection_class(**pool.connection_kwargs)
        self._timeout = timeout
        self._packed: list[bytes] = []
        self._replies: list[asyncio.Future[Any]] = []
        self._sending: asyncio.Task[None] | None = None

    def ask(self, *command: str | bytes | float) -> asyncio.Future[Any]:
        self._packed += self._connection.pack_command(*command)
        self._replies.append(asyncio.get_running_loop().create_future())
        self._sending = self._sending or asyncio.create_task(self._send_all())
        return self._replies[-1]

    async def close(self) -> None:
        if self._sending:
            await self._sending
        await self._connection.disconnect()

    async def _send_all(self) -> None:
        while self._replies:
            packed, replies = b"".join(self._packed), self._replies
            self._packed, self._replies = [], []
            try:
                results = await self._send(packed, len(replies))
            except Exception as error:
                results = [error] * len(replies)
            for reply, result in zip(replies, results, strict=True):
                if reply.cancelled():
                    continue
                if isinstance(result, Exception):
                    reply.set_exception(result)
                else:
                    reply.set_result(result)
        self._sending = None

    async def _send(self, packed: bytes, count: int) -> list[object]:
        try:
            async with asyncio.timeout(self._timeout):
                try:
                    return await self._exchange(packed, count)
                except redis.ConnectionError:
                    # One retry replaces a connection that a restart of Redis has left dead.
                    return await self._exchange(packed, count)
        except TimeoutError:
            raise redis.TimeoutError(f"No answer in {self._timeout} s.") from None

    async def _exchange(self, packed: bytes, count: int) -> list[object]:
        """redis-py drops the connection if this is cut short, so no late reply can be mistaken."""
        await self._connection.send_packed_command(packed)
        results = []
        for _ in range(count):
            try:
                results.append(await self._connection.read_response())
            except redis.ResponseError as error:
                results.append(error)
        return results
