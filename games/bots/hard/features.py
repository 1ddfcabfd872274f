"""What the network sees: a row for each option, for many decisions at once or for one."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from games.bots.hard.shape import hand_shape
from games.bots.hard.situation import DECLINES, TOP_STAYS, Situation
from games.bots.hard.tables import (
    COLOURED,
    FITS,
    KINDS,
    SUITS,
    TOP_COLOUR,
    Floats,
    Ints,
    Steps,
    counting,
    side_by_side,
    with_face,
)
from games.bots.tells import HABITS
from games.engine.actions import CHALLENGE
from games.engine.cards import (
    BLACK,
    COLOUR_CARD,
    NUMBERS,
    PENALTY,
    PLUS_FOUR,
    PLUS_TWO,
    REVERSE,
    SKIP,
)

_SIZE_STEPS = (2, 3, 4, 6)
_FACTS = Steps((2, 3), _SIZE_STEPS, (1, 2, 3), (2, 3), (1, 2, 3), (1,), (8,))
_WATCHED = Steps(_SIZE_STEPS, (), *[(1,)] * HABITS)
_SWAP = Steps((1, 2, 3), (1,), (1,), (), ())

_CHALLENGE = KINDS + DECLINES.index(CHALLENGE)
_SORTS = [NUMBERS, *map(with_face, (SKIP, REVERSE, PLUS_TWO, COLOUR_CARD, PLUS_FOUR))]
_SORT_OF_OPTION = np.block(
    [
        [counting(_SORTS), np.zeros((KINDS, len(DECLINES)))],
        [np.zeros((len(DECLINES), len(_SORTS))), np.eye(len(DECLINES))],
    ]
).astype(np.float32)
_CARD_PLAYED = np.eye(KINDS + len(DECLINES), KINDS, dtype=np.float32)
_UNSEEN_SORTS = counting(_SORTS[1:]) * 5

_THREATS = [BLACK, [PLUS_FOUR], PENALTY]
_QUESTIONS = side_by_side([FITS, counting(SUITS), counting(_THREATS)])
_FIRST_SUIT = FITS.shape[1]
_FITTING_TOP = FITS.T.copy()
# Which coloured cards follow each kind. A black card names any of the colours, so each counts in part.
_FOLLOWS = np.full((KINDS, KINDS), 1 / len(SUITS), np.float32)
_FOLLOWS[:, : len(COLOURED)] = FITS[:, : len(COLOURED)]
_FOLLOWS[len(COLOURED) :] = 0
_TINY = 1e-3


class Options(NamedTuple):
    features: Floats
    decision: Ints
    """Which situation each row belongs to."""
    tops: Ints
    """The top after each option."""


def describe(situations: Sequence[Situation]) -> Options:
    """The situations must all have two seats, or all have more."""
    size = len(situations)
    actions, cards, facts, watched, flags, top, colour_before, options = zip(
        *situations, strict=True
    )
    by_kind = _from_bytes(cards).reshape(size, -1, KINDS)
    hand, unseen = by_kind[:, 0], np.maximum(by_kind[:, 1] - by_kind[:, 0], _TINY)
    readings = by_kind[:, 2:].reshape(size, -1, HABITS, KINDS)
    seats = _from_lists(watched).reshape(size, readings.shape[1], -1)
    shares, lacks = _read_hands(unseen, readings, seats[:, :, 0])

    seat_counts = np.delete(seats, 1, axis=2).reshape(-1, seats.shape[2] - 1)
    table = side_by_side(
        [
            _from_bytes(flags).reshape(size, -1),
            *_FACTS(_from_lists(facts).reshape(size, -1)),
            *(part.reshape(size, -1) for part in _WATCHED(seat_counts)),
            shares[:, 0, 0] @ _UNSEEN_SORTS,
            lacks[:, :, -len(_THREATS) :].reshape(size, -1),
        ]
    )

    decision = np.repeat(np.arange(size), list(map(len, actions)))
    option = _from_lists(options).reshape(len(decision), -1)
    kind, new_top = option[:, :2].astype(np.intp).T
    old_top = np.array(top)[decision]
    tops = np.where(new_top == TOP_STAYS, old_top, new_top)
    colour = np.where(kind == _CHALLENGE, np.array(colour_before)[decision], TOP_COLOUR[tops])
    left = hand[decision] - _CARD_PLAYED[kind]
    features = [
        table[decision],
        _SORT_OF_OPTION[kind],
        *_SWAP(option[:, 2:]),
        hand_shape(left, tops),
        lacks[decision, :, tops],
        lacks[decision, :, _FIRST_SUIT + colour],
        lacks[decision, :, _FIRST_SUIT + TOP_COLOUR[old_top]][:, 1 :: HABITS + 1],
        seats[decision, :, 1] == colour[:, None],
        (colour == TOP_COLOUR[old_top])[:, None],
        _chances_to_follow(left, tops, shares[decision, -1, 1]),
    ]
    return Options(side_by_side(features), decision, tops)


def _read_hands(unseen: Floats, readings: Floats, sizes: Floats) -> tuple[Floats, Floats]:
    """What a card of each watched hand may be, and the chance that the hand holds none of a group.

    Each is given by counting alone, and then under each habit.
    """
    sizes = sizes[:, :, None, None]
    could = np.empty((*readings.shape[:2], HABITS + 1, KINDS), np.float32)
    could[:, :, :1] = sizes
    np.minimum(readings + _TINY, sizes, out=could[:, :, 1:])
    could *= unseen[:, None, None]
    shares = could / could.sum(axis=3, keepdims=True)
    in_group = (shares.reshape(-1, KINDS) @ _QUESTIONS).reshape(*shares.shape[:3], -1)
    # The floor keeps the power clear of numbers too small for fast arithmetic.
    lacks = np.maximum(1 - in_group, 0.02) ** np.minimum(sizes, 12)
    return shares, (lacks + _TINY).reshape(len(unseen), -1, _QUESTIONS.shape[1])


def _chances_to_follow(left: Floats, tops: Ints, rival: Floats) -> Floats:
    """How likely the hand is to follow, with no black card, a reply and any card of the seat before."""
    follows = np.minimum(left @ _FOLLOWS, 1)
    replies = rival * _FITTING_TOP[tops]
    chances = [np.vecdot(follows, replies) / replies.sum(axis=1), np.vecdot(follows, rival)]
    return np.array(chances).T


def _from_bytes(parts: Iterable[bytes]) -> Floats:
    return np.frombuffer(b"".join(parts), np.uint8).astype(np.float32)


def _from_lists(parts: Iterable[list[int]]) -> Floats:
    return np.fromiter(chain.from_iterable(parts), np.float32)
