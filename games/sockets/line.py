"""Writing to a socket without waiting, so that one slow reader never holds up a table."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Final, Protocol

# A server that can write at once offers its own line under this key of the scope's `extensions`.
EXTENSION: Final = "ono.line"

Send = Callable[[dict[str, Any]], Awaitable[None]]


class Line(Protocol):
    def write(self, frame: bytes) -> None:
        """Sends UTF-8 as a text frame. A reader that has fallen too far behind is cut off."""

    def close(self, code: int) -> None: ...


class QueuedLine:
    """A line over plain ASGI, for any server."""

    def __init__(self, send: Send, max_unread_bytes: int) -> None:
        self._send = send
        self._max_unread_bytes = max_unread_bytes
        self._unread_bytes = 0
        self._queue: deque[dict[str, Any]] = deque()
        self._sending: asyncio.Task[None] | None = None
        self._closed = False

    def write(self, frame: bytes) -> None:
        text = frame.decode()
        self._unread_bytes += len(text)
        if self._unread_bytes > self._max_unread_bytes:
            self.close(1008)
        self._put({"type": "websocket.send", "text": text})

    def close(self, code: int) -> None:
        self._put({"type": "websocket.close", "code": code if code >= 3000 else 1000})
        self._closed = True

    async def drain(self) -> None:
        if self._sending:
            await self._sending

    def _put(self, message: dict[str, Any]) -> None:
        if not self._closed:
            self._queue.append(message)
            self._sending = self._sending or asyncio.create_task(self._send_all())

    async def _send_all(self) -> None:
        while self._queue:
            message = self._queue.popleft()
            # Each server raises an error of its own for a socket that has just closed.
            with suppress(Exception):
                await self._send(message)
            self._unread_bytes -= len(message.get("text", ""))
        self._sending = None
