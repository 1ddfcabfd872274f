"""STUN and TURN, at the addresses and with the credentials that a browser would be given."""

import asyncio
import socket
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, suppress
from typing import Any
from urllib.parse import urlsplit

from aioice import stun, turn
from aiortc.rtcicetransport import parse_stun_turn_uri

from ono_site.config import Config
from ono_site.doctor.findings import PATIENCE_SECONDS, Finding
from signalling import ice
from signalling.wire import IceServer

_RESEND_SECONDS = 0.25


def examine(config: Config, origin: str) -> Iterator[Finding]:
    voice = config.voice
    if voice.relays:
        servers = ice.coturn(voice, "doctor", time.time() + config.delays.turn_credentials)
        advice = "Is coturn running, with that UDP port open?"
    else:
        site = urlsplit(origin)
        servers = ice.own_stun(voice, origin, site.port or socket.getservbyname(site.scheme))
        advice = "Open that UDP port; behind a proxy, set ONO_STUN_HOST and ONO_STUN_PORT."
    for server in servers:
        for url in server.urls:
            yield asyncio.run(_turn(url, server)) if server.username else _stun(url, advice)
    if not voice.relays:
        without = "some networks cannot reach each other, and quick match has no voice."
        yield Finding("warn", "TURN", f"Without ONO_TURN_URLS, {without}")


def _stun(url: str, advice: str) -> Finding:
    parts = urlsplit(url.replace(":", "://", 1))
    request = bytes(stun.Message(stun.Method.BINDING, stun.Class.REQUEST))
    with suppress(OSError, ValueError, KeyError):
        found = socket.getaddrinfo(parts.hostname, parts.port or 3478, type=socket.SOCK_DGRAM)
        # IPv4 first, as that is where routers translate addresses.
        family, kind, _, _, address = min(found, key=lambda each: each[0])
        with socket.socket(family, kind) as client:
            client.settimeout(1)
            client.connect(address)
            for _ in range(PATIENCE_SECONDS):
                client.send(request)
                with suppress(TimeoutError):
                    seen, _ = stun.parse_message(client.recv(1500)).attributes["XOR-MAPPED-ADDRESS"]
                    return Finding("ok", "STUN", f"{url} sees this machine as {seen}.")
    return Finding("FAIL", "STUN", f"{url} does not answer. {advice}")


class _Ear(asyncio.DatagramProtocol):
    heard = False

    def datagram_received(self, data: bytes, addr: tuple[Any, ...]) -> None:
        self.heard = True


async def _turn(url: str, server: IceServer) -> Finding:
    """Takes two places on the relay, as two players would, and passes a packet between them."""
    trouble = "does not answer. Is coturn running, with that port open?"
    try:
        parts = parse_stun_turn_uri(url)
        async with AsyncExitStack() as stack, asyncio.timeout(PATIENCE_SECONDS):
            ends = []
            for _ in range(2):
                transport, ear = await turn.create_turn_endpoint(
                    _Ear,
                    server_addr=(parts["host"], parts["port"]),
                    username=str(server.username),
                    password=str(server.credential),
                    ssl=parts["scheme"] == "turns",
                    transport=parts["transport"],
                )
                stack.callback(transport.close)
                ends.append(transport)
            one, other = (end.get_extra_info("sockname") for end in ends)
            trouble = f"relays nothing at {one[0]}. If that is not public, set its external-ip."
            while not ear.heard:
                ends[0].sendto(b"ONO", other)
                ends[1].sendto(b"ONO", one)
                await asyncio.sleep(_RESEND_SECONDS)
        return Finding("ok", "TURN", f"{url} relays at {one[0]}.")
    except stun.TransactionFailed as error:
        trouble = f"refuses ({error}). Is its static-auth-secret the same as ONO_TURN_SECRET?"
    except (OSError, ValueError, stun.TransactionError):
        pass
    return Finding("FAIL", "TURN", f"{url} {trouble}")
