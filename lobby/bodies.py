"""The JSON bodies of the HTTP calls, and of their answers."""

from typing import Literal

from msgspec import Struct

from games.bots.levels import Level
from games.table.commands import Size
from games.visitor import Avatar

QuickSize = Literal[2, 4]


class NewTable(Struct):
    seats: Size = 4
    rules: dict[str, object] = {}
    adults: bool = False


class NewPractice(Struct):
    seats: Size = 2
    level: Level = "medium"
    rules: dict[str, object] = {}


class NewQuickMatch(Struct):
    seats: QuickSize = 4


class NewProfile(Struct):
    name: str = ""
    avatar: Avatar | None = None


class Created(Struct):
    code: str
    url: str


class Refusal(Struct):
    error: str
    code: str
