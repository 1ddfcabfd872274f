"""Every wait, in seconds. `docs/settings.md` explains each."""

from typing import Annotated

from msgspec import Meta, Struct

Seconds = Annotated[float, Meta(ge=0, le=86_400)]


class Delays(Struct, frozen=True):
    call: Seconds = 3
    catch: Seconds = 1.5
    computer: Seconds = 1.1
    head_start: Seconds = 1
    contribution: Seconds = 2
    quick_match: Seconds = 8
    absence: Seconds = 30
    host_absence: Seconds = 120
    seat_link: Seconds = 120
    reaction: Seconds = 1
    silence: Seconds = 9
    heartbeat: Seconds = 1.5
    voice_link: Seconds = 8
    microphone_check: Seconds = 10
    turn_credentials: Seconds = 3600
