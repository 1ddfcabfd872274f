"""Tells a browser the address that its packets come from (RFC 8489), so no third party need.

aioice has a codec for this, but importing it brings a whole DNS library into every server.
"""

import asyncio
import ipaddress
import logging
import socket
import struct
import time
from collections import Counter
from collections.abc import Callable
from typing import Any, Final, cast

from signalling.config import Voice

log = logging.getLogger(__name__)

ANSWERS_PER_ADDRESS: Final = 200
ANSWERS_IN_ALL: Final = 5000

_HEADER = struct.Struct("!HH16s")
_COOKIE = bytes.fromhex("2112a442")
_BINDING_REQUEST, _BINDING_SUCCESS, _XOR_MAPPED_ADDRESS = 0x0001, 0x0101, 0x0020

_tried: set[tuple[str, int]] = set()


def answer(request: bytes, host: str, port: int) -> bytes | None:
    """None for anything but a binding request."""
    if len(request) < _HEADER.size:
        return None
    kind, length, key = _HEADER.unpack_from(request)
    if (kind, length, key[:4]) != (_BINDING_REQUEST, len(request) - _HEADER.size, _COOKIE):
        return None
    address = ipaddress.ip_address(host)
    packed = (getattr(address, "ipv4_mapped", None) or address).packed
    family = 1 if len(packed) == 4 else 2
    value = family.to_bytes(2) + _masked(port.to_bytes(2), key) + _masked(packed, key)
    attribute = struct.pack("!HH", _XOR_MAPPED_ADDRESS, len(value)) + value
    return _HEADER.pack(_BINDING_SUCCESS, len(attribute), key) + attribute


def _masked(value: bytes, key: bytes) -> bytes:
    return bytes(one ^ other for one, other in zip(value, key, strict=False))


class Responder(asyncio.DatagramProtocol):
    """A sender's address can be forged, so only so many answers a second go to any one."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._second = 0
        self._asked: Counter[str] = Counter()
        self._answered = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast("asyncio.DatagramTransport", transport)

    def datagram_received(self, data: bytes, addr: tuple[Any, ...]) -> None:
        host, port = addr[:2]
        if self._second != (second := int(self._clock())):
            self._second, self._asked, self._answered = second, Counter(), 0
        if self._answered >= ANSWERS_IN_ALL or self._asked[host] >= ANSWERS_PER_ADDRESS:
            return
        if response := answer(data, host, port):
            self._asked[host] += 1
            self._answered += 1
            self._transport.sendto(response, addr)


async def listen_beside(voice: Voice, site: tuple[str, int | None] | None) -> None:
    """Tries, once, to answer at an address of the site, or where the settings say."""
    site_host, site_port = site if site and site[1] else ("", 0)
    address = (voice.stun_host or site_host, voice.stun_port or site_port or 0)
    if voice.relays or address in _tried or not all(address):
        return
    _tried.add(address)
    try:
        # Every worker answers, so that none is missed when it dies.
        await asyncio.get_running_loop().create_datagram_endpoint(
            Responder, address, reuse_port=hasattr(socket, "SO_REUSEPORT")
        )
    except (OSError, UnicodeError) as error:
        log.warning(
            "STUN cannot listen on %s UDP port %d (%s), so voice may not cross routers.",
            *address,
            error,
        )
