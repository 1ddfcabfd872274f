"""Who is connected, and whether the table's clocks run."""

from collections.abc import Collection

from games.table.context import Context
from games.table.model import Player, Table


def connected_here(table: Table, context: Context) -> list[str] | None:
    if context.connected is None:
        return None
    return sorted(table.members().intersection(context.connected))


def is_reported(table: Table, context: Context) -> bool:
    return table.connections.get(context.worker) == connected_here(table, context)


def forget_workers(table: Table, lost: Collection[str]) -> None:
    for worker in lost:
        table.connections.pop(worker, None)


def update(table: Table, context: Context) -> None:
    """Takes in who is connected to this worker, and stops or starts the clocks to suit."""
    here = connected_here(table, context)
    if here is None:
        table.connections.pop(context.worker, None)
    else:
        table.connections[context.worker] = here

    present = {visitor for visitors in table.connections.values() for visitor in visitors}
    people = list(table.people())
    for player in people:
        if player.visitor in present:
            player.has_connected = True
            if player.visitor in table.away:
                uncover(table, player, context)
        else:
            player.wants_rematch = False
    absent = sorted(table.members() - present)
    table.away = {visitor: table.away.get(visitor, context.now) for visitor in absent}

    attending = [player for player in people if player.visitor in present]
    table.paused = table.paused and table.live_round is not None
    # Where only computers are left seated, they play on for those who wait in the queue.
    played_for = [player for player in table.seated() if player.visitor] or table.queue
    running = not table.paused and any(not each.covered for each in played_for if each in attending)
    if (attending and not table.attended) or (running and not table.running):
        restart_clocks(table, context)
    table.attended, table.running = bool(attending), running


def uncover(table: Table, player: Player, context: Context) -> None:
    if not player.covered:
        return
    player.covered, player.timeouts = False, 0
    table.revision += 1
    round_ = table.live_round
    if round_ and table.seats[round_.state.current] is player:
        round_.turn_since = context.now


def restart_clocks(table: Table, context: Context) -> None:
    """Gives everyone their full time again, so that a pause or an outage counts against nobody."""
    now = context.now
    table.waiting_since = now
    table.ready_since = None
    table.away = dict.fromkeys(table.away, now)
    if table.round:
        table.round.turn_since = now
        table.round.plan = None
        for exposure in table.round.exposures.values():
            exposure.since = now
