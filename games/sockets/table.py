"""The table socket, `/ws/tables/CODE/`."""

import time
from functools import partial

import msgspec

from games import metrics
from games.engine.errors import Refused, gettext_noop
from games.service import hard_player
from games.service.gate import OverLimit
from games.sockets.guarded import GuardedConsumer
from games.table import changes, computers
from games.table.commands import Act, AddBot, ClaimSeat, Sit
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

    async def handle(self, request: Request) -> None:
        visitor = self.visitor.id
        if isinstance(request, Act):
            await self.room.change(partial(changes.obey, visitor, request), self, request)
            metrics.moves.observe(time.monotonic() - self.throttle.heard_at)
        elif isinstance(request, Ping):
            self.expect_pings()
            self.line.write(encode(PongMessage(self.room.version)))
        elif not visitor:
            raise Refused(
                "no_cookie", gettext_noop("To play, allow this site's cookie and reload.")
            )
        elif isinstance(request, Hint):
            await hard_player.load()
            self.line.write(encode(await self.room.read(partial(_hint, visitor, request))))
        else:
            if isinstance(request, AddBot) and request.level == "hard":
                await hard_player.load()
            await self.room.change(partial(changes.obey, visitor, request), self, request)
            if isinstance(request, Sit | ClaimSeat):
                await self.service.store.note_seat(visitor, self.room.code, time.time())

    def show(self, update: Update, ack: str | None) -> None:
        table, visitor = update.table, self.visitor.id
        if table.revision == self._revision:
            self.line.write(update.frame(self._seat, ack, None))
            return
        try:
            changes.check_welcome(table, visitor)
        except Refused as refusal:
            self.turn_away(refusal)
            return
        self._revision, self._seat = table.revision, table.seat_of(visitor)
        self.line.write(update.frame(self._seat, ack, visitor))


def _hint(visitor: str, request: Hint, table: Table, context: Context) -> HintMessage:
    return HintMessage(request.id, table.turn, computers.hint(table, visitor, context))
