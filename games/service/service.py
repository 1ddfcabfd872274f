"""The tables as this process serves them: finding and making them, and the work in the background."""

import asyncio
import logging
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from random import SystemRandom
from typing import TYPE_CHECKING, Final
from weakref import WeakValueDictionary

from games.codes import new_code, read_code
from games.delays import Delays
from games.engine.errors import Refused
from games.limits import Limits
from games.service.gate import Gate
from games.service.relay import Note, Relay, Saved
from games.service.room import NoSuchTable, Room
from games.store.base import Store, Unavailable
from games.table import document
from games.table.context import Context
from games.table.model import Table
from games.visitor import Visitor

if TYPE_CHECKING:
    from channels.layers import BaseChannelLayer

log = logging.getLogger(__name__)

HEARTBEATS_IN_A_LEASE: Final = 4

_SWEEP_SECONDS = 600
_BETWEEN_BATCHES_SECONDS = 0.05
_DAY_SECONDS = 86_400
_ROOMS_AT_A_TIME = 200
_system_random = SystemRandom()


class Service:
    def __init__(
        self,
        store: Store,
        layer: "BaseChannelLayer | None",
        limits: Limits,
        delays: Delays,
        *,
        sips_allowed: bool,
    ) -> None:
        self.store = store
        self.limits = limits
        self.delays = delays
        self.sips_allowed = sips_allowed
        self._relay = Relay(layer)
        self.gate = Gate(store, limits, self._relay.worker)
        # A room lasts for as long as a socket or a request holds it, so an idle table costs nothing.
        self._rooms: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._unsettled: set[Room] = set()
        self._live_workers: frozenset[str] = frozenset()
        self._tasks: list[asyncio.Task[None]] = []

    def start(self) -> None:
        """Starts the background work, once. Daphne has no start-up event, so first use does it."""
        if not self._tasks:
            work = (
                self._beat_for_ever(),
                self._sweep_for_ever(),
                self._relay.send_for_ever(),
                self._relay.receive_for_ever(self._deliver),
            )
            self._tasks = [asyncio.create_task(each) for each in work]

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        with suppress(Unavailable):
            await self.store.renew_lease(self._relay.worker, 0)
        await self.store.close()

    def context(self) -> Context:
        worker, now = self._relay.worker, time.time()
        return Context(self.delays, self.limits, self.sips_allowed, _system_random, worker, now)

    def room(self, code: str) -> Room:
        room = self._rooms.get(code)
        if room is None:
            room = self._rooms[code] = Room(code, self.store, self._relay, self.context())
        return room

    def open_rooms(self) -> list[Room]:
        return [room for room in self._rooms.values() if room.guests]

    def keep_until_settled(self, room: Room) -> None:
        """Holds on to a room whose last guest could not be recorded as gone."""
        if room.needs_tending:
            self._unsettled.add(room)

    async def create(self, build: Callable[[str, Context], Table]) -> str:
        await self.gate.check_capacity()
        while True:
            context = self.context()
            table = build(new_code(), context)
            if await self.store.create(table.code, document.dump(table), context.now):
                return table.code

    async def find(self, typed: str, visitor: Visitor) -> Room:
        """The room for a code as someone gave it. Guessing is limited, but never for a member."""
        code = read_code(typed)
        try:
            if code is None:
                raise NoSuchTable
            room = self.room(code)
            is_member = await room.read(lambda table, _: visitor.id in table.members())
        except NoSuchTable:
            await self.gate.count_lookup(visitor.address, found=False)
            raise
        if not is_member:
            await self.gate.count_lookup(visitor.address, found=True)
        return room

    async def lost_among(self, workers: Collection[str]) -> list[str]:
        """The workers that have died. One that is unknown may only be new, so the store is asked."""
        if not self._live_workers.issuperset([*workers, self._relay.worker]):
            await self._renew_lease()
        return [worker for worker in workers if worker not in self._live_workers]

    async def _renew_lease(self) -> None:
        seconds = self.delays.heartbeat * HEARTBEATS_IN_A_LEASE
        self._live_workers = await self.store.renew_lease(self._relay.worker, seconds)

    async def _deliver(self, note: Note) -> None:
        room = self._rooms.get(note.code)
        if room and isinstance(note, Saved):
            with suppress(Refused):  # The next heartbeat meets the same trouble, and deals with it.
                await room.adopt(note)
        elif room and not isinstance(note, Saved):
            room.hear(note.payload)

    async def _beat_for_ever(self) -> None:
        started = False
        while True:
            try:
                if not started:
                    await self.store.start()
                    started = True
                await self._renew_lease()
                await self._tend_rooms()
            except Unavailable:
                for room in self.open_rooms():
                    room.needs_tending = True
            await asyncio.sleep(self.delays.heartbeat)

    async def _tend_rooms(self) -> None:
        self._unsettled = {room for room in self._unsettled if room.needs_tending}
        shared = self.store.shared
        rooms = [
            room for room in self._rooms.values() if room.needs_tending or (shared and room.guests)
        ]
        for start in range(0, len(rooms), _ROOMS_AT_A_TIME):
            some = rooms[start : start + _ROOMS_AT_A_TIME]
            versions = await self.store.versions([room.code for room in some])
            for room, version in zip(some, versions, strict=True):
                await room.tend(version, await self.lost_among(room.workers))
            await asyncio.sleep(0)

    async def _sweep_for_ever(self) -> None:
        while True:
            more = False
            with suppress(Unavailable):
                more = await self.store.sweep(time.time() - self.limits.idle_days * _DAY_SECONDS)
            await asyncio.sleep(_BETWEEN_BATCHES_SECONDS if more else _SWEEP_SECONDS)
