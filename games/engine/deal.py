"""From a shuffled deck to the first turn."""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise

from games.engine.cards import CARDS, DECK, NUMBERS, PLUS_FOUR, REVERSE, Card, colour_of, face_of
from games.engine.errors import Unreadable, gettext_noop
from games.engine.events import Dealt, Event, Reversed
from games.engine.play import take_effect
from games.engine.rules import Rules, check_seats
from games.engine.shuffle import shuffled
from games.engine.state import Cards, State

_ALL_BUT_PLUS_FOUR = frozenset(CARDS) - {PLUS_FOUR}


def deal(rules: Rules, seats: int, key: bytes, starter: int) -> tuple[State, list[Event]]:
    hands, pile = _split(shuffled(DECK, key, 1), [rules.hand_size] * seats)
    return turn_up(rules, hands, pile, key, starter)


def turn_up(
    rules: Rules, hands: Sequence[Cards], pile: Cards, key: bytes, starter: int
) -> tuple[State, list[Event]]:
    """Opens a round whose hands are dealt."""
    check_seats(rules, len(hands))
    may_stay = _ALL_BUT_PLUS_FOUR if rules.opening_effect else NUMBERS
    if not pile or may_stay.isdisjoint(chain(pile, *hands)):
        raise Unreadable(gettext_noop("There is no card that could be turned up."))

    shuffles = 1
    while pile[0] not in may_stay:
        shuffles += 1
        if may_stay.isdisjoint(pile):
            gathered = shuffled([*chain(*hands), *pile], key, shuffles)
            hands, pile = _split(gathered, [len(hand) for hand in hands])
        else:
            pile = shuffled(pile, key, shuffles)

    top = pile[0]
    state = State(
        rules=rules,
        key=key,
        shuffles=shuffles,
        hands=tuple(tuple(sorted(hand)) for hand in hands),
        pile=pile[1:],
        discards=(top,),
        colour=colour_of(top),
        current=starter,
        sips=(0,) * len(hands) if rules.sips else (),
    )
    return state, [Dealt(starter, top), *_opening_effect(state, top)]


def next_starter(previous: int, seats: int) -> int:
    return (previous + 1) % seats


def _opening_effect(state: State, top: Card) -> list[Event]:
    events: list[Event] = []
    dealer = state.seat_after(state.current, -1)
    if face_of(top) == REVERSE:
        state.direction, state.current = -1, dealer
        events.append(Reversed(state.direction))
    else:
        take_effect(state, dealer, top, events)
    return events


def _split(cards: Cards, sizes: list[int]) -> tuple[list[Cards], Cards]:
    ends = list(accumulate(sizes, initial=0))
    return [cards[start:end] for start, end in pairwise(ends)], cards[ends[-1] :]
