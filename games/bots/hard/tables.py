"""The cards as arrays. A kind is a card's place in `CARDS`: four suits, then the two black cards."""

from collections.abc import Container, Iterable, Sequence
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from games.engine.cards import BLACK, CARDS, COLOUR_CARD, COLOURS, Card, Colour, colour_of, face_of
from games.engine.legal import fitting

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]

KINDS: Final = len(CARDS)
COLOURED: Final = [card for card in CARDS if card not in BLACK]

# A top is what the next card must fit: a coloured card, a named colour, or an opening Colour card.
TOPS: Final[list[tuple[Card, Colour | None]]] = [
    *((card, colour_of(card)) for card in COLOURED),
    *((COLOUR_CARD, colour) for colour in (*COLOURS, None)),
]
_TOP_NUMBER = {top: number for number, top in enumerate(TOPS)}


def top_number(card: Card, colour: Colour | None) -> int:
    return _TOP_NUMBER[COLOUR_CARD if card in BLACK else card, colour]


def colour_number(colour: Colour | None) -> int:
    return COLOURS.index(colour) if colour else 0


def with_face(*faces: str) -> set[Card]:
    return {card for card in CARDS if face_of(card) in faces}


def counting(groups: Iterable[Container[Card]]) -> Floats:
    """`hands @ counting(groups)` says how many cards of each group each hand holds."""
    return np.array([[card in group for card in CARDS] for group in groups], np.float32).T.copy()


SUITS: Final = [{card for card in CARDS if colour_of(card) == colour} for colour in COLOURS]
FITS: Final = counting(fitting(*top) for top in TOPS)
TOP_COLOUR: Final = np.array([colour_number(colour) for _, colour in TOPS])


class Steps:
    """Writes each column of counts as its logarithm and as flags for the steps that it reaches.

    One card left is nothing like two, and a network learns that far sooner from a flag.
    """

    def __init__(self, *steps: Sequence[int]) -> None:
        self.columns = np.array([column for column, own in enumerate(steps) for _ in own])
        self.steps = np.array([step for own in steps for step in own], np.float32)

    def __call__(self, counts: Floats) -> list[NDArray[Any]]:
        return [np.log1p(counts) / 2, counts[:, self.columns] >= self.steps]


def side_by_side(parts: Sequence[NDArray[Any]]) -> Floats:
    return np.concatenate(parts, axis=1, dtype=np.float32)
