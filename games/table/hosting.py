"""Making a table, and what its host may do."""

from typing import Final

from msgspec import UNSET

from games.engine.errors import Refused, gettext_noop
from games.engine.rules import SIPS_AGE, Rules, read_rules
from games.engine.shuffle import SEED_BYTES, commitment_to
from games.table import seating
from games.table.commands import AddBot, Configure, HandOver, Pause, Remove, SwapSeats
from games.table.context import Context
from games.table.model import TURN_SECONDS, Kind, Player, Table, no_round

MAX_REMOVED: Final = 200


def new_table(
    code: str, kind: Kind, size: int, rules: Rules, host: str | None, context: Context
) -> Table:
    seed = context.rng.randbytes(SEED_BYTES)
    return Table(
        code=code,
        kind=kind,
        size=size,
        rules=rules,
        turn_seconds=TURN_SECONDS[kind],
        host=host,
        next_seed=seed,
        next_commitment=commitment_to(seed),
        waiting_since=context.now,
        locked=kind == "practice",
    )


def require_host(table: Table, visitor: str) -> None:
    if visitor != table.host:
        raise Refused("not_host", gettext_noop("Only the host can do that."))


def require_between_rounds(table: Table) -> None:
    if table.live_round:
        raise Refused("round_in_play", gettext_noop("Wait until this round is over."))


def check_sips(rules: Rules, kind: Kind, adults: bool, context: Context) -> None:
    if not rules.sips:
        return
    if not context.sips_allowed:
        raise Refused("no_sips", gettext_noop("This site does not offer sips."))
    if kind != "private":
        raise Refused("no_sips", gettext_noop("The sips rule is only for private tables."))
    if not adults:
        raise Refused(
            "adults_only",
            gettext_noop("To play with sips, confirm that all are adults of %(age)d or over."),
            age=SIPS_AGE,
        )


def configure(table: Table, command: Configure, context: Context) -> None:
    rules = table.rules
    if command.rules is not UNSET:
        rules = read_rules(command.rules)
        check_sips(rules, table.kind, command.adults or table.rules.sips, context)
    if command.seats is not UNSET:
        if command.seats < max(len(table.seated()), len(list(table.people()))):
            raise Refused("seats_taken", gettext_noop("More seats than that are already taken."))
        table.size = command.seats
    table.rules = rules
    if command.locked is not UNSET:
        table.locked = command.locked
    if command.turn_seconds is not UNSET and command.turn_seconds != table.turn_seconds:
        table.turn_seconds = command.turn_seconds
        if table.round:
            table.round.turn_since = context.now


def pause(table: Table, command: Pause) -> None:
    if command.paused and not table.live_round:
        raise no_round()
    table.paused = command.paused


def add_bot(table: Table, command: AddBot, context: Context) -> None:
    require_between_rounds(table)
    if not seating.free_seats(table):
        raise seating.table_full()
    seating.take_free_seat(table, seating.new_computer(table, command.level, context))


def remove(table: Table, command: Remove, context: Context) -> None:
    player = _named(table.players(), command.player)
    if player.visitor is None:
        require_between_rounds(table)
    elif player.visitor == table.host:
        raise Refused("is_host", gettext_noop("To give up your own seat, leave the table."))
    elif len(table.removed) >= MAX_REMOVED:
        raise Refused(
            "too_many_removed",
            gettext_noop("A table can remove at most %(most)d people. Please make a new table."),
            most=MAX_REMOVED,
        )
    else:
        table.removed.append(player.visitor)
        if table.live_round and player not in table.queue:
            table.live_round.counted = False
    seating.vacate(table, player, context)


def hand_over(table: Table, command: HandOver) -> None:
    table.host = _named(list(table.people()), command.player).visitor


def swap_seats(table: Table, command: SwapSeats) -> None:
    if table.round and not table.round.ends_match:
        raise Refused("match_in_play", gettext_noop("Wait until this match is over."))
    one, other = (
        table.seats.index(_named(table.seated(), id_)) for id_ in (command.player, command.other)
    )
    table.seats[one], table.seats[other] = table.seats[other], table.seats[one]


def _named(players: list[Player], id_: str) -> Player:
    for player in players:
        if player.id == id_:
            return player
    raise Refused("no_such_player", gettext_noop("That player is not at this table."))
