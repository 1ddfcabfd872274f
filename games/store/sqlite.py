"""The store of a single process. Queries take microseconds, so they run on the event loop."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from games.store import slots
from games.store.base import REMEMBERED_TABLES, WINDOW_SECONDS, FinishedRound, Unavailable

log = logging.getLogger(__name__)

T = TypeVar("T")

_SCHEMA = f"""
-- Each move writes a whole page to the log, however small the move.
pragma page_size = 1024;
pragma journal_mode = wal;
pragma synchronous = normal;
pragma wal_autocheckpoint = 0;
pragma foreign_keys = on;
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

_CHECKPOINT_SECONDS = 1
_LOG_PAGES_BEFORE_REWIND = 12_000
_SWEEP_BATCH = 25
# Only another program can hold the write lock, and every table would wait with us.
_BUSY_SECONDS = 0.015


class SqliteStore:
    shared = False

    def __init__(self, path: Path) -> None:
        path.touch(mode=0o600)
        self._db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        self._db.executescript(_SCHEMA)
        self._db.execute(f"pragma busy_timeout = {_BUSY_SECONDS * 1000:.0f}")
        self._cursor = self._db.cursor()
        self._checkpointer = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        self._checkpoints: asyncio.Task[None] | None = None
        self._closing = asyncio.Event()
        self._rewound: asyncio.Event | None = None
        self._queue_lock = asyncio.Lock()
        self._tables: int | None = None
        self._tallies: dict[str, tuple[float, int]] = {}
        self._failing = False

    async def start(self) -> None:
        self._checkpoints = asyncio.create_task(self._checkpoint_for_ever())

    async def close(self) -> None:
        self._closing.set()
        if self._checkpoints:
            await self._checkpoints
        self._checkpointer.close()
        self._db.close()

    async def check(self) -> None:
        # After a failed write, only a write shows that the trouble is over.
        if self._failing:
            self._run("pragma user_version = 0")
            self._failing = False
        self._run("select 1 from tables limit 1").fetchall()

    async def create(self, code: str, document: bytes, now: float) -> bool:
        insert = "insert or ignore into tables values (?, 0, ?, ?, ?)"
        created = self._run(insert, code, now, now, document).rowcount
        if self._tables is not None:
            self._tables += created
        return bool(created)

    async def load(self, code: str) -> list[bytes]:
        return slots.read(self._run(slots.LOAD.format(schema="main"), code))[1]

    async def append(self, code: str, version: int, move: bytes) -> bool:
        if self._rewound:
            await self._rewound.wait()
        return self._run(_APPEND, slots.slot(move), code, version - 1).rowcount == 1

    async def save(
        self, code: str, version: int, document: bytes, now: float, finished: FinishedRound | None
    ) -> bool:
        if self._rewound:
            await self._rewound.wait()
        if finished is None:
            return self._run(_SAVE, version, now, document, code, version - 1).rowcount == 1
        self._run("begin immediate")
        saved = self._run(_SAVE, version, now, document, code, version - 1).rowcount == 1
        if saved:
            insert = "insert or replace into rounds values (?, ?, ?, ?)"
            self._run(insert, code, finished.number, finished.replay_id, finished.file)
        self._run("commit")
        return saved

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
        due = self._run(oldest, untouched_since, _SWEEP_BATCH).fetchall()
        for code, touched in due:
            if touched < untouched_since:
                self._run("delete from tables where code = ?", code)
                self._tables = self._tables and self._tables - 1
            else:
                self._run("update tables set swept = touched where code = ?", code)
        return len(due) == _SWEEP_BATCH

    async def load_round(self, code: str, number: int) -> bytes | None:
        return self._value(
            bytes, "select file from rounds where code = ? and number = ?", code, number
        )

    async def load_replay(self, replay_id: str) -> bytes | None:
        return self._value(bytes, "select file from rounds where replay_id = ?", replay_id)

    async def note_seat(self, visitor: str, code: str, now: float) -> None:
        note = "insert or replace into seats select code, ?, ? from tables where code = ?"
        self._run(note, visitor, now, code)

    async def forget_seat(self, visitor: str, code: str) -> None:
        self._run("delete from seats where code = ? and visitor = ?", code, visitor)

    async def noted_seats(self, visitor: str) -> list[str]:
        newest = "select code from seats where visitor = ? order by noted desc limit ?"
        return [code for (code,) in self._run(newest, visitor, REMEMBERED_TABLES).fetchall()]

    def lock_queue(self) -> asyncio.Lock:
        return self._queue_lock

    async def filling(self, size: int) -> str | None:
        return self._value(str, "select code from filling where size = ?", size)

    async def set_filling(self, size: int, code: str) -> None:
        self._run("insert or replace into filling values (?, ?)", size, code)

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

    def _run(self, statement: str, *values: object) -> sqlite3.Cursor:
        try:
            return self._cursor.execute(statement, values)
        except sqlite3.Error as error:
            with suppress(sqlite3.Error):
                self._db.rollback()
            if not self._failing:
                log.error("SQLite failed: %s", error)
            self._failing = True
            full = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
            raise Unavailable(disk_full=full) from None

    def _value(self, kind: Callable[..., T], query: str, *values: object) -> T | None:
        rows = self._run(query, *values).fetchall()
        return kind(rows[0][0]) if rows else None

    async def _checkpoint_for_ever(self) -> None:
        """Syncs the log to disk off the event loop, which bounds what a power cut can lose."""
        changes = 0
        while not self._closing.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._closing.wait(), _CHECKPOINT_SECONDS)
            if changes == (changes := self._db.total_changes):
                continue
            if await asyncio.to_thread(self._checkpoint) > _LOG_PAGES_BEFORE_REWIND:
                # SQLite rewinds its log only once all of it is copied, which steady play never
                # allows. So saves wait, without blocking the loop, while the last pages go.
                self._rewound = rewound = asyncio.Event()
                await asyncio.to_thread(self._checkpoint)
                self._rewound = None
                rewound.set()

    def _checkpoint(self) -> int:
        try:
            return int(self._checkpointer.execute("pragma wal_checkpoint").fetchone()[1])
        except sqlite3.Error as error:
            log.error("SQLite could not write its log to the database: %s", error)
            return 0
