"""The table socket, `/ws/tables/CODE/`."""

import time
from collections.abc import Awaitable
from functools import partial

import msgspec

from games import metrics
from games.engine.errors import Refused, gettext_noop
from games.service import hard_player
from games.service.gate import OverLimit
from games.service.room import Change
from games.sockets.guarded import GuardedConsumer
from games.table import changes, computers
from games.table.commands import Act, AddBot, ClaimSeat, Command, Sit
from games.table.context import Context
from games.table.model import Table
from games.wire.messages import HintMessage, PongMessage
from games.wire.requests import Hint, Ping, Request
from games.wire.update import Update, encode


class TableConsumer(GuardedConsumer[Request]):
    decoder = msgspec.json.Decoder(Request)

    _seat: int | None = None
    _revision = -1

    def admit(self, table: Table, context: Context) -> None:
        visitor, limits, members = self.visitor.id, context.limits, table.members()
        changes.check_welcome(table, visitor)
        here = [guest.attendee for guest in self.room.guests if guest.attendee is not None]
        if visitor in members:
            self.check_tabs(here.count(visitor))
        elif sum(attendee not in members for attendee in here) >= limits.watchers:
            raise OverLimit(
                "too_many_watchers",
                gettext_noop("A table can have at most %(most)d watchers."),
                most=limits.watchers,
            )
        self.attendee = visitor

    def handle(self, request: Request) -> Awaitable[None] | None:
        if isinstance(request, Act):
            move = partial(changes.obey, self.visitor.id, request)
            if not self.room.change_at_once(move, self, request):
                return self._move_in_turn(move, request)
            self._count_move()
        elif isinstance(request, Ping):
            self.expect_pings()
            self.line.write(encode(PongMessage(self.room.version)))
        else:
            return self._answer(request)
        return None

    def show(self, update: Update, ack: str | None) -> None:
        table = update.table
        if table.revision == self._revision:
            self.line.write(update.frame(self._seat, ack, None))
            return
        visitor = self.visitor.id
        try:
            changes.check_welcome(table, visitor)
        except Refused as refusal:
            self.turn_away(refusal)
            return
        self._revision, self._seat = table.revision, table.seat_of(visitor)
        self.line.write(update.frame(self._seat, ack, visitor))

    async def _move_in_turn(self, move: Change, request: Act) -> None:
        await self.room.change(move, self, request)
        self._count_move()

    def _count_move(self) -> None:
        metrics.moves.observe(time.monotonic() - self.throttle.heard_at)

    async def _answer(self, request: Hint | Command) -> None:
        visitor = self.visitor.id
        if not visitor:
            raise Refused(
                "no_cookie", gettext_noop("To play, allow this site's cookie and reload.")
            )
        if isinstance(request, Hint):
            await hard_player.load()
            self.line.write(encode(await self.room.read(partial(_hint, visitor, request))))
            return
        if isinstance(request, AddBot) and request.level == "hard":
            await hard_player.load()
        await self.room.change(partial(changes.obey, visitor, request), self, request)
        if isinstance(request, Sit | ClaimSeat):
            await self.service.store.note_seat(visitor, self.room.code, time.time())


def _hint(visitor: str, request: Hint, table: Table, context: Context) -> HintMessage:
    return HintMessage(request.id, table.turn, computers.hint(table, visitor, context))
