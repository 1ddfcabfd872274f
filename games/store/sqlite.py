"""The store of a single process. Queries take microseconds, so they run on the event loop."""

import asyncio
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from msgspec.structs import astuple

from games.store import slots
from games.store.base import REMEMBERED_TABLES, WINDOW_SECONDS, Entry, Move
from games.store.database import Database

T = TypeVar("T")

_SCHEMA = f"""
create table if not exists tables (
    code text primary key,
    version integer not null,
    touched real not null,
    -- `touched` as the last sweep saw it. An index on `touched` itself would cost every move a page.
    swept real not null,
    document blob not null
);
create index if not exists tables_by_age on tables (swept);
-- Each table's latest version, and the moves that lead to it from the document's.
create table if not exists heads (
    code text primary key references tables on delete cascade,
    version integer not null,
    slots blob not null
);
create trigger if not exists head_of_new_table after insert on tables begin
    insert into heads values (new.code, new.version, zeroblob({slots.ROW_BYTES}));
end;
create trigger if not exists head_of_new_document after update of version on tables begin
    update heads set version = new.version where code = new.code;
end;
create table if not exists rounds (
    code text not null references tables on delete cascade,
    number integer not null,
    replay_id text not null unique,
    file blob not null,
    primary key (code, number)
);
create table if not exists seats (
    code text not null references tables on delete cascade,
    visitor text not null,
    noted real not null,
    primary key (code, visitor)
) without rowid;
create index if not exists seats_by_visitor on seats (visitor, noted);
create table if not exists filling (size integer primary key, code text not null);
"""
_SAVE = """
update tables set version = ?, touched = ?, document = ?
where code = ? and (select version from heads where code = tables.code) = ?
"""
_APPEND = f"""
update heads set version = version + 1, slots = substr(cast(? || slots as blob), 1, {slots.ROW_BYTES})
where code = ? and version = ?
"""

_SWEEP_BATCH = 25


class SqliteStore:
    shared = False

    def __init__(self, path: Path) -> None:
        self._db = Database(path, _SCHEMA)
        self._queue_lock = asyncio.Lock()
        self._tables: int | None = None
        self._tallies: dict[str, tuple[float, int]] = {}

    async def start(self) -> None:
        self._db.start()

    async def close(self) -> None:
        await self._db.close()

    async def check(self) -> None:
        self._db.check()
        self._db.run("select 1 from tables limit 1")

    async def create(self, code: str, document: bytes, now: float) -> bool:
        insert = "insert or ignore into tables values (?, 0, ?, ?, ?)"
        created = self._db.change(insert, code, now, now, document)
        if self._tables is not None:
            self._tables += created
        return bool(created)

    async def load(self, code: str) -> list[bytes]:
        return slots.read(self._db.run(slots.LOAD.format(schema="main"), code))[1]

    async def write(self, entry: Entry) -> bool:
        if self._db.rewinding:
            await self._db.rewinding.wait()
        return self._write(entry)

    @property
    def write_at_once(self) -> Callable[[Entry], bool] | None:
        return None if self._db.rewinding else self._write

    async def versions(self, codes: Sequence[str]) -> list[int | None]:
        return [
            self._value(int, "select version from heads where code = ?", code) for code in codes
        ]

    async def count_tables(self) -> int:
        if self._tables is None:
            self._tables = self._value(int, "select count(*) from tables") or 0
        return self._tables

    async def sweep(self, untouched_since: float) -> bool:
        oldest = "select code, touched from tables where swept < ? limit ?"
        due = self._db.run(oldest, untouched_since, _SWEEP_BATCH)
        for code, touched in due:
            if touched < untouched_since:
                self._db.run("delete from tables where code = ?", code)
                self._tables = self._tables and self._tables - 1
            else:
                self._db.run("update tables set swept = touched where code = ?", code)
        return len(due) == _SWEEP_BATCH

    async def load_round(self, code: str, number: int) -> bytes | None:
        return self._value(
            bytes, "select file from rounds where code = ? and number = ?", code, number
        )

    async def load_replay(self, replay_id: str) -> bytes | None:
        return self._value(bytes, "select file from rounds where replay_id = ?", replay_id)

    async def note_seat(self, visitor: str, code: str, now: float) -> None:
        note = "insert or replace into seats select code, ?, ? from tables where code = ?"
        self._db.run(note, visitor, now, code)

    async def forget_seat(self, visitor: str, code: str) -> None:
        self._db.run("delete from seats where code = ? and visitor = ?", code, visitor)

    async def noted_seats(self, visitor: str) -> list[str]:
        newest = "select code from seats where visitor = ? order by noted desc limit ?"
        return [code for (code,) in self._db.run(newest, visitor, REMEMBERED_TABLES)]

    def lock_queue(self) -> asyncio.Lock:
        return self._queue_lock

    async def filling(self, size: int) -> str | None:
        return self._value(str, "select code from filling where size = ?", size)

    async def set_filling(self, size: int, code: str) -> None:
        self._db.run("insert or replace into filling values (?, ?)", size, code)

    async def tally(self, key: str, amount: int) -> int:
        now = time.monotonic()
        # Windows are of one length, so the dictionary's order is the order in which they lapse.
        while self._tallies and self._tallies[oldest := next(iter(self._tallies))][0] <= now:
            del self._tallies[oldest]
        until, count = self._tallies.get(key, (now + WINDOW_SECONDS, 0))
        if amount:
            self._tallies[key] = (until, count + amount)
        return count + amount

    async def renew_lease(self, worker: str, seconds: float) -> frozenset[str]:
        return frozenset({worker})

    async def sockets_elsewhere(self, address: str, worker: str, here: int) -> int:
        return 0

    def _write(self, entry: Entry) -> bool:
        db, code, previous = self._db, entry.code, entry.version - 1
        if isinstance(entry, Move):
            return db.change_in_series(_APPEND, slots.SLOT.pack(entry.data), code, previous) == 1
        values = entry.version, entry.now, entry.data, code, previous
        if entry.finished is None:
            return db.change_in_series(_SAVE, *values) == 1
        db.run("begin immediate")
        saved = db.change(_SAVE, *values) == 1
        if saved:
            insert = "insert or replace into rounds values (?, ?, ?, ?)"
            db.run(insert, code, *astuple(entry.finished))
        db.run("commit")
        return saved

    def _value(self, kind: Callable[..., T], query: str, *values: str | int) -> T | None:
        rows = self._db.run(query, *values)
        return kind(rows[0][0]) if rows else None
