"""What happened, as everyone at the table saw it. No event names a hidden card."""

from typing import Literal

from msgspec import Struct

from games.engine.cards import Card, Colour

DrawReason = Literal["turn", "penalty", "challenge", "catch"]


class _Event(Struct, frozen=True, gc=False):
    pass


class Dealt(_Event, frozen=True, tag="deal"):
    """`seat` is the starting seat, before the turned-up `card` has any effect."""

    seat: int
    card: Card


class Played(_Event, frozen=True, tag="play"):
    seat: int
    card: Card
    colour: Colour | None
    jumped: bool


class Drew(_Event, frozen=True, tag="draw"):
    seat: int
    count: int
    reason: DrawReason


class Passed(_Event, frozen=True, tag="pass"):
    seat: int


class Skipped(_Event, frozen=True, tag="skip"):
    seat: int


class Reversed(_Event, frozen=True, tag="reverse"):
    direction: int


class Threatened(_Event, frozen=True, tag="penalty"):
    """`seat` must answer or take `total` cards."""

    seat: int
    total: int


class Challenged(_Event, frozen=True, tag="challenge"):
    seat: int
    against: int
    guilty: bool


class Swapped(_Event, frozen=True, tag="swap"):
    seat: int
    other: int


class Rotated(_Event, frozen=True, tag="rotate"):
    """Every hand moved one seat on."""

    direction: int


class Called(_Event, frozen=True, tag="call"):
    seat: int


class Exposed(_Event, frozen=True, tag="expose"):
    seat: int


class Caught(_Event, frozen=True, tag="catch"):
    """`by` is null when the table caught `seat`."""

    seat: int
    by: int | None


class Reshuffled(_Event, frozen=True, tag="reshuffle"):
    """All discards but the top card became the pile."""

    count: int


class Won(_Event, frozen=True, tag="win"):
    seat: int
    points: int
    blocked: bool


Event = (
    Dealt
    | Played
    | Drew
    | Passed
    | Skipped
    | Reversed
    | Threatened
    | Challenged
    | Swapped
    | Rotated
    | Called
    | Exposed
    | Caught
    | Reshuffled
    | Won
)
