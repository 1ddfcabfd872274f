"""One table in one process: its cached document, the guests connected here, and its alarm.

No process owns a table. A stale cache fails the compare on saving, and is loaded again.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Collection
from functools import partial
from typing import Protocol, TypeVar

from games.engine.errors import Refused, gettext_noop
from games.service import entries, hard_player
from games.service.alarm import Alarm
from games.service.relay import Passed, Relay, Saved
from games.store.base import Entry, Move, Store, Unavailable
from games.table import changes, document, presence
from games.table.changes import Events
from games.table.commands import Act, Command
from games.table.context import Context
from games.table.deadlines import next_deadline, only_puts_off_deadlines
from games.table.model import Table
from games.wire.update import Update

log = logging.getLogger(__name__)

T = TypeVar("T")
Change = Callable[[Table, Context], Events | None]

# With sockets on several processes, the last to save goes first and the others stand by.
_STAND_BY_SECONDS = 0.3
_MAX_CONFLICTS = 50


class Guest(Protocol):
    """A socket at a table. No method may block or raise."""

    @property
    def attendee(self) -> str | None:
        """The visitor who counts as present while this guest is here."""

    def show(self, update: Update, ack: str | None) -> None: ...

    def hear(self, payload: bytes) -> None: ...

    def turn_away(self, refusal: Refused) -> None: ...


class NoSuchTable(Refused):
    def __init__(self) -> None:
        super().__init__("no_table", gettext_noop("There is no table with this code."))


class Room:
    def __init__(self, code: str, store: Store, relay: Relay, context: Context) -> None:
        self.code = code
        self.guests: list[Guest] = []
        self.version = -1
        self.workers: Collection[str] = ()
        """The processes with a socket at this table."""
        self.needs_tending = False
        """The store has failed this table, whose clocks must restart once it is back."""
        self._store = store
        self._relay = relay
        self._context = context
        self._table: Table | None = None
        self._revision = -1
        self._lock = asyncio.Lock()
        self._alarm = Alarm()

    async def change(
        self, change: Change, sender: Guest | None = None, command: Command | None = None
    ) -> None:
        """Applies a change, saves it, and then shows it."""
        async with self._lock:
            try:
                if self.needs_tending:
                    await self._commit(partial(changes.attend, after_outage=True), None, None)
                    self.needs_tending = False
                await self._commit(change, sender, command)
            except Unavailable:
                self.needs_tending = True
                raise

    def change_at_once(self, change: Change, sender: Guest, command: Command) -> bool:
        """`change`, if there is nothing to wait for. False if the change is still to be made."""
        table, write = self._table, self._store.write_at_once
        if table is None or write is None or self.needs_tending or self._lock.locked():
            return False
        applied = self._apply(table, change, sender, command)
        if applied is None:
            return True
        entry, events = applied
        try:
            if not write(entry):
                return False
        except Unavailable:
            self.needs_tending = True
            raise
        self._show(table, events, sender, command.id)
        if not (isinstance(entry, Move) and only_puts_off_deadlines(table)):
            self._set_alarm(table)
        return True

    async def read(self, look: Callable[[Table, Context], T]) -> T:
        """Looks at the table as it is saved."""
        async with self._lock:
            await self._refresh()
            table = self._table or await self._load()
            self._context.now = time.time()
            return look(table, self._context)

    async def enter(self, guest: Guest, lost_workers: Collection[str]) -> None:
        """Adds a guest, who is then shown the table."""
        self.guests.append(guest)
        self._count_attendees()
        arriving = guest.attendee or ""
        try:
            await self.change(
                partial(changes.attend, arriving=arriving, lost_workers=lost_workers), guest
            )
        except Unavailable:
            # A table that can be read but not saved is still worth seeing.
            await self.read(lambda table, context: guest.show(Update(table, [], context), None))

    async def exit(self, guest: Guest, *, record: bool = True) -> None:
        self.guests.remove(guest)
        self._count_attendees()
        if not self.guests:
            self._alarm.cancel()
        if record:
            await self._try(self.change(changes.attend))

    async def tend(self, saved_version: int | None, lost_workers: Collection[str]) -> None:
        """Repairs what a lost note, a dead process or an outage has left behind."""
        if saved_version != self.version:
            await self._try(self.read(lambda _table, _context: None))
        table = self._table
        unreported = table is not None and not presence.is_reported(table, self._context)
        if self.needs_tending or lost_workers or unreported:
            await self._try(self.change(partial(changes.attend, lost_workers=lost_workers)))

    def pass_on(self, payload: bytes) -> None:
        """Gives a payload to every guest of the table, on every process."""
        self._relay.send(self.workers, Passed(self.code, payload))
        self.hear(payload)

    def hear(self, payload: bytes) -> None:
        for guest in self.guests:
            guest.hear(payload)

    async def adopt(self, saved: Saved) -> None:
        """Shows what another process has saved."""
        async with self._lock:
            table, self._context.now = self._table, time.time()
            if saved.version <= self.version:
                return
            if not saved.is_move:
                table = document.load(saved.data)
                await hard_player.load_if_seated(table)
            elif table and saved.version == table.version + 1:
                document.repeat(table, saved.data)
            else:
                self._table = None
                await self._load()
                return
            self._show(table, saved.events)
            self._set_alarm(table, _STAND_BY_SECONDS)

    async def _commit(self, change: Change, sender: Guest | None, command: Command | None) -> None:
        for _ in range(_MAX_CONFLICTS):
            table = self._table or await self._load()
            # A computer player may need all of a very long round, which other tables must not wait for.
            while table.live_round and self._context.onlooker.gain_on(table.live_round):  # noqa: ASYNC110
                await asyncio.sleep(0)
            workers = self.workers
            try:
                applied = self._apply(table, change, sender, command)
            except Refused:
                if await self._refresh():
                    continue
                raise
            if applied is None:
                return
            entry, events = applied
            if await self._store.write(entry):
                self._show(table, events, sender, command.id if command else None)
                self._set_alarm(table)
                if self._store.shared:
                    is_move = isinstance(entry, Move)
                    note = Saved(self.code, entry.version, entry.data, is_move, events)
                    self._relay.send({*workers, *table.connections}, note)
                return
        raise Unavailable

    def _apply(
        self, table: Table, change: Change, sender: Guest | None, command: Command | None
    ) -> tuple[Entry, Events] | None:
        """Returns what is to be saved and told. A change that changes nothing is answered here."""
        context, revision, turn = self._context, table.revision, table.turn
        context.now = now = time.time()
        # From here until it is saved, the cached table is ahead of the store.
        self._table = None
        try:
            events = change(table, context)
        except Refused:
            self._table = table
            raise
        if events is None:
            self._table = table
            if sender:
                sender.show(Update(table, [], context), command.id if command else None)
            return None
        table.version += 1
        mover = sender.attendee if sender else None
        if isinstance(command, Act) and mover:
            move = document.dump_move(table, revision, mover, command, now)
            if move:
                return Move(self.code, table.version, move), events
        return entries.snapshot(table, turn, now), events

    async def _load(self) -> Table:
        saved = await self._store.load(self.code)
        if not saved:
            raise NoSuchTable
        table = document.load(*saved)
        await hard_player.load_if_seated(table)
        self._table = table
        self._context.now = time.time()
        if table.version != self.version:
            self._show(table, [])
            self._set_alarm(table, _STAND_BY_SECONDS)
        return table

    async def _refresh(self) -> bool:
        """Drops the cache if another process has saved since."""
        if self._table is None or not self._store.shared:
            return False
        if await self._store.versions([self.code]) == [self.version]:
            return False
        self._table = None
        return True

    def _show(
        self, table: Table, events: Events, sender: Guest | None = None, ack: str | None = None
    ) -> None:
        self._table, self.version = table, table.version
        if table.revision != self._revision:
            self._revision, self.workers = table.revision, tuple(table.connections)
        if not self.guests:
            return
        update = Update(table, events, self._context)
        for guest in self.guests:
            guest.show(update, ack if guest is sender else None)

    def _count_attendees(self) -> None:
        attendees = {guest.attendee for guest in self.guests if guest.attendee}
        self._context.connected = attendees if self.guests else None

    def _set_alarm(self, table: Table, later: float = 0) -> None:
        if self.guests and (deadline := next_deadline(table, self._context.delays)):
            self._alarm.ring_by(deadline[0] + later, self._wake)

    async def _wake(self) -> None:
        if await self._try(self.change(changes.expire)) and self._table:
            self._set_alarm(self._table)

    async def _try(self, work: Awaitable[None]) -> bool:
        """Does what nobody waits for. After an outage, tending takes it up again."""
        try:
            await work
        except Unavailable:
            return False
        except Refused as refusal:
            self.needs_tending = False
            for guest in self.guests:
                guest.turn_away(refusal)
            return False
        except Exception:
            log.exception("A table could not be changed.")
            return False
        return True
