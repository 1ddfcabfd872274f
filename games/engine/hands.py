"""Moving cards into, out of and between hands. These change the working copy that they are given."""

from games.engine.cards import Card
from games.engine.events import DrawReason, Drew, Event, Reshuffled, Rotated, Swapped
from games.engine.legal import playable
from games.engine.rules import CAUGHT_SIPS
from games.engine.shuffle import shuffled
from games.engine.state import Cards, State


def discard(state: State, seat: int, card: Card) -> None:
    hand = state.hands[seat]
    place = hand.index(card)
    _replace(state, seat, hand[:place] + hand[place + 1 :])
    state.discards += (card,)


def draw_cards(
    state: State, seat: int, count: int, reason: DrawReason, events: list[Event]
) -> None:
    """Draws what there is of `count` cards. The rest is forgiven."""
    taken = 0
    while taken < count and _take(state, seat, events):
        taken += 1
    _report(state, Drew(seat, taken, reason), events)


def draw_for_turn(state: State, events: list[Event]) -> None:
    taken = 0
    while card := _take(state, state.current, events):
        taken += 1
        state.drawn = card
        if not state.rules.draw_to_match or card in playable(state):
            break
    state.drew = True
    _report(state, Drew(state.current, taken, "turn"), events)


def swap(state: State, seat: int, other: int, events: list[Event]) -> None:
    mine, theirs = state.hands[seat], state.hands[other]
    _replace(state, seat, theirs)
    _replace(state, other, mine)
    events.append(Swapped(seat, other))


def rotate(state: State, events: list[Event]) -> None:
    hands = state.hands
    for seat, hand in enumerate(hands):
        _replace(state, state.seat_after(seat), hand)
    events.append(Rotated(state.direction))


def end_exposure(state: State, seat: int) -> None:
    if seat in state.exposed:
        state.exposed = tuple(other for other in state.exposed if other != seat)


def _replace(state: State, seat: int, hand: Cards) -> None:
    hands = list(state.hands)
    hands[seat] = hand
    state.hands = tuple(hands)
    end_exposure(state, seat)


def _take(state: State, seat: int, events: list[Event]) -> Card | None:
    if not state.pile:
        if len(state.discards) == 1:
            return None
        state.shuffles += 1
        state.pile = shuffled(state.discards[:-1], state.key, state.shuffles)
        state.discards = state.discards[-1:]
        events.append(Reshuffled(len(state.pile)))
    card, state.pile = state.pile[0], state.pile[1:]
    _replace(state, seat, tuple(sorted((*state.hands[seat], card))))
    state.empty_passes = 0
    return card


def _report(state: State, drew: Drew, events: list[Event]) -> None:
    events.append(drew)
    if state.rules.sips:
        sips = list(state.sips)
        sips[drew.seat] += CAUGHT_SIPS if drew.reason == "catch" else drew.count
        state.sips = tuple(sips)
