"""Positions: any cards laid out by hand, and actions to play from there."""

from typing import Final

import msgspec
from msgspec import Struct

from games.engine.actions import read_card, read_move
from games.engine.cards import DECK
from games.engine.deal import turn_up
from games.engine.errors import Refused, Unreadable, gettext_noop
from games.engine.events import Event
from games.engine.legal import legal_actions
from games.engine.play import apply
from games.engine.rules import read_rules
from games.engine.shuffle import round_key
from games.engine.state import State
from games.engine.views import public_view

MAX_CARDS: Final = 10 * len(DECK)

_IGNORED_OPTIONS = ("hand_size", "target", "sips")
_KEY = round_key(b"", [])


class Position(Struct, frozen=True):
    """Seat 0 starts. `draw` is the pile from the top, and its first card is turned up."""

    hands: list[list[str]]
    draw: list[str]
    rules: dict[str, object] = {}
    actions: list[str] = []

    def opening(self) -> tuple[State, list[Event]]:
        if sum(map(len, [*self.hands, self.draw])) > MAX_CARDS:
            raise Unreadable(
                gettext_noop("A position holds at most %(most)d cards."), most=MAX_CARDS
            )
        if not all(self.hands):
            raise Unreadable(gettext_noop("Every hand needs at least one card."))
        options = {key: value for key, value in self.rules.items() if key not in _IGNORED_OPTIONS}
        hands = [tuple(map(read_card, hand)) for hand in self.hands]
        return turn_up(read_rules(options), hands, tuple(map(read_card, self.draw)), _KEY, 0)


def play_position(written: object) -> dict[str, object]:
    """Where a position ends up, or which action is refused, or why it is not valid."""
    try:
        position = msgspec.convert(written, Position)
        state, _ = position.opening()
    except (msgspec.ValidationError, Refused) as error:
        return {"error": str(error)}
    return play_moves(state, position.actions)


def play_moves(state: State, moves: list[str]) -> dict[str, object]:
    for number, move in enumerate(moves):
        try:
            state, _ = apply(state, *read_move(move))
        except Unreadable as error:
            return {"error": f"actions[{number}]: {error}"}
        except Refused as error:
            return {"refused": number, "reason": str(error)}
    return {
        "hands": [list(hand) for hand in state.hands],
        **msgspec.to_builtins(public_view(state)),
        "legal": [legal_actions(state, seat) for seat in range(len(state.hands))],
        "winner": state.winner,
        "points": state.points,
    }
