"""Runs: with two seats, every Skip, Reverse and +2 gives another turn, so a hand can go at once."""

from typing import Final

import numpy as np

from games.bots.hard.tables import COLOURED, TOPS, Ints, colour_number
from games.engine.cards import CARDS, COLOUR_CARD, COLOURS, NUMBERS, colour_of
from games.engine.legal import fitting

SYMBOLS: Final = [card for card in COLOURED if card not in NUMBERS]

# A run can start on a symbol, or on any other top, of which only the colour matters.
_STARTS = [
    *((card, colour_of(card)) for card in SYMBOLS),
    *((COLOUR_CARD, colour) for colour in COLOURS),
]
START_OF_TOP: Final = np.array(
    [
        SYMBOLS.index(card) if card in SYMBOLS else len(SYMBOLS) + colour_number(colour)
        for card, colour in TOPS
    ]
)
SYMBOL_BIT: Final = np.array(
    [1 << SYMBOLS.index(card) if card in SYMBOLS else 0 for card in CARDS], np.float32
)


def _count_gaps() -> Ints:
    sets = np.arange(1 << len(SYMBOLS))
    sizes = np.bitwise_count(sets)
    misfit = np.array([[card not in fitting(*start) for start in _STARTS] for card in SYMBOLS])
    gaps = np.full((len(sets), len(_STARTS), len(COLOURS)), len(SYMBOLS), np.int8)
    gaps[0] = [[colour != end for end in COLOURS] for _, colour in _STARTS]
    for size in range(1, len(SYMBOLS) + 1):
        for first in range(len(SYMBOLS)):
            held = sets[(sizes == size) & (sets >> first & 1 == 1)]
            rest = gaps[held ^ (1 << first), first]
            gaps[held] = np.minimum(gaps[held], misfit[first, :, None] + rest[:, None, :])
    return gaps


GAPS: Final = _count_gaps()
"""By set of symbols, start and last colour: the fewest black cards needed to play all in a row."""

GAPS_FROM_BEST_START: Final = GAPS.min(axis=1)
