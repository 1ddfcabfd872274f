"""What the panels around the play need from the server."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import msgspec
from django.conf import settings

from games.engine.rules import MAX_SEATS, MIN_SEATS, SIPS_AGE, WINNER_SIPS
from games.service.current import current_service
from games.table.commands import MAX_TURN_SECONDS, MIN_TURN_SECONDS
from games.visitor import AVATARS
from lobby.links import table_url
from lobby.options import options, presets
from lobby.profiles import profile_of
from lobby.requests import VisitorRequest

_TURN_SECONDS = (MIN_TURN_SECONDS, 15, 20, 30, 45, 60, 90, 120, MAX_TURN_SECONDS)


def room_context(request: VisitorRequest, code: str) -> dict[str, object]:
    service, url, half = current_service(), table_url(request, code), len(code) // 2
    for_scripts = {
        "url": url,
        "version": settings.STATIC_VERSION,
        "profile": profile_of(request),
        "avatars": AVATARS,
        "options": options(sips_allowed=service.sips_allowed),
        "presets": presets(),
        "turnSeconds": _TURN_SECONDS,
        "seatLinkSeconds": service.delays.seat_link,
        "sipsAge": SIPS_AGE,
        "winnerSips": WINNER_SIPS,
    }
    room = {
        "code": code,
        "spoken_code": f"{code[:half]} {code[half:]}",
        "url": url,
        "only_works_here": _only_works_here(url),
        "sizes": range(MIN_SEATS, MAX_SEATS + 1),
        "data": msgspec.to_builtins(for_scripts),
    }
    return {"room": room}


def _only_works_here(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    with suppress(ValueError):
        address = ip_address(host)
        return address.is_loopback or address.is_unspecified
    return host.rpartition(".")[2] == "localhost"
