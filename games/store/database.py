"""One SQLite file as a server uses it: statements on the event loop, and the disk's syncs off it."""

import asyncio
import logging
from contextlib import suppress
from pathlib import Path
from typing import Any

import apsw

from games.store.base import Unavailable

log = logging.getLogger(__name__)

Value = str | bytes | float

_SETTINGS = """
-- Each move writes a whole page to the log, however small the move.
pragma page_size = 1024;
pragma journal_mode = wal;
pragma synchronous = normal;
pragma wal_autocheckpoint = 0;
pragma foreign_keys = on;
"""

_CHECKPOINT_SECONDS = 1
_LOG_PAGES_BEFORE_REWIND = 12_000
# Only another program can hold the write lock, and every table would wait with us.
_BUSY_MILLISECONDS = 15
_BUSY_MILLISECONDS_OFF_THE_LOOP = 5000


class Database:
    def __init__(self, path: Path, schema: str) -> None:
        self.rewinding: asyncio.Event | None = None
        """While there is one, whoever writes often waits for it to be set."""
        path.touch(mode=0o600)
        self._db = connect(path)
        self._db.execute(_SETTINGS + schema).fetchall()
        self._db.set_busy_timeout(_BUSY_MILLISECONDS)
        self._cursor = self._db.cursor()
        self._open_read: apsw.Cursor | None = None
        self._failing = False
        self._checkpointer = connect(path)
        self._checkpoints: asyncio.Task[None] | None = None
        self._closing = asyncio.Event()

    def start(self) -> None:
        self._checkpoints = asyncio.create_task(self._checkpoint_for_ever())

    async def close(self) -> None:
        self._closing.set()
        if self._checkpoints:
            await self._checkpoints
        self._checkpointer.close()
        self._db.close()

    def check(self) -> None:
        # After a failed write, only a write shows that the trouble is over.
        if self._failing:
            self.run("pragma user_version = 0")
            self._failing = False

    def run(self, statement: str, *values: Value) -> list[tuple[Any, ...]]:
        self._end_read()
        try:
            return self._cursor.execute(statement, values).fetchall()
        except apsw.Error as error:
            with suppress(apsw.Error):
                self._cursor.execute("rollback")
            if not self._failing:
                log.error("SQLite failed: %s", error)
            self._failing = True
            raise Unavailable(disk_full=isinstance(error, apsw.FullError)) from None

    def change(self, statement: str, *values: Value) -> int:
        """Returns the number of rows that it changed."""
        self.run(statement, *values)
        return self._db.changes()

    def change_in_series(self, statement: str, *values: Value) -> int:
        """`change`, for statements that mostly follow one another. Each is still a commit of its own.

        A read is left open between them, which saves four of a commit's six locking calls.
        """
        try:
            if self._open_read is None:
                self._open_read = self._db.execute("select 1 from sqlite_schema")
            self._cursor.execute(statement, values)
        except apsw.Error:
            # Another program's write, such as a restore, makes the open read too old to write from.
            return self.change(statement, *values)
        return self._db.changes()

    def _end_read(self) -> None:
        if self._open_read is not None:
            self._open_read.close()
            self._open_read = None

    async def _checkpoint_for_ever(self) -> None:
        """Syncs the log to disk, which bounds what a power cut can lose."""
        changes = 0
        while not self._closing.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._closing.wait(), _CHECKPOINT_SECONDS)
            if changes == (changes := self._db.total_changes()):
                continue
            if await self._checkpoint() > _LOG_PAGES_BEFORE_REWIND:
                # SQLite rewinds its log only once all of it is copied, which steady play never
                # allows. So saves wait, without blocking the loop, while the last pages go.
                self.rewinding = rewinding = asyncio.Event()
                await self._checkpoint()
                self.rewinding = None
                rewinding.set()

    async def _checkpoint(self) -> int:
        """Returns the log's length in pages."""
        self._end_read()  # It would keep all that came after it from being synced.
        try:
            cursor = await asyncio.to_thread(self._checkpointer.execute, "pragma wal_checkpoint")
            return int(cursor.get[1])
        except apsw.Error as error:
            log.error("SQLite could not write its log to the database: %s", error)
            return 0


def connect(path: Path, mode: str = "rw") -> apsw.Connection:
    connection = apsw.Connection(uri(path, mode), apsw.SQLITE_OPEN_READWRITE | apsw.SQLITE_OPEN_URI)
    connection.set_busy_timeout(_BUSY_MILLISECONDS_OFF_THE_LOOP)
    return connection


def uri(path: Path, mode: str) -> str:
    """SQLite takes a plain path only if it is UTF-8."""
    return f"{path.resolve().as_uri()}?mode={mode}"
