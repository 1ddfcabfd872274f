"""The shape of a hand: its colours, its black cards, and how near it is to going out in one run."""

import numpy as np

from games.bots.hard.runs import GAPS, GAPS_FROM_BEST_START, START_OF_TOP, SYMBOL_BIT
from games.bots.hard.tables import (
    COLOURED,
    SUITS,
    TOP_COLOUR,
    TOPS,
    Floats,
    Ints,
    Steps,
    counting,
    side_by_side,
    with_face,
)
from games.engine.cards import (
    BLACK,
    CARDS,
    COLOUR_CARD,
    NUMBERS,
    PLUS_FOUR,
    PLUS_TWOS,
    REVERSE,
    SKIP,
    face_of,
)

_SKIPS = with_face(SKIP, REVERSE)
_TOTALS = counting(
    [CARDS, NUMBERS, [COLOUR_CARD], [PLUS_FOUR], PLUS_TWOS, _SKIPS, BLACK, with_face("7", "0")]
)
_BY_COLOUR = counting(
    suit & group for group in (set(CARDS), NUMBERS, _SKIPS, PLUS_TWOS) for suit in SUITS
)
_BY_FACE = counting(with_face(face) for face in dict.fromkeys(map(face_of, COLOURED)))
_SAME_FACE = counting(with_face(face_of(card)) - set(BLACK) for card, _ in TOPS).T.copy()
_SAME_CARD = counting({card} - set(BLACK) for card, _ in TOPS).T.copy()
_FAR = np.int8(9)

_STEPS = Steps(
    *[(1, 2, 3, 4, 6), (1, 2, 3), (1, 2), (1, 2, 3), (1, 2, 3), (1, 2), (1, 2), (1,)],  # totals
    *[(1, 2, 3), (1, 2), (1,), (1,)],  # in the top's colour
    *[(1,), (1,), (1, 2), ()],  # each colour, shortest first
    *[(1,), (1,), (1,), (1,)],  # each colour's numbers
    *[(1,), (1,), (1, 2)],  # the top's face, its twin, faces that link colours
    *[(1,), (1,), (1, 2), (1, 2), (2, 3, 4), (1, 2, 3, 4), (1, 2, 3, 4)],  # runs
)


def hand_shape(hands: Floats, tops: Ints) -> Floats:
    """A row of features for each hand, given as counts by kind, with the top that it faces."""
    rows = np.arange(len(hands))
    held = np.minimum(hands, 1)
    totals = hands @ _TOTALS
    by_colour = (hands @ _BY_COLOUR).reshape(len(hands), -1, len(SUITS))
    links = [
        np.vecdot(hands, _SAME_FACE[tops]),
        np.vecdot(hands, _SAME_CARD[tops]),
        (held @ _BY_FACE > 1).sum(axis=1),
    ]

    symbols = (held @ SYMBOL_BIT).astype(np.intp)
    numbers, colour_cards, fours = totals[:, 1], totals[:, 2], totals[:, 3]
    # The last card may be a number, so a run should end in a colour that has one.
    bad_ends = ((by_colour[:, 1] == 0) & (numbers > 0)[:, None]) * _FAR
    gaps_now = (GAPS[symbols, START_OF_TOP[tops]] + bad_ends).min(axis=1)
    gaps_at_best = (GAPS_FROM_BEST_START[symbols] + bad_ends).min(axis=1)
    unbridged_now = np.maximum(gaps_now - fours, 0)
    unbridged_at_best = np.maximum(gaps_at_best - fours, 0)
    turn_enders = numbers + colour_cards
    extra_turns = np.maximum(turn_enders - 1, 0)
    runs = [
        unbridged_now,
        unbridged_at_best,
        gaps_now,
        gaps_at_best,
        turn_enders,
        extra_turns + unbridged_now,
        extra_turns + unbridged_at_best,
    ]

    counts: list[Floats] = [
        totals,
        by_colour[rows, :, TOP_COLOUR[tops]],
        np.sort(by_colour[:, :2]).reshape(len(hands), -1),
        np.array(links + runs, np.float32).T,
    ]
    return side_by_side(_STEPS(side_by_side(counts)))
