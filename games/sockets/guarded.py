"""What every socket at a table goes through: admission, limits, errors and the watch for silence."""

import asyncio
import logging
import re
import time
from collections.abc import Awaitable, Callable
from typing import Any, ClassVar, Final, Generic, TypeVar

import msgspec
from channels.consumer import AsyncConsumer
from django.utils import translation

from games import metrics
from games.engine.errors import Refused, Unreadable, gettext_noop
from games.service.current import current_service
from games.service.gate import OverLimit
from games.service.room import Room
from games.sockets.line import EXTENSION, Line, QueuedLine, Send
from games.table.context import Context
from games.table.model import Table
from games.visitor import Visitor
from games.wire.messages import ErrorMessage
from games.wire.update import Update, encode

log = logging.getLogger(__name__)

RequestT = TypeVar("RequestT")
Receive = Callable[[], Awaitable[dict[str, Any]]]

# A client may come back after TRY_AGAIN, and should not after TURNED_AWAY.
TRY_AGAIN: Final = 4000
TURNED_AWAY: Final = 4400
_FINAL_REFUSALS = frozenset(
    {"no_table", "removed", "damaged", "not_seated", "voice_off", "replaced"}
)
_SERVER_RESTART = 1012
# A client that goes on flooding after this many refusals is not listening to them.
_STRIKES = 2000


class _Identified(msgspec.Struct):
    id: msgspec.Raw = msgspec.Raw(b"null")


_identified = msgspec.json.Decoder(_Identified)
# For a frame that is nested too deeply to be parsed at all.
_PLAIN_ID = re.compile(r'"id"\s{0,9}:\s{0,9}"([^"\\]{1,40})"')


class GuardedConsumer(AsyncConsumer, Generic[RequestT]):
    """Awaits each frame and handles it in place: Channels' own dispatch costs a thread hop."""

    decoder: ClassVar[msgspec.json.Decoder[Any]]
    attendee: str | None = None

    line: Line
    room: Room
    visitor: Visitor

    def admit(self, table: Table, context: Context) -> None:
        """Raises `Refused` if this visitor may not connect."""

    async def handle(self, request: RequestT) -> None:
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
        metrics.refusals[refusal.code] += 1
        with translation.override(self.visitor.language):
            message = translation.gettext(refusal.message) % refusal.values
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
        self._silence_watch: asyncio.TimerHandle | None = None
        self._heard_at = time.monotonic()
        self._allowance = float(self.service.limits.command_burst)
        self._strikes = 0.0
        await receive()
        await send({"type": "websocket.accept"})
        self.line = self._line(scope, send)
        try:
            await self.service.gate.open_socket(self.visitor.address)
            self.room = await self.service.find(scope["url_route"]["kwargs"]["code"], self.visitor)
            await self.room.read(self.admit)
            # In a task of its own, a frame wakes this coroutine alone, not all that routed it here.
            await asyncio.create_task(self._stay(receive))
        except Refused as refusal:
            self.turn_away(refusal)
        finally:
            if self._silence_watch:
                self._silence_watch.cancel()
            await self.service.gate.close_socket(self.visitor.address)
        if isinstance(self.line, QueuedLine):
            await self.line.drain()

    def _line(self, scope: dict[str, Any], send: Send) -> Line:
        direct: Line | None = (scope.get("extensions") or {}).get(EXTENSION)
        return direct or QueuedLine(send, self.service.limits.unread_bytes)

    async def _stay(self, receive: Receive) -> None:
        lost_workers = await self.service.lost_among(self.room.workers)
        message: dict[str, Any] = {}
        try:
            await self.room.enter(self, lost_workers)
            while (message := await receive())["type"] == "websocket.receive":
                text = message.get("text")
                try:
                    await self.handle(self._read(text))
                except Refused as refusal:
                    self.refuse(refusal, _id_in(text))
                    if self._strikes > _STRIKES:
                        raise
                except Exception:
                    log.exception("A command failed.")
                    failure = gettext_noop("The server could not do that. Nothing was changed.")
                    self.refuse(Refused("server_error", failure), _id_in(text))
        finally:
            # When the whole process stops, its lease ends every presence at once.
            await self.room.exit(self, record=message.get("code") != _SERVER_RESTART)
            self.service.keep_until_settled(self.room)
            await self.left()

    def _read(self, text: str | None) -> RequestT:
        limits, now = self.service.limits, time.monotonic()
        earned = (now - self._heard_at) * limits.commands_per_second
        self._heard_at = now
        self._allowance = min(limits.command_burst, self._allowance + earned)
        if self._allowance < 1:
            self._strikes += 1
            raise Refused(
                "too_fast",
                gettext_noop("Too many commands: the limit is %(most)d a second."),
                most=limits.commands_per_second,
            )
        self._allowance -= 1
        if text is None:
            raise Unreadable(gettext_noop("A command must be JSON in a text frame."))
        if len(text) * 4 > limits.frame_bytes and len(text.encode()) > limits.frame_bytes:
            # Each of these costs as much to take in as a great many commands.
            self._strikes += _STRIKES / 20
            raise Refused(
                "too_large",
                gettext_noop("That is too large: the limit is %(most)d bytes."),
                most=limits.frame_bytes,
            )
        try:
            request: RequestT = self.decoder.decode(text)
        except RecursionError:
            raise Unreadable(gettext_noop("The command is nested too deeply.")) from None
        except msgspec.DecodeError as error:
            why = str(error)[:200]
            raise Unreadable(gettext_noop("The command is not valid: %(why)s."), why=why) from None
        return request

    def _check_silence(self) -> None:
        left = self._heard_at + self.service.delays.silence - time.monotonic()
        if left <= 0:
            self.line.close(TRY_AGAIN)
        else:
            self._silence_watch = asyncio.get_running_loop().call_later(left, self._check_silence)


def _id_in(text: str | None) -> object:
    try:
        return _identified.decode(text or "").id
    except msgspec.DecodeError:
        return None
    except RecursionError:
        found = _PLAIN_ID.search(text or "")
        return found[1] if found else None
