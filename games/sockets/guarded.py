"""What every socket at a table goes through: admission, limits, errors and the watch for silence."""

import asyncio
import logging
import time
from collections.abc import Awaitable
from typing import Any, ClassVar, Generic, TypeVar

import msgspec
from channels.consumer import AsyncConsumer
from django.utils import translation

from games.engine.errors import Refused, Unreadable, gettext_noop
from games.refusals import report
from games.service.current import current_service
from games.service.gate import OverLimit
from games.service.room import Room
from games.sockets.line import EXTENSION, TRY_AGAIN, TURNED_AWAY, Line, QueuedLine
from games.sockets.throttle import Throttle
from games.table.context import Context
from games.table.model import Table
from games.visitor import Visitor
from games.wire import reading
from games.wire.messages import ErrorMessage
from games.wire.update import Update, encode

log = logging.getLogger(__name__)

RequestT = TypeVar("RequestT")

_FINAL_REFUSALS = frozenset(
    {"no_table", "removed", "damaged", "not_seated", "voice_off", "replaced"}
)


class GuardedConsumer(AsyncConsumer, Generic[RequestT]):
    """Handles each frame in place: Channels' own dispatch costs a thread hop."""

    decoder: ClassVar[msgspec.json.Decoder[Any]]
    attendee: str | None = None

    line: Line
    room: Room
    visitor: Visitor

    def admit(self, table: Table, context: Context) -> None:
        """Raises `Refused` if this visitor may not connect."""

    def handle(self, request: RequestT) -> Awaitable[None] | None:
        """Does what it can without waiting, and returns what is left to do."""
        raise NotImplementedError

    async def left(self) -> None:
        """Called once the socket has closed, if it had been admitted."""

    def show(self, update: Update, ack: str | None) -> None:
        raise NotImplementedError

    def hear(self, payload: bytes) -> None:
        """Takes what a guest of this table has passed on."""

    def turn_away(self, refusal: Refused) -> None:
        self.refuse(refusal, None)
        self.line.close(TURNED_AWAY if refusal.code in _FINAL_REFUSALS else TRY_AGAIN)

    def refuse(self, refusal: Refused, request_id: object) -> None:
        with translation.override(self.visitor.language):
            message = report(refusal)
        self.line.write(encode(ErrorMessage(request_id, refusal.code, message)))

    def check_tabs(self, already_open: int) -> None:
        most = self.service.limits.sockets_per_player
        if already_open >= most:
            raise OverLimit(
                "too_many_tabs",
                gettext_noop("One player can have this table open at most %(most)d times."),
                most=most,
            )

    def expect_pings(self) -> None:
        """From now on, silence means that the connection is dead."""
        if self._silence_watch is None:
            self._check_silence()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:  # noqa: ANN401
        self.service = current_service()
        self.visitor = scope["visitor"]
        self.throttle = Throttle(self.service.limits, time.monotonic())
        self._silence_watch: asyncio.TimerHandle | None = None
        await receive()
        await send({"type": "websocket.accept"})
        direct = (scope.get("extensions") or {}).get(EXTENSION)
        self.line = direct or QueuedLine(receive, send, self.service.limits.unread_bytes)
        try:
            await self.service.gate.open_socket(self.visitor.address)
            self.room = await self.service.find(scope["url_route"]["kwargs"]["code"], self.visitor)
            await self.room.read(self.admit)
            await self._stay()
        except Refused as refusal:
            self.turn_away(refusal)
        finally:
            if self._silence_watch:
                self._silence_watch.cancel()
            await self.service.gate.close_socket(self.visitor.address)
        await self.line.drain()

    async def _stay(self) -> None:
        lost_workers = await self.service.lost_among(self.room.workers)
        try:
            await self.room.enter(self, lost_workers)
            await self.line.listen(self._take)
        finally:
            # When the whole process stops, its lease ends every presence at once.
            await self.room.exit(self, record=not self.line.server_is_stopping)
            self.service.keep_until_settled(self.room)
            await self.left()

    def _take(self, text: str) -> Awaitable[None] | None:
        try:
            self.throttle.admit(text, time.monotonic())
            if not text:
                raise Unreadable(gettext_noop("A command must be JSON in a text frame."))
            rest = self.handle(reading.read(self.decoder, text))
        except Exception as error:
            self._answer_failure(error, text)
            return None
        return self._finish(rest, text) if rest else None

    async def _finish(self, rest: Awaitable[None], text: str) -> None:
        try:
            await rest
        except Exception as error:
            self._answer_failure(error, text)

    def _answer_failure(self, error: Exception, text: str) -> None:
        if not isinstance(error, Refused):
            log.error("A command failed.", exc_info=error)
            failure = gettext_noop("The server could not do that. Nothing was changed.")
            error = Refused("server_error", failure)
        self.refuse(error, reading.id_in(text))
        if self.throttle.has_given_up:
            raise error

    def _check_silence(self) -> None:
        left = self.throttle.heard_at + self.service.delays.silence - time.monotonic()
        if left <= 0:
            self.line.close(TRY_AGAIN)
        else:
            self._silence_watch = asyncio.get_running_loop().call_later(left, self._check_silence)
