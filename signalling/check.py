"""The microphone check. Each runs `signalling.echo` in a process of its own.

So aiortc and its codecs never cost the server memory or time, and what a visitor sends to them
cannot bring the tables down.
"""

import asyncio
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress

import msgspec

from games.engine.errors import Refused, gettext_noop
from games.service.gate import OverLimit
from games.service.service import Service
from signalling.wire import EchoMessage, IceServer

_START_SECONDS = 20
_running: set[object] = set()


async def play_back(
    service: Service,
    address: str,
    offer: str,
    relays: list[IceServer],
    answer: Callable[[EchoMessage], None],
) -> None:
    """Returns when the check is over. Cancelling it ends the check."""
    limits, seconds = service.limits, service.delays.microphone_check
    if await service.store.tally(f"checks:{address}", 1) > limits.microphone_checks_per_minute:
        raise OverLimit(
            "too_many_checks",
            gettext_noop("One address can check a microphone at most %(most)d times a minute."),
            most=limits.microphone_checks_per_minute,
        )
    if len(_running) >= limits.microphone_checks:
        raise OverLimit(
            "checks_busy",
            gettext_noop("The server checks at most %(most)d microphones at once. Try again soon."),
            most=limits.microphone_checks,
        )
    _running.add(place := object())
    try:
        await _run(msgspec.json.encode((offer, relays)), seconds, answer)
    finally:
        _running.remove(place)


async def _run(order: bytes, seconds: float, answer: Callable[[EchoMessage], None]) -> None:
    # Threads rather than asyncio's subprocesses, which Daphne's loop lacks on Windows.
    starting = asyncio.ensure_future(asyncio.to_thread(_start))
    try:
        process = await asyncio.shield(starting)
        sdp = await asyncio.wait_for(asyncio.to_thread(_ask, process, order), _START_SECONDS)
        answer(EchoMessage(sdp, int(seconds * 1000)))
        await asyncio.sleep(seconds)
    except (OSError, TimeoutError, msgspec.DecodeError):
        raise Refused(
            "check_failed",
            gettext_noop("The check could not start. It needs an offer of one audio stream."),
        ) from None
    finally:
        await asyncio.wait([starting])
        if not starting.exception():
            await asyncio.to_thread(_stop, starting.result())


def _start() -> "subprocess.Popen[bytes]":
    command = [sys.executable, "-P", "-m", "signalling.echo"]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)


def _ask(process: "subprocess.Popen[bytes]", order: bytes) -> str:
    assert process.stdin
    assert process.stdout
    process.stdin.write(order + b"\n")
    process.stdin.flush()
    return msgspec.json.decode(process.stdout.readline(), type=str)


def _stop(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:
        process.kill()
