"""What a client can ask of a table. `docs/protocol.md` says who may send each."""

from typing import Annotated, Final, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from games.bots.levels import Level
from games.engine.record import Contribution, Digest
from games.engine.rules import MAX_SEATS, MIN_SEATS
from games.visitor import Avatar

MIN_TURN_SECONDS: Final = 10
MAX_TURN_SECONDS: Final = 300

CommandId = Annotated[str, Meta(min_length=1, max_length=40)]
Size = Annotated[int, Meta(ge=MIN_SEATS, le=MAX_SEATS)]
TurnSeconds = Annotated[int, Meta(ge=MIN_TURN_SECONDS, le=MAX_TURN_SECONDS)]
Token = Annotated[str, Meta(min_length=32, max_length=64)]
Reaction = Literal["laugh", "wow", "cry", "angry", "clap", "think"]


class _Command(Struct, frozen=True, gc=False):
    id: CommandId


class Act(_Command, frozen=True, tag="act"):
    action: str
    turn: int | None = None


class Sit(_Command, frozen=True, tag="sit"):
    name: str
    avatar: Avatar | None = None


class Rename(_Command, frozen=True, tag="rename"):
    name: str
    avatar: Avatar | None = None


class Leave(_Command, frozen=True, tag="leave"):
    pass


class Back(_Command, frozen=True, tag="back"):
    """Takes the seat back from the computer player that covers it."""


class Contribute(_Command, frozen=True, tag="contribute"):
    commitment: Digest
    value: Contribution


class Start(_Command, frozen=True, tag="start"):
    pass


class React(_Command, frozen=True, tag="react"):
    reaction: Reaction


class OfferSeat(_Command, frozen=True, tag="offer_seat"):
    """Whoever soon shows this random token takes the seat over."""

    token: Token


class ClaimSeat(_Command, frozen=True, tag="claim_seat"):
    token: Token


class AddBot(_Command, frozen=True, tag="add_bot"):
    level: Level


class Remove(_Command, frozen=True, tag="remove"):
    player: str


class HandOver(_Command, frozen=True, tag="hand_over"):
    player: str


class SwapSeats(_Command, frozen=True, tag="swap_seats"):
    player: str
    other: str


class Configure(_Command, frozen=True, tag="configure"):
    """What is left out stays as it is."""

    rules: dict[str, object] | UnsetType = UNSET
    adults: bool = False
    seats: Size | UnsetType = UNSET
    turn_seconds: TurnSeconds | UnsetType | None = UNSET
    locked: bool | UnsetType = UNSET


class Pause(_Command, frozen=True, tag="pause"):
    paused: bool


Command = (
    Act
    | Sit
    | Rename
    | Leave
    | Back
    | Contribute
    | Start
    | React
    | OfferSeat
    | ClaimSeat
    | AddBot
    | Remove
    | HandOver
    | SwapSeats
    | Configure
    | Pause
)
