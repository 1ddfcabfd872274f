"""What the server sends. Each type lists what its reader may know; nothing is copied wholesale."""

from msgspec import UNSET, Struct, UnsetType

from games.bots.levels import Level
from games.engine.cards import Card
from games.engine.rules import Rules
from games.engine.views import PublicView
from games.table.events import TableEvent
from games.table.model import Kind
from games.visitor import Avatar


class WaitingView(Struct, frozen=True, tag_field="phase", tag="waiting"):
    next_commitment: str
    seat: int | None = None


class PlayingView(PublicView, frozen=True, tag_field="phase", tag="playing"):
    next_commitment: str
    turn: int
    timer: int | None
    """Milliseconds left for this turn."""
    seat: int | None = None
    hand: tuple[Card, ...] | UnsetType = UNSET
    legal: list[str] = []


class OverView(PlayingView, frozen=True, kw_only=True, tag="over"):
    winner: int
    points: int
    scores: list[int]


View = WaitingView | PlayingView | OverView


class PlayerView(Struct, frozen=True):
    id: str
    name: str
    avatar: Avatar
    level: Level | None
    """Null for a person."""
    side: int | None
    """Under `teams`, 0 or 1."""
    host: bool
    present: bool
    covered: bool
    wants_rematch: bool
    score: int
    wins: int


class SheetRow(Struct, frozen=True):
    id: str
    name: str
    avatar: Avatar
    level: Level | None
    side: int | None
    hand: tuple[Card, ...]
    points: int
    """What the hand is worth."""
    score: int
    won: bool


class Sheet(Struct, frozen=True):
    """The score sheet of the round that is over, by its seats."""

    rows: list[SheetRow]
    rules: Rules
    counted: bool
    ends_match: bool
    replay_id: str


class Roster(Struct, frozen=True):
    """What seldom changes, and so is sent only when it has."""

    code: str
    kind: Kind
    size: int
    seats: list[PlayerView | None]
    queue: list[PlayerView]
    rules: Rules
    preset: str | None
    next_rules: Rules
    next_preset: str | None
    turn_seconds: int | None
    locked: bool
    paused: bool
    running: bool
    round: int
    commitment: str | None
    """That of the round in play or just over."""
    fills_in: int | None
    """Milliseconds until computer players take a quick match's empty seats."""
    sheet: Sheet | None


class You(Struct, frozen=True):
    player: str | None
    """Your `id` among the seats or in the queue."""
    host: bool
    can_sit: bool
    contributed: bool


class StateMessage(Struct, frozen=True, gc=False, tag="state"):
    version: int
    events: list[TableEvent]
    view: View
    ack: str | UnsetType = UNSET
    table: Roster | UnsetType = UNSET
    you: You | UnsetType = UNSET


class PongMessage(Struct, frozen=True, tag="pong"):
    version: int


class HintMessage(Struct, frozen=True, tag="hint"):
    id: str
    turn: int
    action: str | None


class ErrorMessage(Struct, frozen=True, tag="error"):
    id: object
    code: str
    message: str


Message = StateMessage | PongMessage | HintMessage | ErrorMessage
