"""What an attentive onlooker remembers of a round."""

from functools import cache, lru_cache
from typing import Final

from games.bots.tells import HABITS, KIND, Tells, all_but
from games.bots.tips import Danger, danger, urgency
from games.engine.cards import BLACK, CARDS, COLOUR_CARD, DECK, Card, Colour, colour_of
from games.engine.events import (
    Dealt,
    Drew,
    Event,
    Passed,
    Played,
    Reshuffled,
    Reversed,
    Rotated,
    Swapped,
    Threatened,
)
from games.engine.legal import answering, fitting
from games.engine.rules import Rules

COPIES: Final = bytes(map(DECK.count, CARDS))

_NOTHING_PASSED_OVER = (all_but(()),) * HABITS
_ruling_out = cache(all_but)


class Memory:
    """Folded from public events alone, so one serves every seat."""

    __slots__ = (
        "colour",
        "colour_before",
        "direction",
        "hands",
        "moves",
        "out",
        "rules",
        "threatened",
        "top",
    )

    def __init__(self, rules: Rules, seats: int) -> None:
        self.rules = rules
        self.hands = [Tells(rules.hand_size) for _ in range(seats)]
        self.out = bytearray(COPIES)
        """How many of each kind of card are not among the discards."""
        self.top: Card = COLOUR_CARD
        self.colour: Colour | None = None
        self.colour_before: Colour | None = None
        """The colour that the top card was played on, which decides a challenge."""
        self.direction = 1
        self.threatened = False
        self.moves = 0

    def observe(self, event: Event) -> None:
        match event:
            case Played():
                self._played(event)
            case Drew():
                self._drew(event)
            case Passed():
                self.moves += 1
                self._could_not_follow(self.hands[event.seat])
            case Threatened():
                self.threatened = True
            case Reversed():
                self.direction = event.direction
            case Dealt():
                self._discard(event.card, colour_of(event.card))
            case Swapped(seat=seat, other=other):
                self.hands[seat], self.hands[other] = self.hands[other], self.hands[seat]
            case Rotated():
                self.hands = self.hands[-event.direction :] + self.hands[: -event.direction]
            case Reshuffled():
                self._reshuffled()

    def _played(self, event: Played) -> None:
        self.moves += 1
        hand = self.hands[event.seat]
        if self.threatened or event.jumped:
            hand.played(event.card, _NOTHING_PASSED_OVER)
        else:
            following = self.hands[(event.seat + self.direction) % len(self.hands)]
            threat = danger(following.size, [each.size for each in self.hands if each is not hand])
            hand.played(event.card, _passed_over(event.card, self.top, self.colour, threat))
        if event.card in BLACK:
            hand.named = event.colour
        self._discard(event.card, event.colour)

    def _drew(self, event: Drew) -> None:
        hand, count = self.hands[event.seat], event.count
        if event.reason == "turn":
            # Under `draw_to_match`, no card before the last one fitted either.
            if count > 1:
                hand.drew(count - 1)
                count = 1
            self._could_not_follow(hand)
        elif event.reason == "penalty":
            hand.lacks(_ruling_out(answering(self.rules, self.top)))
        if event.reason != "catch":
            self.moves += 1
            self.threatened = False
        hand.drew(count)

    def _could_not_follow(self, hand: Tells) -> None:
        hand.lacks(_ruling_out(fitting(self.top, self.colour)))
        if hand.named == self.colour:
            hand.named = None

    def _discard(self, card: Card, colour: Colour | None) -> None:
        self.top, self.colour, self.colour_before = card, colour, self.colour
        # Hands that were laid out may hold more copies than a deck has.
        if self.out[KIND[card]]:
            self.out[KIND[card]] -= 1

    def _reshuffled(self) -> None:
        in_no_hand = all_but({card for card in CARDS if not self.out[KIND[card]]})
        for hand in self.hands:
            hand.lacks(in_no_hand)
        self.out = bytearray(COPIES)
        self.out[KIND[self.top]] -= 1


@lru_cache(maxsize=8192)
def _passed_over(card: Card, top: Card, colour: Colour | None, threat: Danger) -> tuple[int, ...]:
    fits, urgent = fitting(top, colour), urgency(threat)
    more_urgent = frozenset(other for other in fits if urgent[other] > urgent[card])
    left = colour is not None and colour_of(card) != colour
    colour_left = frozenset(other for other in fits if left and colour_of(other) == colour)
    return _ruling_out(frozenset()), _ruling_out(more_urgent), _ruling_out(colour_left)
