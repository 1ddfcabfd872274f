"""Plays by the tips, with common sense for what they leave out: swaps, challenges and partners."""

from random import Random

from games.bots.memory import Memory
from games.bots.seat import (
    cards_gained,
    partners,
    play,
    playable_cards,
    rivals,
    seat_after,
    without_playing,
)
from games.bots.tips import CALM, SHORT_HAND, best_card, danger, ranked_colours
from games.engine.actions import CHALLENGE
from games.engine.cards import Card, Colour
from games.engine.views import SeatView

# So many cards seldom lack a colour.
_SUSPICIOUS_HAND = 6


def medium_turn(view: SeatView, memory: Memory, rng: Random) -> str:
    counts = view.public.counts
    cards = _best_for_swapping(view, playable_cards(view))
    if not cards:
        suspicious = CHALLENGE in view.legal and counts[seat_after(view, -1)] >= _SUSPICIOUS_HAND
        return CHALLENGE if suspicious else without_playing(view)
    threat = danger(counts[seat_after(view)], [counts[seat] for seat in rivals(view)])
    colours = ranked_colours(view.hand)
    card = best_card(cards, colours, CALM if view.public.pending else threat)
    return play(view, card, _partners_colour(view, memory) or colours[0])


def _best_for_swapping(view: SeatView, cards: list[Card]) -> list[Card]:
    """The cards that leave the seat with the shortest hand."""
    gains = [cards_gained(view, card) for card in cards]
    return [card for card, gain in zip(cards, gains, strict=True) if gain == min(gains)]


def _partners_colour(view: SeatView, memory: Memory) -> Colour | None:
    """What a partner who is nearer to going out has asked for."""
    for seat in partners(view):
        if view.public.counts[seat] <= min(SHORT_HAND, len(view.hand) - 2):
            return memory.hands[seat].named
    return None
