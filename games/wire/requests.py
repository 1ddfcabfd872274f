"""What a client sends on the table socket: the table's commands, and two that change nothing."""

from msgspec import Struct

from games.table.commands import Command, CommandId


class Ping(Struct, frozen=True, tag="ping"):
    pass


class Hint(Struct, frozen=True, tag="hint"):
    id: CommandId


Request = Command | Ping | Hint
