"""A move at a table: the engine's rules, within the waits that give everyone time for the call."""

from games.engine.actions import (
    CALL,
    CATCH,
    DRAW,
    PASS,
    TURN_VERBS,
    Action,
    read_action,
    with_call,
    write,
    write_move,
)
from games.engine.errors import Refused, gettext_noop
from games.engine.legal import legal_actions
from games.engine.play import apply
from games.engine.refusals import because
from games.table import matches
from games.table.commands import Act
from games.table.context import Context
from games.table.events import Covered, TableEvent, TimedOut
from games.table.model import Exposure, Round, Table, no_round

TIMEOUTS_BEFORE_COVER = 2


def act(table: Table, seat: int, command: Act, context: Context) -> list[TableEvent]:
    action = read_action(command.action)
    round_ = table.round
    if round_ is None:
        raise no_round()
    if action.verb in TURN_VERBS and command.turn != table.turn:
        if command.turn is None:
            raise Refused("malformed", gettext_noop("This action needs the turn that it answers."))
        raise Refused("stale", gettext_noop("The game has moved on since you tapped."))
    if table.paused:
        raise Refused("paused", gettext_noop("The host has paused the game."))
    if round_.exposures and action.listed in _withheld(round_, seat):
        if seat in round_.exposures and round_.exposures[seat].held:
            raise because("call_first")
        raise Refused("too_soon", gettext_noop("Too soon: they still have time to call."))
    return move_in_person(table, round_, seat, action, context.now)


def move_in_person(
    table: Table, round_: Round, seat: int, action: Action, now: float
) -> list[TableEvent]:
    events = move(table, round_, seat, action, now)
    table.player_at(seat).timeouts = 0
    return events


def legal_now(round_: Round, seat: int) -> list[str]:
    """What the engine lists, less what the table still withholds."""
    listed = legal_actions(round_.state, seat)
    if not round_.exposures:
        return listed
    withheld = _withheld(round_, seat)
    return [action for action in listed if action not in withheld]


def move(table: Table, round_: Round, seat: int, action: Action, now: float) -> list[TableEvent]:
    state, events = apply(round_.state, seat, action)
    round_.state = state
    round_.moves += write_move(seat, action) + "\n"
    if action.verb in TURN_VERBS:
        table.turn += 1
        if not state.drew:
            round_.turn_since = now
    if state.exposed or round_.exposures:
        shielded = state.rules.ono_call == "catch"
        round_.exposures = {
            exposed: round_.exposures.get(exposed) or Exposure(now, shielded)
            for exposed in state.exposed
        }
    if state.winner is not None:
        matches.score(table, round_, state.winner)
    return list(events)


def time_out(table: Table, round_: Round, context: Context) -> list[TableEvent]:
    """Plays the current seat's whole turn: draw and pass, or else the first legal play."""
    seat = round_.state.current
    events: list[TableEvent] = [TimedOut(seat)]
    while True:
        listed = legal_actions(round_.state, seat)
        chosen = next((action for action in (DRAW, PASS) if action in listed), listed[0])
        events += move(table, round_, seat, read_action(with_call(chosen)), context.now)
        if not table.live_round or not (round_.state.drew or chosen == CALL):
            break
    player = table.player_at(seat)
    player.timeouts += 1
    if player.timeouts >= TIMEOUTS_BEFORE_COVER:
        events += cover(table, seat)
    return events


def cover(table: Table, seat: int) -> list[TableEvent]:
    table.player_at(seat).covered = True
    table.revision += 1
    return [Covered(seat)]


def _withheld(round_: Round, seat: int) -> list[str]:
    listed = legal_actions(round_.state, seat)
    own = round_.exposures.get(seat)
    if own and own.held:
        return [action for action in listed if action != CALL]
    shielded = {write(CATCH, other) for other, each in round_.exposures.items() if each.shielded}
    return [action for action in listed if action in shielded]
