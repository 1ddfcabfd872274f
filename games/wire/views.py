"""Builds what each socket is shown of a table."""

from itertools import zip_longest
from typing import Any

from msgspec.structs import asdict, astuple, replace

from games.engine.rules import preset_of, side_of
from games.engine.scoring import points_in, winning_seats
from games.engine.shuffle import commitment_to
from games.engine.views import public_view
from games.table import seating
from games.table.context import Context
from games.table.deadlines import fills_at, turn_ends
from games.table.matches import replay_id
from games.table.model import Player, Round, Table
from games.table.moves import legal_now
from games.wire.messages import (
    OverView,
    PlayerView,
    PlayingView,
    Roster,
    Sheet,
    SheetRow,
    View,
    WaitingView,
    You,
)


def watcher_view(table: Table, now: float) -> View:
    round_ = table.round
    if round_ is None:
        return WaitingView(table.next_commitment)
    state = round_.state
    timer = _milliseconds_until(turn_ends(table, round_), now)
    shown: tuple[Any, ...] = (
        *astuple(public_view(state)),
        table.next_commitment,
        table.turn,
        timer,
    )
    if state.winner is None:
        return PlayingView(*shown)
    # An empty seat keeps the score that it had when the round ended.
    ended = zip_longest(table.seats, round_.scores)
    scores = [player.score if player else score or 0 for player, score in ended]
    return OverView(*shown, winner=state.winner, points=state.points, scores=scores)


def seat_view(table: Table, watched: View, seat: int) -> View:
    """A watcher's view, and what is the seat's own."""
    round_ = table.round
    if round_ is None:
        return replace(watched, seat=seat)
    hands = round_.state.hands
    return replace(
        watched,
        seat=seat,
        hand=hands[seat] if seat < len(hands) else (),
        legal=[] if table.paused else legal_now(round_, seat),
    )


def roster(table: Table, context: Context) -> Roster:
    round_, rules = table.round, table.rules_in_force
    seated = table.seated() if rules.teams else []
    sides = {player.id: side_of(rules, seat) for seat, player in enumerate(seated)}
    return Roster(
        code=table.code,
        kind=table.kind,
        size=table.size,
        seats=[
            _player_view(table, player, sides.get(player.id)) if player else None
            for player in table.seats
        ],
        queue=[_player_view(table, player, None) for player in table.queue],
        rules=rules,
        preset=preset_of(rules),
        next_rules=table.rules,
        next_preset=preset_of(table.rules),
        turn_seconds=table.turn_seconds,
        locked=table.locked,
        paused=table.paused,
        running=table.running,
        round=round_.number if round_ else 0,
        commitment=commitment_to(round_.seed) if round_ else None,
        fills_in=_milliseconds_until(fills_at(table, context.delays), context.now),
        sheet=_sheet(round_) if round_ else None,
    )


def you(table: Table, visitor: str) -> You:
    player = table.person(visitor)
    return You(
        player=player.id if player else None,
        host=visitor == table.host,
        can_sit=player is None and seating.why_not_sit(table, visitor) is None,
        contributed=bool(player and player.contribution),
    )


def _player_view(table: Table, player: Player, side: int | None) -> PlayerView:
    return PlayerView(
        id=player.id,
        name=player.name,
        avatar=player.avatar,
        level=player.level,
        side=side,
        host=player.visitor is not None and player.visitor == table.host,
        present=table.is_present(player),
        covered=player.covered,
        wants_rematch=player.wants_rematch,
        score=player.score,
        wins=player.wins,
    )


def _sheet(round_: Round) -> Sheet | None:
    state = round_.state
    if state.winner is None:
        return None
    winners = winning_seats(state.rules, state.winner, len(state.hands))
    rows = [
        SheetRow(
            **asdict(entrant),
            side=side_of(state.rules, seat) if state.rules.teams else None,
            hand=state.hands[seat],
            points=points_in(state.hands[seat]),
            score=round_.scores[seat],
            won=seat in winners,
        )
        for seat, entrant in enumerate(round_.entrants)
    ]
    return Sheet(rows, state.rules, round_.counted, round_.ends_match, replay_id(round_))


def _milliseconds_until(at: float | None, now: float) -> int | None:
    return None if at is None else max(0, int((at - now) * 1000))
