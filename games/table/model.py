"""The table as it is stored. Fields are stored by position: a new one goes last, with a default."""

from collections.abc import Iterator
from typing import Final, Literal

from msgspec import Struct

from games.bots.levels import Level
from games.engine.errors import Refused, gettext_noop
from games.engine.events import Event
from games.engine.position import Position
from games.engine.record import open_round
from games.engine.rules import Rules
from games.engine.state import State
from games.visitor import Avatar

Kind = Literal["private", "quick", "practice"]
Phase = Literal["waiting", "playing", "over"]

STAND_IN_LEVEL: Final[Level] = "medium"
TURN_SECONDS: Final[dict[Kind, int | None]] = {"private": 60, "quick": 30, "practice": None}


class Offer(Struct, array_like=True, frozen=True):
    token_hash: str
    until: float


class Player(Struct, array_like=True):
    """A person, who has a `visitor`, or a computer player, which has a `level`."""

    id: str
    """Public, and lasts while seats are renumbered."""
    name: str
    avatar: Avatar
    visitor: str | None = None
    level: Level | None = None
    score: int = 0
    wins: int = 0
    contribution: bytes | None = None
    has_connected: bool = False
    covered: bool = False
    timeouts: int = 0
    wants_rematch: bool = False
    reacted_at: float = 0
    offer: Offer | None = None

    @property
    def playing_level(self) -> Level | None:
        """The level of the computer player that makes this seat's moves, if one does."""
        return STAND_IN_LEVEL if self.covered else self.level


class Entrant(Struct, array_like=True, frozen=True):
    """Who was dealt in, as the score sheet shows them after they have gone."""

    id: str
    name: str
    avatar: Avatar
    level: Level | None


class Exposure(Struct, array_like=True):
    """The waits of one missed call. Their ends are saved changes, so a view needs no clock."""

    since: float
    shielded: bool
    """No player may catch yet."""
    held: bool = True
    """The exposed seat may do nothing but call yet."""


class Plan(Struct, array_like=True, frozen=True):
    """A computer player's next move, and when it will make it."""

    at: float
    seat: int
    action: str


class Round(Struct, array_like=True):
    number: int
    seed: bytes
    contributions: list[bytes | None]
    starter: int
    by_lot: bool
    entrants: list[Entrant]
    state: State
    turn_since: float
    moves: str = ""
    """One to a line. A single string is the cheapest to save after every move."""
    exposures: dict[int, Exposure] = {}
    plan: Plan | None = None
    counted: bool = True
    scores: list[int] = []
    """The match totals once the round is over."""
    ends_match: bool = False
    layout: Position | None = None
    """Cards laid out by hand in place of the deal. No request or setting can set it."""

    def opening(self) -> tuple[State, list[Event]]:
        if self.layout:
            return self.layout.opening()
        return open_round(self.state.rules, self.seed, self.contributions, self.starter)


class Table(Struct, array_like=True):
    code: str
    kind: Kind
    size: int
    rules: Rules
    """For the next match. Those in force are the round's."""
    turn_seconds: int | None
    host: str | None
    next_seed: bytes
    next_commitment: str
    waiting_since: float
    version: int = 0
    revision: int = 0
    """Rises when anything but the play changes, and tells when to send the roster again."""
    turn: int = 0
    seats: list[Player | None] = []
    queue: list[Player] = []
    """Late arrivals, who sit down at the next deal."""
    round: Round | None = None
    locked: bool = False
    paused: bool = False
    removed: list[str] = []
    receipts: dict[str, str] = {}
    connections: dict[str, list[str]] = {}
    """For each process with a socket here, the members connected to it."""
    away: dict[str, float] = {}
    """The members with no socket, and since when."""
    attended: bool = False
    running: bool = False
    ready_since: float | None = None
    """When a table that deals by itself got everyone that it needs."""

    @property
    def phase(self) -> Phase:
        if self.round is None:
            return "waiting"
        return "playing" if self.round.state.winner is None else "over"

    @property
    def live_round(self) -> Round | None:
        return self.round if self.round and self.round.state.winner is None else None

    @property
    def rules_in_force(self) -> Rules:
        return self.round.state.rules if self.round and not self.round.ends_match else self.rules

    def seated(self) -> list[Player]:
        return [player for player in self.seats if player]

    def players(self) -> list[Player]:
        return self.seated() + self.queue

    def people(self) -> Iterator[Player]:
        return (player for player in self.players() if player.visitor)

    def members(self) -> set[str]:
        """The visitors whose presence matters."""
        visitors = (self.host, *(player.visitor for player in self.players()))
        return {visitor for visitor in visitors if visitor}

    def is_present(self, player: Player) -> bool:
        return player.visitor not in self.away

    def seat_of(self, visitor: str) -> int | None:
        for seat, player in enumerate(self.seats):
            if player and player.visitor == visitor:
                return seat
        return None

    def person(self, visitor: str) -> Player | None:
        return next((player for player in self.players() if player.visitor == visitor), None)

    def own_seat(self, visitor: str) -> int:
        seat = self.seat_of(visitor)
        if seat is None:
            raise _not_seated()
        return seat

    def own_player(self, visitor: str) -> Player:
        player = self.person(visitor)
        if player is None:
            raise _not_seated()
        return player

    def player_at(self, seat: int) -> Player:
        player = self.seats[seat]
        assert player, "no seat is empty during a round"
        return player


def no_round() -> Refused:
    return Refused("no_round", gettext_noop("No round is being played."))


def _not_seated() -> Refused:
    return Refused("not_seated", gettext_noop("You have no seat at this table."))
