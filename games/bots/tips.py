"""The advice that players give each other: shed points, keep black cards, attack a short hand."""

from collections.abc import Collection, Iterable
from functools import cache
from typing import Final, NamedTuple

from games.engine.cards import (
    BLACK,
    CARDS,
    COLOUR_CARD,
    COLOURS,
    PLUS_FOUR,
    PLUS_TWO,
    POINTS,
    REVERSE,
    SKIP,
    Card,
    Colour,
    face_of,
)

SHORT_HAND: Final = 2

_ATTACKS = {PLUS_TWO: 203, SKIP: 202, PLUS_FOUR: 201}
_COLOUR_CHANGES = {COLOUR_CARD: 102, PLUS_FOUR: 101}
_KEPT_FOR_LAST = {COLOUR_CARD: -1, PLUS_FOUR: -2}
_SYMBOL_ORDER = {PLUS_TWO: 2, SKIP: 1, REVERSE: 0}


class Danger(NamedTuple):
    next_is_short: bool
    last_card: bool


CALM: Final = Danger(next_is_short=False, last_card=False)


def danger(next_holds: int, rivals_hold: Collection[int]) -> Danger:
    return Danger(next_holds <= SHORT_HAND, 1 in rivals_hold)


@cache
def urgency(threat: Danger) -> dict[Card, int]:
    """The higher a card stands, the sooner the tips play it."""
    by_face = (
        _KEPT_FOR_LAST
        | (_COLOUR_CHANGES if threat.last_card else {})
        | (_ATTACKS if threat.next_is_short else {})
    )
    return {card: by_face.get(face_of(card), POINTS[card]) for card in CARDS}


def ranked_colours(hand: Iterable[Card]) -> list[Colour]:
    """Longest first."""
    return sorted(COLOURS, key="".join(hand).count, reverse=True)


def best_card(cards: Iterable[Card], colours: list[Colour], threat: Danger) -> Card:
    urgent = urgency(threat)
    return max(
        cards,
        key=lambda card: (
            urgent[card],
            0 if card in BLACK else -colours.index(card[0]),
            _SYMBOL_ORDER.get(card[1:], 0),
        ),
    )
