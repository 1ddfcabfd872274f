"""How SQLite keeps the moves since a table's document: in slots of one row, newest first.

The row never changes size, so a move rewrites one page in place. A row for each move costs half as
much again, as pages keep splitting.
"""

from collections.abc import Iterable
from struct import Struct
from typing import Any, Final

from games.table.document import MAX_MOVE_BYTES, MAX_MOVES

SLOT: Final = Struct(f"{1 + MAX_MOVE_BYTES}p")
"""A move's length in one byte, the move, and zeros."""
ROW_BYTES: Final = MAX_MOVES * SLOT.size

LOAD: Final = """
select heads.version, heads.version - tables.version, cast(document as blob), slots
from {schema}.tables join {schema}.heads using (code) where code = ?
"""


def read(loaded: Iterable[tuple[Any, ...]]) -> tuple[int, list[bytes]]:
    """From the result of `LOAD`: the version, and the document followed by its moves."""
    for version, count, document, slots in loaded:
        moves = [move for (move,) in SLOT.iter_unpack(slots[: count * SLOT.size])]
        return version, [document, *reversed(moves)]
    return -1, []
