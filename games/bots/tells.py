"""What a seat's moves give away about its hand.

Nothing here is certain, as anyone may draw while holding a card that fits. So a hand is read once
for each of three habits that its holder may have, and each reading counts the times it was wrong:

- eager: draws or passes only when it has nothing to play;
- by the tips: eager, and plays the card that the tips rank highest;
- loyal: eager, and changes the colour only when it has none of it.

A reading has a byte for each kind of card: how many of the hand's cards, counting from the newest,
could be of that kind. Bytes keep it small, and let one `translate` update every kind.
"""

from collections.abc import Container
from functools import cache
from typing import Final

from games.engine.cards import CARDS, Card, Colour

KIND: Final = {card: number for number, card in enumerate(CARDS)}
HABITS: Final = 3

_ANY = 255


def all_but(cards: Container[Card]) -> int:
    """A mask over a reading, which rules these cards out."""
    return int.from_bytes(bytes(0 if card in cards else _ANY for card in CARDS))


class Tells:
    __slots__ = ("named", "plays", "readings", "size", "surprises")

    def __init__(self, size: int) -> None:
        self.size = size
        """Counted from the rules' deal, so only a guess for a hand that was laid out."""
        self.readings = [bytes([_ANY]) * len(CARDS)] * HABITS
        self.surprises = [0] * HABITS
        self.plays = 0
        self.named: Colour | None = None
        """The colour that it last asked for, until it fails to follow it."""

    def lacks(self, mask: int) -> None:
        self.readings = [_masked(reading, mask) for reading in self.readings]

    def drew(self, count: int) -> None:
        self.size += count
        more = _adding(count)
        self.readings = [reading.translate(more) for reading in self.readings]

    def played(self, card: Card, passed_over: tuple[int, ...]) -> None:
        """`passed_over` masks, for each habit, the cards that would have been played instead."""
        self.size -= 1
        self.plays += 1
        kind = KIND[card]
        for habit, reading in enumerate(self.readings):
            self.surprises[habit] += not reading[kind]
            fewer = reading.translate(_removing(reading[kind]))
            self.readings[habit] = _masked(fewer, passed_over[habit])


def _masked(reading: bytes, mask: int) -> bytes:
    return (int.from_bytes(reading) & mask).to_bytes(len(reading))


@cache
def _adding(count: int) -> bytes:
    return bytes(min(could + count, _ANY) for could in range(_ANY + 1))


@cache
def _removing(place: int) -> bytes:
    """The card played is taken to be the oldest that could have been it, which assumes least."""
    return bytes(could - (0 < place <= could < _ANY) for could in range(_ANY + 1))
