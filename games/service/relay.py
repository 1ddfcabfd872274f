"""Messages between processes, over the channel layer. One can be lost, so each is only a hint."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from games.table.events import TableEvent

if TYPE_CHECKING:
    from channels.layers import BaseChannelLayer

log = logging.getLogger(__name__)

_RETRY_SECONDS = 1


class Saved(Struct, frozen=True, array_like=True, tag=True):
    """Carries what was saved, which spares the receiver a trip to the store."""

    code: str
    version: int
    data: bytes
    is_move: bool
    events: list[TableEvent]


class Passed(Struct, frozen=True, array_like=True, tag=True):
    """Something for a table's guests that is not part of the table, such as a voice signal."""

    code: str
    payload: bytes


Note = Saved | Passed

_encoder = msgspec.msgpack.Encoder()
_decoder = msgspec.msgpack.Decoder(list[Note])


class Relay:
    """Sends notes in order and in batches, without ever making a table wait."""

    def __init__(self, layer: "BaseChannelLayer | None") -> None:
        self.worker = secrets.token_hex(6)
        self._layer = layer
        self._outbox: dict[str, list[Note]] = {}
        self._pending = asyncio.Event()

    def send(self, workers: Iterable[str], note: Note) -> None:
        for worker in workers:
            if self._layer and worker != self.worker:
                self._outbox.setdefault(worker, []).append(note)
                self._pending.set()

    async def send_for_ever(self) -> None:
        while self._layer:
            await self._pending.wait()
            self._pending.clear()
            batches, self._outbox = self._outbox, {}
            for worker, notes in batches.items():
                message = {"type": "notes", "notes": _encoder.encode(notes)}
                try:
                    await self._layer.send(_channel(worker), message)
                except Exception as error:
                    log.debug("A note to another process was lost: %s", type(error).__name__)

    async def receive_for_ever(self, deliver: Callable[[Note], Awaitable[None]]) -> None:
        while self._layer:
            try:
                message = await self._layer.receive(_channel(self.worker))
                for note in _decoder.decode(message["notes"]):
                    await deliver(note)
            except Exception as error:
                log.warning("A note from another process was lost: %s", type(error).__name__)
                # After a failed subscription the layer would wait on it for ever.
                with suppress(Exception):
                    await self._layer.flush()
                await asyncio.sleep(_RETRY_SECONDS)


def _channel(worker: str) -> str:
    return f"ono.worker.{worker}"
