"""A table as bytes: a snapshot under a format number, and the plain moves made since."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

import msgspec

from games.engine.actions import read_action
from games.engine.errors import Refused, gettext_noop
from games.table import moves, receipts
from games.table.commands import Act
from games.table.model import Table

FORMAT: Final = 1
# What a store must be able to append to one snapshot. Both are part of the format.
MAX_MOVES: Final = 19
MAX_MOVE_BYTES: Final = 48

_encode = msgspec.msgpack.Encoder().encode
_envelope = msgspec.msgpack.Decoder(tuple[int, msgspec.Raw])
_table = msgspec.msgpack.Decoder(Table)
_move = msgspec.msgpack.Decoder(tuple[int, str, str, float])


def dump(table: Table) -> bytes:
    return _encode((FORMAT, table))


def dump_move(table: Table, revision: int, visitor: str, command: Act, now: float) -> bytes | None:
    """The move just made, if `repeat` would give this table from it and no snapshot is due."""
    plain = table.revision == revision and table.round and table.round.plan is None
    if not (plain and table.version % (MAX_MOVES + 1)):
        return None
    move = _encode((table.seat_of(visitor), command.id, command.action, now))
    return move if len(move) <= MAX_MOVE_BYTES else None


def load(snapshot: bytes, *later_moves: bytes) -> Table:
    with _as_damage():
        number, body = _envelope.decode(snapshot)
        table = _table.decode(body) if number == FORMAT else None
    if table is None:
        raise Refused(
            "damaged",
            gettext_noop(
                "This table was saved in format %(format)d, which this server cannot read."
            ),
            format=number,
        )
    for move in later_moves:
        repeat(table, move)
    return table


def repeat(table: Table, move: bytes) -> None:
    """Makes a saved move again."""
    with _as_damage():
        seat, command_id, action, now = _move.decode(move)
        round_, visitor = table.round, table.player_at(seat).visitor
        assert round_
        assert visitor
        moves.move_in_person(table, round_, seat, read_action(action), now)
    round_.plan = None
    receipts.add(table, visitor, command_id)
    table.version += 1


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError, AssertionError, Refused):
        raise Refused(
            "damaged", gettext_noop("This table's saved data is damaged. Please make a new table.")
        ) from None
