"""What a round is worth, and when a match is won."""

from collections.abc import Iterable, Sequence

from games.engine.cards import POINTS, Card
from games.engine.rules import Rules, side_of


def points_in(hand: Iterable[Card]) -> int:
    return sum(POINTS[card] for card in hand)


def winning_seats(rules: Rules, winner: int, seats: int) -> list[int]:
    """The winner and any partners."""
    return [seat for seat in range(seats) if side_of(rules, seat) == side_of(rules, winner)]


def round_points(rules: Rules, winner: int, hands: Sequence[Iterable[Card]]) -> int:
    winners = winning_seats(rules, winner, len(hands))
    return sum(points_in(hand) for seat, hand in enumerate(hands) if seat not in winners)


def match_is_won(rules: Rules, scores: Iterable[int]) -> bool:
    """Asked after a round. With a target of 0, one round is the match."""
    return max(scores) >= rules.target
