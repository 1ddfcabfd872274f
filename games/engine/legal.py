"""Which actions a seat has. An action is accepted exactly when it is listed here."""

from functools import cache
from typing import Final

from games.engine.actions import CALL, CATCH, CHALLENGE, DRAW, PASS, PLAY, TABLE, write
from games.engine.cards import (
    BLACK,
    CARDS,
    COLOURS,
    PLUS_FOUR,
    PLUS_TWOS,
    Card,
    Colour,
    colour_of,
    face_of,
)
from games.engine.rules import Rules
from games.engine.state import State

_NONE: frozenset[Card] = frozenset()
_FOURS = frozenset({PLUS_FOUR})

# What answers a +2, and what answers a +4.
ANSWERS: Final = {
    "off": (_NONE, _NONE),
    "same": (PLUS_TWOS, _FOURS),
    "progressive": (PLUS_TWOS | _FOURS, _FOURS),
    "any": (PLUS_TWOS | _FOURS, PLUS_TWOS | _FOURS),
}

_PLAYS = {
    card: [write(PLAY, card, colour) for colour in (COLOURS if card in BLACK else [None])]
    for card in CARDS
}


@cache
def fitting(top: Card, colour: Colour | None) -> frozenset[Card]:
    return frozenset(
        card
        for card in CARDS
        if colour is None or colour_of(card) in (None, colour) or face_of(card) == face_of(top)
    )


def answering(rules: Rules, top: Card) -> frozenset[Card]:
    return ANSWERS[rules.stacking][top == PLUS_FOUR]


def playable(state: State) -> list[Card]:
    """The cards that the current seat could play, `after_draw` aside, each once."""
    hand, top = state.hands[state.current], state.discards[-1]
    allowed = answering(state.rules, top) if state.pending else fitting(top, state.colour)
    cards = sorted(allowed.intersection(hand))
    if state.rules.plus_four == "strict" and not state.pending and len(cards) > 1:
        return [card for card in cards if card != PLUS_FOUR]
    return cards


def swaps_hands(state: State, seat: int, card: Card) -> bool:
    return state.rules.seven_zero and face_of(card) == "7" and len(state.hands[seat]) > 1


def legal_actions(state: State, seat: int) -> list[str]:
    if state.winner is not None:
        return []
    if seat == state.current:
        actions = _turn(state)
    elif state.rules.jump_in:
        actions = _jumps(state, seat)
    else:
        actions = []
    if not state.exposed:
        return actions
    automatic = state.rules.ono_call == "auto"
    if automatic and seat in state.exposed:
        return [CALL]
    if automatic == (seat == TABLE):
        actions += [CALL if other == seat else write(CATCH, other) for other in state.exposed]
    return actions


def _turn(state: State) -> list[str]:
    cards = playable(state)
    if state.drew and state.rules.after_draw == "drawn":
        cards = [card for card in cards if card == state.drawn]
    actions = _plays(state, state.current, cards)
    if state.drew:
        actions.append(PASS)
    elif state.pending or not (cards and state.rules.must_play):
        actions.append(DRAW)
    if state.suspect:
        actions.append(CHALLENGE)
    return actions


def _jumps(state: State, seat: int) -> list[str]:
    if state.pending or state.drew or seat == TABLE:
        return []
    top = state.discards[-1]
    return _plays(state, seat, [top]) if top not in BLACK and top in state.hands[seat] else []


def _plays(state: State, seat: int, cards: list[Card]) -> list[str]:
    plays = []
    for card in cards:
        if swaps_hands(state, seat, card):
            plays += [write(PLAY, card, each) for each in range(len(state.hands)) if each != seat]
        else:
            plays += _PLAYS[card]
    return plays
