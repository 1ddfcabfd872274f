"""Everything about a round at one moment, secrets included."""

from msgspec import Struct

from games.engine.cards import Card, Colour
from games.engine.rules import Rules

Cards = tuple[Card, ...]


class Suspect(Struct, frozen=True):
    """The player of a +4 that may still be challenged."""

    seat: int
    guilty: bool


class State(Struct, array_like=True):
    """A value: every field is immutable, and the engine assigns only to a fresh copy.

    It is stored by position, so a new field goes last, with a default.
    """

    rules: Rules
    key: bytes
    """Decides every shuffle."""
    shuffles: int
    hands: tuple[Cards, ...]
    """Each is kept sorted, so that its order tells a later holder nothing."""
    pile: Cards
    """From the top down."""
    discards: Cards
    """From the bottom up."""
    colour: Colour | None
    current: int
    direction: int = 1
    pending: int = 0
    suspect: Suspect | None = None
    drew: bool = False
    """The current seat has had its draw."""
    drawn: Card | None = None
    """The last card of that draw, if it found one."""
    exposed: tuple[int, ...] = ()
    empty_passes: int = 0
    turns: int = 0
    sips: tuple[int, ...] = ()
    """By seat, under the `sips` rule."""
    winner: int | None = None
    points: int = 0

    def seat_after(self, seat: int, steps: int = 1) -> int:
        return (seat + steps * self.direction) % len(self.hands)
