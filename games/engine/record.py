"""A finished round as a file: enough to deal and play it again, and nothing about the table."""

from collections.abc import Iterator
from typing import Annotated, Final

import msgspec
from msgspec import Meta, Struct

from games.engine.actions import read_move
from games.engine.cards import Card
from games.engine.deal import deal
from games.engine.errors import Refused
from games.engine.events import Event
from games.engine.play import apply
from games.engine.rules import Rules, check_seats
from games.engine.shuffle import (
    MAX_CONTRIBUTION_BYTES,
    MIN_CONTRIBUTION_BYTES,
    SEED_BYTES,
    commitment_to,
    draw_lot,
    round_key,
)
from games.engine.state import State

FORMAT: Final = 1

_BYTE = "(?:[0-9a-fA-F]{2})"
Digest = Annotated[str, Meta(pattern=rf"^{_BYTE}{{{SEED_BYTES}}}$(?!\n)")]
Contribution = Annotated[
    str, Meta(pattern=rf"^{_BYTE}{{{MIN_CONTRIBUTION_BYTES},{MAX_CONTRIBUTION_BYTES}}}$(?!\n)")
]


class Result(Struct, frozen=True):
    winner: int
    points: int
    hands: list[list[Card]]

    @classmethod
    def of(cls, state: State) -> "Result | None":
        if state.winner is None:
            return None
        return cls(state.winner, state.points, [list(hand) for hand in state.hands])


class Record(Struct, frozen=True):
    format: int
    rules: Rules
    names: list[str]
    commitment: Digest
    seed: Digest
    contributions: list[Contribution | None]
    starter: int | None
    """Null when the starting seat was drawn by lot."""
    dealt: list[list[Card]]
    """The hands before the first action."""
    actions: list[str]
    result: Result


class Broken(Exception):
    """Names the first thing in a record that does not hold."""


def open_round(
    rules: Rules, seed: bytes, contributions: list[bytes | None], starter: int | None
) -> tuple[State, list[Event]]:
    seats, key = len(contributions), round_key(seed, contributions)
    return deal(rules, seats, key, draw_lot(key, seats) if starter is None else starter)


def opening(record: Record) -> tuple[State, list[Event]]:
    seats = len(record.contributions)
    try:
        check_seats(record.rules, seats)
    except Refused as error:
        raise Broken(f"The contributions are for {seats} seats. {error}") from None
    if len(record.names) != seats:
        raise Broken(f"There are {len(record.names)} names for {seats} seats.")
    if record.starter is not None and record.starter not in range(seats):
        raise Broken(f"The starter, {record.starter}, is not a seat.")
    contributions = [bytes.fromhex(value) if value else None for value in record.contributions]
    return open_round(record.rules, bytes.fromhex(record.seed), contributions, record.starter)


def replay(record: Record) -> Iterator[tuple[State, list[Event]]]:
    """The round after the deal, and after each action."""
    state, events = opening(record)
    yield state, events
    for number, move in enumerate(record.actions):
        try:
            state, events = apply(state, *read_move(move))
        except Refused as error:
            raise Broken(f"Action {number}, {move[:40]!r}, is refused: {error}") from None
        yield state, events


def verify(record: Record) -> None:
    if commitment_to(bytes.fromhex(record.seed)) != record.commitment.lower():
        raise Broken("The commitment is not the SHA-256 of the seed.")
    states = (state for state, _ in replay(record))
    state = next(states)
    if [sorted(hand) for hand in record.dealt] != [list(hand) for hand in state.hands]:
        raise Broken("The deal does not follow from the seed and the contributions.")
    for later in states:
        state = later
    result = Result.of(state)
    if result is None:
        raise Broken("The actions end before the round does, so there is no result.")
    claimed = msgspec.structs.replace(record.result, hands=list(map(sorted, record.result.hands)))
    for name in Result.__struct_fields__:
        if getattr(claimed, name) != getattr(result, name):
            raise Broken(
                f"The result is wrong: the actions lead to {name} {getattr(result, name)}."
            )
