"""What happens at a table besides the play itself."""

from msgspec import Struct

from games.engine.events import Event
from games.table.commands import Reaction


class TimedOut(Struct, frozen=True, tag="timeout"):
    seat: int


class Covered(Struct, frozen=True, tag="cover"):
    seat: int


class Reacted(Struct, frozen=True, tag="react"):
    seat: int
    reaction: Reaction


TableEvent = Event | TimedOut | Covered | Reacted
