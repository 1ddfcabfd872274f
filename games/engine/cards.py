"""The 108 cards, each written as in the notation: `R7`, `GS`, `BV`, `Y+2`, `W`, `W+4`."""

from typing import Final

Card = str
Colour = str

COLOURS: Final = ("R", "Y", "G", "B")
SKIP: Final = "S"
REVERSE: Final = "V"
PLUS_TWO: Final = "+2"
COLOUR_CARD: Final = "W"
PLUS_FOUR: Final = "W+4"
BLACK: Final = (COLOUR_CARD, PLUS_FOUR)

SYMBOL_POINTS: Final = 20
BLACK_POINTS: Final = 50

_TWINNED_FACES = (*"123456789", SKIP, REVERSE, PLUS_TWO)
_SUIT = ("0", *(face for face in _TWINNED_FACES for _ in range(2)))

# Every deal starts from this order, so saved rounds depend on it.
DECK: Final = (
    *(colour + face for colour in COLOURS for face in _SUIT),
    *(card for card in BLACK for _ in range(4)),
)
CARDS: Final = tuple(dict.fromkeys(DECK))
NUMBERS: Final = frozenset(card for card in CARDS if card[1:].isdigit())
PLUS_TWOS: Final = frozenset(colour + PLUS_TWO for colour in COLOURS)

PENALTY: Final = {**dict.fromkeys(PLUS_TWOS, 2), PLUS_FOUR: 4}
POINTS: Final = {
    **dict.fromkeys(CARDS, SYMBOL_POINTS),
    **dict.fromkeys(BLACK, BLACK_POINTS),
    **{card: int(card[1]) for card in NUMBERS},
}


def colour_of(card: Card) -> Colour | None:
    return None if card in BLACK else card[0]


def face_of(card: Card) -> str:
    """The number or symbol. A black card is its own face."""
    return card if card in BLACK else card[1:]
