"""What the store is given for a change."""

import msgspec

from games.store.base import FinishedRound, Snapshot
from games.table import document, matches
from games.table.model import Table


def snapshot(table: Table, turn_before: int, now: float) -> Snapshot:
    finished = _finished(table) if table.turn != turn_before else None
    return Snapshot(table.code, table.version, document.dump(table), now, finished)


def _finished(table: Table) -> FinishedRound | None:
    round_ = table.round
    record = round_ and matches.record_of(round_)
    if not (round_ and record):
        return None
    return FinishedRound(round_.number, matches.replay_id(round_), msgspec.json.encode(record))
