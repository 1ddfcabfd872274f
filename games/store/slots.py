"""How SQLite keeps the moves since a table's document: in slots of one row, newest first.

The row never changes size, so a move rewrites one page in place. A row for each move costs half as
much again, as pages keep splitting.
"""

import sqlite3
from typing import Final

from games.table.document import MAX_MOVE_BYTES, MAX_MOVES

_SLOT_BYTES = 1 + MAX_MOVE_BYTES
ROW_BYTES: Final = MAX_MOVES * _SLOT_BYTES

LOAD: Final = """
select heads.version, heads.version - tables.version, cast(document as blob), slots
from {schema}.tables join {schema}.heads using (code) where code = ?
"""


def slot(move: bytes) -> bytes:
    return (len(move).to_bytes() + move).ljust(_SLOT_BYTES, b"\0")


def read(loaded: sqlite3.Cursor) -> tuple[int, list[bytes]]:
    """From the result of `LOAD`: the version, and the document followed by its moves."""
    for version, count, document, slots in loaded.fetchall():
        starts = reversed(range(0, ROW_BYTES, _SLOT_BYTES)[:count])
        return version, [document, *(slots[at + 1 : at + 1 + slots[at]] for at in starts)]
    return -1, []
