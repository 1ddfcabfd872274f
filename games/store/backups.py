"""Copies of the SQLite store, made and brought back while a server is using it."""

import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import apsw

from games.store import slots
from games.store.database import connect, uri

# A server waits only a few milliseconds for the write lock, so it must often find it free.
_PAUSE_SECONDS = 0.002

_COPY_TABLE = """
insert into tables select code, version, :now, :now, document from backup.tables where code = :code
on conflict do update
set version = excluded.version, touched = excluded.touched, document = excluded.document
"""
_COPY_ROUNDS = "insert or replace into rounds select * from backup.rounds where code = :code"
_COPY_SEATS = "insert or ignore into seats select * from backup.seats where code = :code"
_COPY_HEAD = "insert or replace into heads select * from backup.heads where code = :code"


def count_tables(file: Path) -> int:
    """Reads all of a store or a backup. Raises `apsw.Error` unless it is whole."""
    with closing(connect(file, "ro")) as db:
        if db.execute("pragma quick_check(1)").get != "ok":
            raise apsw.CorruptError("database disk image is malformed")
        db.execute("select replay_id, visitor, document from rounds, seats, tables limit 0")
        return int(db.execute("select count(*) from tables").get)


def back_up(store: Path, file: Path) -> None:
    """Writes the store as of one instant. Raises `FileExistsError` rather than overwrite."""
    file.touch(mode=0o600, exist_ok=False)
    try:
        with closing(connect(store, "ro")) as db:
            db.execute("vacuum into ?", [uri(file, "rw")])
    except BaseException:
        file.unlink()
        raise


def bring_back(file: Path, store: Path, is_readable: Callable[[list[bytes]], bool]) -> int:
    """Copies each table that the store lacks, cannot read or has an older version of."""
    copied = 0
    with closing(connect(store)) as db:
        db.execute("pragma synchronous = normal")
        db.execute("attach ? as backup", [uri(file, "ro")])
        for code in [str(code) for (code,) in db.execute("select code from backup.tables")]:
            if _is_wanted(db, code, is_readable):
                db.execute("begin immediate")
                # The table may have been played on since the first look.
                if _is_wanted(db, code, is_readable):
                    for statement in (_COPY_TABLE, _COPY_HEAD, _COPY_ROUNDS, _COPY_SEATS):
                        db.execute(statement, {"code": code, "now": time.time()})
                    copied += 1
                db.execute("commit")
                time.sleep(_PAUSE_SECONDS)
        db.execute("pragma main.wal_checkpoint")
    return copied


def _is_wanted(db: apsw.Connection, code: str, is_readable: Callable[[list[bytes]], bool]) -> bool:
    (version, ours), (their_version, theirs) = (
        slots.read(db.execute(slots.LOAD.format(schema=schema), [code]).fetchall())
        for schema in ("main", "backup")
    )
    return not ours or ((version < their_version or not is_readable(ours)) and is_readable(theirs))
