"""A decision, copied from a seat's view and the memory into plain numbers that batch well."""

from collections.abc import Iterable
from functools import cache
from typing import Final, NamedTuple

from games.bots.hard.tables import KINDS, colour_number, top_number
from games.bots.memory import Memory
from games.bots.seat import partners, rivals, seat_after, turn_actions
from games.bots.tells import KIND
from games.engine.actions import CHALLENGE, DRAW, PASS, read_action
from games.engine.cards import COLOURS, Card, colour_of, face_of
from games.engine.rules import Rules
from games.engine.views import SeatView

# Hoarding cards wins rounds but bores people, so after this many moves it plays whenever it can.
PATIENCE: Final = 250

DECLINES: Final = (DRAW, PASS, CHALLENGE)
TOP_STAYS: Final = -1

_BYTE = 255


class Situation(NamedTuple):
    actions: list[str]
    cards: bytes
    """By kind: the hand, the cards not discarded, then each watched hand's readings."""
    facts: list[int]
    """Counts, in the order of `features.py`'s steps for them."""
    watched: list[int]
    """For each watched seat: its cards, the colour it named, its plays, and its surprises."""
    flags: bytes
    top: int
    colour_before: int
    options: list[int]
    """For each action: its kind, the top after it, and what it does to hands under `seven_zero`."""


def sensible_actions(view: SeatView, memory: Memory) -> list[str]:
    actions = turn_actions(view)
    out_of_patience = memory.moves > PATIENCE or not view.public.pile
    if out_of_patience and not view.public.pending and len(actions) > 1:
        return [action for action in actions if action not in DECLINES]
    return actions


def watched_seats(view: SeatView) -> list[int]:
    """The seats that a move can hand the turn to."""
    steps = (1,) if len(view.public.counts) == 2 else (1, 2, -1)
    return [seat_after(view, step) for step in steps]


def by_kind(hand: tuple[Card, ...]) -> bytearray:
    counts = bytearray(KINDS)
    for card in hand:
        kind = KIND[card]
        counts[kind] += counts[kind] < _BYTE
    return counts


def situation(view: SeatView, memory: Memory, actions: list[str]) -> Situation:
    public, counts = view.public, view.public.counts
    cards = [by_kind(view.hand), memory.out]
    readings: list[bytes] = []
    watched: list[int] = []
    for seat in watched_seats(view):
        tells = memory.hands[seat]
        readings += tells.readings
        named = colour_number(tells.named) if tells.named else len(COLOURS)
        watched += (counts[seat], named, tells.plays, *tells.surprises)
    return Situation(
        actions,
        b"".join(cards + readings),
        [
            len(view.hand),
            _shortest(counts, rivals(view)),
            _shortest(counts, partners(view)) if view.rules.teams else 0,
            len(counts) - 2,
            public.pending // 2,
            public.pile // 10,
            memory.moves // 25,
        ],
        watched,
        _flags(view.rules, public.drew),
        top_number(public.top, public.colour),
        colour_number(memory.colour_before),
        [number for action in actions for number in _option(view, action)],
    )


def _shortest(counts: list[int], seats: Iterable[int]) -> int:
    return min([counts[seat] for seat in seats])


@cache
def _flags(rules: Rules, drew: bool) -> bytes:
    return bytes(
        [
            drew,
            rules.stacking == "off",
            rules.stacking == "same",
            rules.stacking == "any",
            rules.must_play,
            rules.after_draw == "drawn",
            rules.draw_to_match,
            rules.plus_four == "strict",
            rules.plus_four == "challenge",
            rules.seven_zero,
            rules.jump_in,
        ]
    )


def _option(view: SeatView, action: str) -> tuple[int, ...]:
    plain = _plain_option(action)
    if not view.rules.seven_zero or len(view.hand) == 1:
        return plain
    move = read_action(action)
    if move.target is not None:
        giver, taker = move.target, move.target
    elif move.card and face_of(move.card) == "0":
        giver, taker = seat_after(view, -1), seat_after(view)
    else:
        return plain
    received, left = view.public.counts[giver], len(view.hand) - 1
    return (
        *plain[:2],
        received,
        max(left - received, 0),
        max(received - left, 0),
        taker == seat_after(view),
        taker in partners(view),
    )


@cache
def _plain_option(action: str) -> tuple[int, ...]:
    move, no_swap = read_action(action), (0,) * 5
    if move.card is None:
        return KINDS + DECLINES.index(action), TOP_STAYS, *no_swap
    return KIND[move.card], top_number(move.card, move.colour or colour_of(move.card)), *no_swap
