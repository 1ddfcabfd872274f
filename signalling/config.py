"""The voice settings. `docs/settings.md` explains each."""

import re
from typing import Annotated

from django.core.exceptions import ImproperlyConfigured
from msgspec import Meta, Struct

# A browser refuses to make any connection at all if one of its servers' addresses is malformed.
_TURN_URL = re.compile(r"turns?:([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?(\?transport=(udp|tcp))?")


class Voice(Struct, frozen=True):
    stun_host: str = ""
    stun_port: Annotated[int, Meta(ge=0, le=65_535)] = 0
    turn_urls: str = ""
    turn_secret: str = ""

    def __post_init__(self) -> None:
        for url in self.relays:
            if not _TURN_URL.fullmatch(url):
                raise ImproperlyConfigured(
                    "ONO_TURN_URLS must list addresses like turn:ono.example.org:3478, "
                    f"and {url!r} is not one."
                )
        if bool(self.relays) != bool(self.turn_secret):
            raise ImproperlyConfigured("Set both ONO_TURN_URLS and ONO_TURN_SECRET, or neither.")

    @property
    def relays(self) -> list[str]:
        return self.turn_urls.lower().replace(",", " ").split()
