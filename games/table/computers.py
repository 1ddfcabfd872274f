"""When computer players move. What they play is up to `games.bots`."""

from msgspec.structs import replace

from games.bots.levels import Level, choose
from games.engine.actions import CALL, read_action
from games.engine.errors import Refused, gettext_noop
from games.engine.views import seat_view
from games.table.context import Context
from games.table.model import Plan, Round, Table, no_round
from games.table.moves import legal_now


def plan(table: Table, round_: Round, context: Context) -> None:
    """Asks every computer seat what it would do now, and keeps the answer that comes soonest."""
    round_.plan = None
    for seat, player in enumerate(table.seats):
        if player and (player.level or player.covered):
            action = _choice(round_, seat, player.playing_level, context)
            if action:
                at = _time_for(round_, seat, action, context)
                if round_.plan is None or at < round_.plan.at:
                    round_.plan = Plan(at, seat, action)


def hint(table: Table, visitor: str, context: Context) -> str | None:
    """What the hard player would do in the visitor's place; None if it would wait."""
    if table.kind != "practice":
        raise Refused("no_hints", gettext_noop("Hints are only for practice."))
    seat = table.own_seat(visitor)
    if table.live_round is None:
        raise no_round()
    action = _choice(table.live_round, seat, "hard", context)
    return read_action(action).listed if action else None


def _choice(round_: Round, seat: int, level: Level | None, context: Context) -> str | None:
    legal = legal_now(round_, seat)
    if not (legal and level):
        return None
    view = replace(seat_view(round_.state, seat), legal=legal)
    return choose(level, view, context.onlooker.memory_of(round_), context.rng)


def _time_for(round_: Round, seat: int, text: str, context: Context) -> float:
    """Depends on the kind of action alone, so the pace tells nothing about the hand."""
    delays, vary = context.delays, context.rng.uniform
    action, state = read_action(text), round_.state
    if action.verb == CALL:
        return round_.exposures[seat].since + delays.call * vary(0.4, 1.1)
    if action.card is None and action.target is not None:
        catchable = round_.exposures[action.target].since + delays.catch
        return catchable + delays.head_start * vary(1, 1.4)
    if seat != state.current:
        return context.now + delays.head_start * vary(1.2, 1.6)
    pace = delays.computer * vary(0.7, 1.3)
    if state.drew:
        return context.now + pace * 0.7
    # A turn closes the chance to jump in, so it waits for those who might.
    return context.now + pace + (delays.head_start if state.rules.jump_in else 0)
