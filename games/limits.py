"""How much one visitor, address or table may ask for. `docs/settings.md` explains each."""

from typing import Annotated

from msgspec import Meta, Struct

Positive = Annotated[int, Meta(gt=0)]


class Limits(Struct, frozen=True):
    frame_bytes: Positive = 64 * 1024
    commands_per_second: Positive = 20
    command_burst: Positive = 200
    unread_bytes: Positive = 256 * 1024
    name_characters: Positive = 24
    name_bytes: Positive = 200
    sockets_per_address: Positive = 500
    sockets_per_player: Positive = 12
    watchers: Positive = 100
    tables_per_minute: Positive = 60
    quick_matches_per_minute: Positive = 600
    unknown_codes_per_minute: Positive = 60
    rounds: Positive = 10_000
    tables: Positive = 500_000
    microphone_checks: Positive = 3
    microphone_checks_per_minute: Positive = 10
    idle_days: Positive = 14
