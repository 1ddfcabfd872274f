"""The limits that count by address, across every process."""

from collections import Counter
from contextlib import suppress

from games.engine.errors import Refused, gettext_noop
from games.limits import Limits
from games.store.base import Store, Unavailable


class OverLimit(Refused):
    pass


class Gate:
    def __init__(self, store: Store, limits: Limits, worker: str) -> None:
        self._store = store
        self._limits = limits
        self._worker = worker
        self._sockets: Counter[str] = Counter()

    async def count_table(self, address: str) -> None:
        most = self._limits.tables_per_minute
        if await self._store.tally(f"tables:{address}", 1) > most:
            raise OverLimit(
                "too_many_tables",
                gettext_noop("One address can make at most %(most)d tables a minute."),
                most=most,
            )

    async def count_quick_match(self, address: str) -> None:
        most = self._limits.quick_matches_per_minute
        if await self._store.tally(f"quick:{address}", 1) > most:
            raise OverLimit(
                "too_many_matches",
                gettext_noop("One address can ask for at most %(most)d quick matches a minute."),
                most=most,
            )

    async def check_capacity(self) -> None:
        if await self._store.count_tables() >= self._limits.tables:
            raise OverLimit(
                "server_full",
                gettext_noop("This server holds its limit of %(most)d tables."),
                most=self._limits.tables,
            )

    async def count_lookup(self, address: str, *, found: bool) -> None:
        """Past the limit a right guess is refused like a wrong one, or guessing would still work."""
        most = self._limits.unknown_codes_per_minute
        unknown = await self._store.tally(f"codes:{address}", 0 if found else 1)
        if unknown + found > most:
            raise OverLimit(
                "too_many_codes",
                gettext_noop("One address can try at most %(most)d unknown codes a minute."),
                most=most,
            )

    async def open_socket(self, address: str) -> None:
        """Every call, refused or not, is followed by `close_socket`."""
        self._sockets[address] += 1
        here, most = self._sockets[address], self._limits.sockets_per_address
        if here + await self._store.sockets_elsewhere(address, self._worker, here) > most:
            raise OverLimit(
                "too_many_sockets",
                gettext_noop("One address can hold at most %(most)d connections."),
                most=most,
            )

    async def close_socket(self, address: str) -> None:
        self._sockets[address] -= 1
        here = self._sockets[address]
        if not here:
            del self._sockets[address]
        with suppress(Unavailable):
            await self._store.sockets_elsewhere(address, self._worker, here)
