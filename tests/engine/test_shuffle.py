from collections import Counter
from hashlib import sha256

from games.engine.cards import DECK
from games.engine.shuffle import draw_lot, round_key, shuffled

DEALS = 12_000


def keys(count):
    return (round_key(sha256(b"%d" % number).digest(), [None, None]) for number in range(count))


def test_every_card_is_equally_likely_in_every_position():
    cards = [str(place) for place in range(len(DECK))]
    seen = Counter(pair for key in keys(DEALS) for pair in enumerate(shuffled(cards, key, 1)))

    expected = DEALS / len(cards)
    assert len(seen) == len(cards) ** 2
    chi_squared = sum((count - expected) ** 2 / expected for count in seen.values())
    mean = len(cards) * (len(cards) - 1)
    assert abs(chi_squared - mean) < 4 * (2 * mean) ** 0.5
    assert all(abs(count - expected) < 5 * expected**0.5 for count in seen.values())


def test_every_seat_is_equally_likely_to_start():
    starts = Counter(draw_lot(key, 3) for key in keys(DEALS))
    assert all(abs(starts[seat] - DEALS / 3) < 200 for seat in range(3))


def test_each_contribution_and_its_seat_changes_the_key():
    seed, one, other = bytes(32), b"a" * 16, b"b" * 16
    variants = [[None, None], [one, None], [None, one], [one, other], [one + other, None]]
    assert len({round_key(seed, contributions) for contributions in variants}) == len(variants)


def test_each_shuffle_of_a_round_is_its_own():
    key = next(keys(1))
    assert shuffled(DECK, key, 1) == shuffled(DECK, key, 1) != shuffled(DECK, key, 2)
