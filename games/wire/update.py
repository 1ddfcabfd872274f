"""One saved change, as a frame for each socket."""

from typing import Any

import msgspec
from msgspec import UNSET, Raw

from games.table.context import Context
from games.table.events import TableEvent
from games.table.model import Table
from games.wire import views
from games.wire.messages import StateMessage

encode = msgspec.json.Encoder().encode


class Update:
    """Builds what all sockets share only once."""

    __slots__ = ("_context", "_events", "_roster", "_watched", "table")

    def __init__(self, table: Table, events: list[TableEvent], context: Context) -> None:
        self.table = table
        self._events = events
        self._context = context
        self._watched = views.watcher_view(table, context.now)
        self._roster: Any = None  # A `Roster`, encoded.

    def frame(self, seat: int | None, ack: str | None, roster_for: str | None) -> bytes:
        """`roster_for` names a visitor whose socket has not seen this revision of the roster."""
        table, view = self.table, self._watched
        if seat is not None:
            view = views.seat_view(table, view, seat)
        if roster_for is None:
            return encode(StateMessage(table.version, self._events, view, ack or UNSET))
        self._roster = self._roster or Raw(encode(views.roster(table, self._context)))
        you = views.you(table, roster_for)
        return encode(
            StateMessage(table.version, self._events, view, ack or UNSET, self._roster, you)
        )
