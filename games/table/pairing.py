"""Tables that fill and deal by themselves: quick match and practice."""

from games.bots.levels import Level
from games.engine.rules import why_not_seats
from games.table import matches, seating
from games.table.context import Context
from games.table.events import TableEvent
from games.table.model import STAND_IN_LEVEL, Player, Table


def join(table: Table, player: Player, context: Context) -> None:
    staying = [each for each in table.seated() if not has_gone(table, each, context)]
    if not any(each.visitor for each in staying):
        staying = []  # Computers that came for people who have all gone.
    if any(each.visitor == player.visitor for each in staying):
        return
    if table.round or len(staying) >= table.size:
        raise seating.table_full()
    _drop_the_gone(table, context)
    if not staying:
        table.seats, table.waiting_since = [], context.now
    seating.take_free_seat(table, player)


def has_gone(table: Table, player: Player, context: Context) -> bool:
    """Whether someone who waits for a match has closed the page, or never opened it."""
    since = table.away.get(player.visitor or "")
    if since is None:
        return False
    return player.has_connected or context.now - since >= context.delays.quick_match


def fill(table: Table, level: Level, context: Context) -> None:
    for _ in range(seating.free_seats(table)):
        seating.take_free_seat(table, seating.new_computer(table, level, context))


def stop_waiting(table: Table, context: Context) -> list[TableEvent]:
    _drop_the_gone(table, context)
    fill(table, STAND_IN_LEVEL, context)
    return []


def deal(table: Table, context: Context) -> list[TableEvent]:
    if table.kind == "quick" and table.round is None:
        _drop_the_gone(table, context)
    return matches.deal(table, context) if is_ready(table) else []


def is_ready(table: Table) -> bool:
    if table.kind == "private" or table.live_round:
        return False
    if table.round is None:
        return not seating.free_seats(table) and why_not_seats(table.rules, table.size) is None
    return table.kind == "quick" and all(player.wants_rematch for player in table.people())


def _drop_the_gone(table: Table, context: Context) -> None:
    for player in table.seated():
        if has_gone(table, player, context):
            seating.vacate(table, player, context)
