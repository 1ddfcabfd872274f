"""The ways into a table: a command, a deadline, a socket that comes or goes, a quick-match arrival.

Each returns the events of its change, or None if nothing changed.
"""

from collections.abc import Collection

from games.engine.errors import Refused, gettext_noop
from games.table import commands as ask
from games.table import computers, hosting, matches, moves, pairing, presence, receipts, seating
from games.table.commands import Command
from games.table.context import Context
from games.table.deadlines import is_plain_play, next_deadline
from games.table.events import TableEvent
from games.table.model import Player, Table
from games.visitor import Avatar

Events = list[TableEvent]


def obey(visitor: str, command: Command, table: Table, context: Context) -> Events | None:
    if receipts.has(table, visitor, command.id):
        return None
    revision = table.revision
    if isinstance(command, ask.Act):
        seat = table.own_seat(visitor)
        player: Player | None = table.seats[seat]
        events = moves.act(table, seat, command, context)
    else:
        check_welcome(table, visitor)
        events = _arrange(table, visitor, command, context) or []
        # A page contributes by itself, so that is no sign of its player.
        player = None if isinstance(command, ask.Contribute) else table.person(visitor)
        table.revision += not isinstance(command, ask.React)
    if player and player.covered:
        presence.uncover(table, player, context)
    receipts.add(table, visitor, command.id)
    _settle(table, revision, context, moved=isinstance(command, ask.Act))
    return events


def expire(table: Table, context: Context) -> Events | None:
    deadline = next_deadline(table, context.delays)
    if deadline is None or deadline[0] > context.now:
        return None
    _, task, seat = deadline
    revision = table.revision
    events = task(table, seat, context)
    table.revision += not is_plain_play(task)
    _settle(table, revision, context, moved=True)
    return events


def attend(
    table: Table,
    context: Context,
    *,
    arriving: str = "",
    lost_workers: Collection[str] = (),
    after_outage: bool = False,
) -> Events | None:
    """Records who is connected. Lost workers and an outage of the store restart the clocks."""
    revision = table.revision
    if player := table.person(arriving):
        presence.uncover(table, player, context)
    if after_outage or not table.connections.keys().isdisjoint(lost_workers):
        presence.forget_workers(table, lost_workers)
        presence.restart_clocks(table, context)
    elif table.revision == revision and presence.is_reported(table, context):
        return None
    table.revision += 1
    _settle(table, revision, context, moved=False)
    return []


def join(visitor: str, name: str, avatar: Avatar | None, table: Table, context: Context) -> Events:
    """Seats someone whom quick match or practice has sent here."""
    pairing.join(table, seating.new_person(table, visitor, name, avatar, context), context)
    table.revision += 1
    _settle(table, table.revision - 1, context, moved=False)
    return []


def check_welcome(table: Table, visitor: str) -> None:
    if visitor in table.removed:
        raise Refused("removed", gettext_noop("The host has removed you from this table."))


def _arrange(table: Table, visitor: str, command: Command, context: Context) -> Events | None:
    match command:
        case ask.Start():
            return matches.start(table, visitor, context)
        case ask.React():
            return seating.react(table, visitor, command, context)
        case ask.Contribute():
            matches.contribute(table, visitor, command)
        case ask.Sit():
            seating.sit(table, visitor, command, context)
        case ask.Rename():
            seating.rename(table, visitor, command, context)
        case ask.Leave():
            seating.leave(table, visitor, context)
        case ask.Back():
            table.own_player(visitor)
        case ask.OfferSeat():
            seating.offer_seat(table, visitor, command, context)
        case ask.ClaimSeat():
            seating.claim_seat(table, visitor, command, context)
        case _:
            hosting.require_host(table, visitor)
            _as_host(table, command, context)
    return None


def _as_host(table: Table, command: Command, context: Context) -> None:
    match command:
        case ask.AddBot():
            hosting.add_bot(table, command, context)
        case ask.Remove():
            hosting.remove(table, command, context)
        case ask.HandOver():
            hosting.hand_over(table, command)
        case ask.SwapSeats():
            hosting.swap_seats(table, command)
        case ask.Configure():
            hosting.configure(table, command, context)
        case ask.Pause():
            hosting.pause(table, command)


def _settle(table: Table, revision: int, context: Context, *, moved: bool) -> None:
    """Brings what follows from a change up to date: presence, readiness and the computers' plan."""
    if table.revision != revision:
        presence.update(table, context)
        if not pairing.is_ready(table):
            table.ready_since = None
        elif table.ready_since is None:
            table.ready_since = context.now
    round_ = table.round
    if round_ is None:
        return
    # Planning afresh for every rename or reaction would let a chatty player stall the computers.
    plan = round_.plan
    if moved or plan is None or not table.player_at(plan.seat).playing_level:
        computers.plan(table, round_, context)
