"""Chance that anyone can recompute. `docs/fair-deals.md` specifies it, and saved rounds depend on it."""

import struct
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import chain, count
from typing import Final

from games.engine.cards import Card

SEED_BYTES: Final = 32
MIN_CONTRIBUTION_BYTES: Final = 16
MAX_CONTRIBUTION_BYTES: Final = 32

_DOMAIN = b"ONO deal 1"
_LOT_STREAM = 0
_WORD_RANGE = 2**32
_EIGHT_WORDS = struct.Struct(">8I")


def commitment_to(seed: bytes) -> str:
    return sha256(seed).hexdigest()


def round_key(seed: bytes, contributions: Sequence[bytes | None]) -> bytes:
    # The length bytes keep one seat's value from being read as part of its neighbour's.
    parts = (bytes([len(value or b"")]) + (value or b"") for value in contributions)
    return sha256(_DOMAIN + seed + b"".join(parts)).digest()


def draw_lot(key: bytes, seats: int) -> int:
    return _below(seats, _words(key, _LOT_STREAM))


def shuffled(cards: Sequence[Card], key: bytes, number: int) -> tuple[Card, ...]:
    """The round's shuffle of that `number`, counted from 1: Fisher-Yates, from the last place down."""
    order = list(cards)
    words = _words(key, number)
    for place in range(len(order) - 1, 0, -1):
        other = _below(place + 1, words)
        order[place], order[other] = order[other], order[place]
    return tuple(order)


def _words(key: bytes, stream: int) -> Iterator[int]:
    blocks = (sha256(key + struct.pack(">II", stream, block)).digest() for block in count())
    return chain.from_iterable(map(_EIGHT_WORDS.unpack, blocks))


def _below(bound: int, words: Iterator[int]) -> int:
    # Words past the last whole multiple of the bound would favour the low results.
    limit = _WORD_RANGE - _WORD_RANGE % bound
    while (word := next(words)) >= limit:
        pass
    return word % bound
