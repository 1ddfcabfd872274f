"""What falls due at a table, and when. Any process with a socket there may carry it out."""

from collections.abc import Callable, Iterator
from operator import itemgetter

from games.delays import Delays
from games.engine.actions import CATCH, TABLE, read_action, write
from games.table import moves, pairing, seating
from games.table.context import Context
from games.table.events import TableEvent
from games.table.model import Round, Table

Task = Callable[[Table, int, Context], list[TableEvent]]
Deadline = tuple[float, Task, int]
"""When, what, and for which seat."""

_NO_SEAT = -1
_when = itemgetter(0)


def is_plain_play(task: Task) -> bool:
    """Whether a task leaves the seats and the roster as they are."""
    return task in (_time_out, _play_plan, _unshield, _end_call_time)


def next_deadline(table: Table, delays: Delays) -> Deadline | None:
    if not table.attended:
        return None
    round_ = table.round
    deadlines = list(_absences(table, delays)) if table.away else []
    if round_ is None or round_.state.winner is not None:
        deadlines += _before_a_deal(table, delays)
    elif table.running:
        if (at := turn_ends(table, round_)) is not None:
            deadlines.append((at, _time_out, round_.state.current))
        if round_.plan:
            deadlines.append((round_.plan.at, _play_plan, round_.plan.seat))
        if round_.exposures:
            deadlines += _call_waits(round_, delays)
    deadlines.sort(key=_when)
    return deadlines[0] if deadlines else None


def only_puts_off_deadlines(table: Table) -> bool:
    """After a change that `document.dump_move` can save: whether the alarm may stay as it is."""
    return not (table.round and table.round.exposures)


def turn_ends(table: Table, round_: Round) -> float | None:
    if not (table.running and table.turn_seconds) or round_.state.winner is not None:
        return None
    player = table.seats[round_.state.current]
    if player is None or player.level or player.covered:
        return None
    return round_.turn_since + table.turn_seconds


def fills_at(table: Table, delays: Delays) -> float | None:
    if table.kind == "quick" and table.round is None and seating.free_seats(table):
        return table.waiting_since + delays.quick_match
    return None


def _before_a_deal(table: Table, delays: Delays) -> Iterator[Deadline]:
    if (at := fills_at(table, delays)) is not None:
        yield at, _fill, _NO_SEAT
    if table.ready_since is not None:
        contributed = all(player.contribution for player in table.people())
        yield table.ready_since + (0 if contributed else delays.contribution), _deal, _NO_SEAT


def _call_waits(round_: Round, delays: Delays) -> Iterator[Deadline]:
    for seat, exposure in round_.exposures.items():
        if exposure.shielded:
            yield exposure.since + delays.catch, _unshield, seat
        if exposure.held:
            yield exposure.since + delays.call, _end_call_time, seat


def _absences(table: Table, delays: Delays) -> Iterator[Deadline]:
    if table.host in table.away:
        yield table.away[table.host] + delays.host_absence, _pass_hosting, _NO_SEAT
    for seat, player in enumerate(table.seats):
        if player and player.visitor in table.away:
            at = table.away[player.visitor] + delays.absence
            if table.live_round and table.running and not player.covered:
                yield at, _cover, seat
            elif table.kind == "quick" and table.phase == "over":
                yield at, _give_up_seat, seat


def _round(table: Table) -> Round:
    assert table.round, "only a round sets this deadline"
    return table.round


def _time_out(table: Table, _seat: int, context: Context) -> list[TableEvent]:
    return moves.time_out(table, _round(table), context)


def _play_plan(table: Table, seat: int, context: Context) -> list[TableEvent]:
    round_ = _round(table)
    assert round_.plan
    return moves.move(table, round_, seat, read_action(round_.plan.action), context.now)


def _unshield(table: Table, seat: int, _context: Context) -> list[TableEvent]:
    _round(table).exposures[seat].shielded = False
    return []


def _end_call_time(table: Table, seat: int, context: Context) -> list[TableEvent]:
    round_ = _round(table)
    if round_.state.rules.ono_call == "auto":
        return moves.move(table, round_, TABLE, read_action(write(CATCH, seat)), context.now)
    round_.exposures[seat].held = False
    return []


def _cover(table: Table, seat: int, _context: Context) -> list[TableEvent]:
    return moves.cover(table, seat)


def _give_up_seat(table: Table, seat: int, context: Context) -> list[TableEvent]:
    seating.vacate(table, table.player_at(seat), context)
    return []


def _pass_hosting(table: Table, _seat: int, _context: Context) -> list[TableEvent]:
    seating.pass_hosting(table)
    return []


def _fill(table: Table, _seat: int, context: Context) -> list[TableEvent]:
    return pairing.stop_waiting(table, context)


def _deal(table: Table, _seat: int, context: Context) -> list[TableEvent]:
    return pairing.deal(table, context)
