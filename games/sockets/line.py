"""A socket as a consumer uses it. Writing never waits, so a slow reader holds up no table."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Final, Protocol

# A server that can write at once offers its own line under this key of the scope's `extensions`.
EXTENSION: Final = "ono.line"

# A client may come back after the first of these close codes, and should not after the second.
TRY_AGAIN: Final = 4000
TURNED_AWAY: Final = 4400

Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]
Take = Callable[[str], Awaitable[None] | None]
"""Deals with a frame, perhaps outside any task. What it returns is awaited before the next one."""


class Line(Protocol):
    server_is_stopping: bool

    def listen(self, take: Take) -> Awaitable[None]:
        """Gives `take` each frame, empty if it was binary, until the socket closes or `take` raises.

        A burst is spread over turns of the loop, so that it keeps no other socket waiting.
        """

    def write(self, frame: bytes) -> None:
        """Sends UTF-8 as a text frame. A reader that has fallen too far behind is cut off."""

    def close(self, code: int) -> None: ...

    async def drain(self) -> None:
        """Returns once what was written is in the server's hands."""


class QueuedLine:
    """A line over plain ASGI, for any server."""

    server_is_stopping = False

    def __init__(self, receive: Receive, send: Send, max_unread_bytes: int) -> None:
        self._receive = receive
        self._send = send
        self._max_unread_bytes = max_unread_bytes
        self._unread_bytes = 0
        self._queue: deque[dict[str, Any]] = deque()
        self._sending: asyncio.Task[None] | None = None
        self._closed = False

    async def listen(self, take: Take) -> None:
        while (message := await self._receive())["type"] == "websocket.receive":
            if rest := take(message.get("text") or ""):
                await rest
            await asyncio.sleep(0)

    def write(self, frame: bytes) -> None:
        text = frame.decode()
        self._unread_bytes += len(text)
        if self._unread_bytes > self._max_unread_bytes:
            self.close(TRY_AGAIN)
        self._put({"type": "websocket.send", "text": text})

    def close(self, code: int) -> None:
        self._put({"type": "websocket.close", "code": code})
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
