"""What may be known. A view is built from a list of what is allowed, never by deleting from the state."""

from msgspec import Struct

from games.engine.cards import Card, Colour
from games.engine.legal import legal_actions
from games.engine.rules import Rules
from games.engine.state import Cards, State


class PublicView(Struct, frozen=True, gc=False):
    """What anyone standing by the table can see."""

    current: int | None
    counts: list[int]
    top: Card
    colour: Colour | None
    direction: int
    pending: int
    exposed: tuple[int, ...]
    pile: int
    drew: bool
    sips: tuple[int, ...]


class SeatView(Struct, frozen=True, gc=False):
    """All that one seat knows of the present."""

    rules: Rules
    public: PublicView
    seat: int
    hand: Cards
    legal: list[str]


def public_view(state: State) -> PublicView:
    return PublicView(
        state.current if state.winner is None else None,
        list(map(len, state.hands)),
        state.discards[-1],
        state.colour,
        state.direction,
        state.pending,
        state.exposed,
        len(state.pile),
        state.drew,
        state.sips,
    )


def seat_view(state: State, seat: int) -> SeatView:
    return SeatView(
        state.rules, public_view(state), seat, state.hands[seat], legal_actions(state, seat)
    )
