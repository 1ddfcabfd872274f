"""WebSockets for uvicorn on picows, which frames in C and writes without a trip round the loop."""

import asyncio
import logging
from collections.abc import Awaitable
from typing import Any, cast
from urllib.parse import unquote

from django.conf import settings
from picows import WSAutoPingStrategy, WSCloseCode, WSFrame, WSListener, WSMsgType, WSTransport
from picows import picows as picows_core
from uvicorn.config import Config
from uvicorn.protocols.utils import get_local_addr, get_remote_addr, is_ssl
from uvicorn.server import ServerState

from games.sockets.line import EXTENSION, Take
from ono_site.inbox import Inbox

log = logging.getLogger(__name__)
# An adapter, as picows would otherwise make a logger for every socket.
_picows_log = logging.LoggerAdapter(logging.getLogger("picows"))

Message = dict[str, Any]

_FORBIDDEN = b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
_TEXT = WSMsgType.TEXT
_CLOSE_SECONDS = 2
_SMALLEST_BUFFER = 0
_HEADER_ROOM = 14

# One buffer for all sockets stays in the processor's cache. picows copies what it cannot send at once.
_outgoing = bytearray(_HEADER_ROOM)


class WebSocket(WSListener):
    """One socket: uvicorn's protocol until the application accepts, and picows' listener after.

    It is also the socket's `games.sockets.line.Line`.
    """

    __slots__ = (
        "_config", "_fragments", "_heard", "_inbox", "_loop", "_open", "_request",
        "_server", "_tcp", "_timer", "_ws", "server_is_stopping",
    )  # fmt: skip

    def __init__(self, config: Config, server_state: ServerState, app_state: object) -> None:
        self.server_is_stopping = False
        self._config = config
        self._server: Any = server_state
        self._loop = asyncio.get_running_loop()
        self._request = b""
        self._ws: WSTransport | None = None
        self._open = False
        self._heard = True
        self._fragments: tuple[WSMsgType, bytearray] | None = None
        self._timer: asyncio.TimerHandle | None = None

    # The side that uvicorn calls.

    def connection_made(self, transport: asyncio.Transport) -> None:
        self._tcp = transport
        self._inbox = Inbox(transport)
        self._server.connections.add(self)

    def data_received(self, request: bytes) -> None:
        """Gets the upgrade request, which uvicorn has parsed and written out again in a plain form."""
        self._tcp.pause_reading()
        self._request = request
        task = self._loop.create_task(self._run(self._scope(request)))
        self._server.tasks.add(task)
        task.add_done_callback(self._server.tasks.discard)

    def connection_lost(self, _error: Exception | None) -> None:
        self._end()

    def retire(self, within: float) -> None:
        """uvicorn's notice of a shutdown to come, which a WebSocket cannot pass on."""

    def shutdown(self) -> None:
        self.server_is_stopping = True
        self.close(WSCloseCode.SERVICE_RESTART.value)
        self._tcp.abort()

    # The side that picows calls.

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._ws, self._open = transport, True
        # Kept, these would be a tenth of the socket's memory.
        transport.request.headers.clear()
        transport.response.headers.clear()
        self._keep_alive()

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        self._heard = True
        kind = frame.msg_type
        if kind is _TEXT and frame.fin and not self._fragments:
            self._deliver(frame.get_payload_as_bytes(), frame.last_in_buffer)
        elif kind == WSMsgType.CLOSE:
            self.close(WSCloseCode.OK.value)
            transport.disconnect()
        elif kind != WSMsgType.PONG:
            self._gather(kind, frame)

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self.connection_lost(None)

    def pause_writing(self) -> None:
        self._open = False
        self._tcp.abort()

    def resume_writing(self) -> None:
        """Never comes, as a reader that falls behind is cut off."""

    # The side that the application calls.

    def listen(self, take: Take) -> Awaitable[None]:
        return self._inbox.listen(take)

    def write(self, frame: bytes) -> None:
        if self._open and self._ws:
            _outgoing[_HEADER_ROOM:] = frame
            self._ws.send_reuse_external_bytearray(_TEXT, _outgoing, _HEADER_ROOM)

    def close(self, code: int) -> None:
        if self._open and self._ws:
            self._ws.send(WSMsgType.CLOSE, code.to_bytes(2))
            self._end()
            self._tcp.resume_reading()
            # Closing at once, with data unread, would reset the connection and lose our last words.
            self._timer = self._loop.call_later(_CLOSE_SECONDS, self._tcp.abort)

    async def drain(self) -> None:
        """Writing is direct, so nothing waits."""

    # ASGI carries only the handshake and the close. Frames go through `listen` and `write`.

    async def _receive(self) -> Message:
        return {"type": "websocket.connect"}

    async def _send(self, message: Message) -> None:
        if self._ws:
            self.close(message.get("code", WSCloseCode.OK.value))
        elif self._tcp.is_closing():
            return
        elif message["type"] == "websocket.accept":
            self._accept()
        else:
            self._tcp.write(_FORBIDDEN)
            self._tcp.close()

    async def _run(self, scope: Message) -> None:
        try:
            await self._config.loaded_app(scope, self._receive, self._send)
        except Exception:
            log.exception("A socket's consumer failed.")
        await self._send({"type": "websocket.close", "code": WSCloseCode.INTERNAL_ERROR.value})

    def _scope(self, request: bytes) -> Message:
        first, *lines = request.rstrip(b"\r\n").split(b"\r\n")
        path, _, query = first.split(b" ")[1].partition(b"?")
        return {
            "type": "websocket",
            "scheme": "wss" if is_ssl(self._tcp) else "ws",
            "server": get_local_addr(self._tcp),
            "client": get_remote_addr(self._tcp),
            "path": unquote(path),
            "query_string": query,
            "headers": [line.partition(b": ")[::2] for line in lines],
            "extensions": {EXTENSION: self},
        }

    def _accept(self) -> None:
        protocol = cast("Any", picows_core).WSProtocol(
            host_port=None,
            ws_path=None,
            is_client_side=False,
            ws_listener_factory=lambda _request: self,
            logger=_picows_log,
            disconnect_on_exception=True,
            websocket_handshake_timeout=None,
            enable_auto_ping=False,  # It would cost each socket a task.
            auto_ping_idle_timeout=0,
            auto_ping_reply_timeout=0,
            auto_ping_strategy=WSAutoPingStrategy.PING_WHEN_IDLE,
            enable_auto_pong=True,
            max_frame_size=self._config.ws_max_size,
            extra_headers=None,
            read_buffer_init_size=_SMALLEST_BUFFER,
        )
        self._tcp.set_protocol(protocol)
        self._tcp.set_write_buffer_limits(high=settings.ONO.limits.unread_bytes)
        protocol.connection_made(self._tcp)
        request, self._request = self._request, b""
        while request and not self._tcp.is_closing():
            buffer = protocol.get_buffer(-1)
            part, request = request[: len(buffer)], request[len(buffer) :]
            buffer[: len(part)] = part
            protocol.buffer_updated(len(part))
        if self._open:
            self._tcp.resume_reading()
        else:
            self.connection_lost(None)

    def _gather(self, kind: WSMsgType, frame: WSFrame) -> None:
        if (kind == WSMsgType.CONTINUATION) != (self._fragments is not None):
            self.close(WSCloseCode.PROTOCOL_ERROR.value)
            return
        kind, payload = self._fragments = self._fragments or (kind, bytearray())
        payload += frame.get_payload_as_memoryview()
        if len(payload) > self._config.ws_max_size:
            self._fragments = None
            self.close(WSCloseCode.MESSAGE_TOO_BIG.value)
        elif frame.fin:
            self._fragments = None
            self._deliver(bytes(payload) if kind is _TEXT else b"", frame.last_in_buffer)

    def _deliver(self, payload: bytes, ends_the_read: bool) -> None:
        try:
            text = payload.decode()
        except UnicodeDecodeError:
            self.close(WSCloseCode.INVALID_TEXT.value)
            return
        if self._open and ends_the_read:
            self._inbox.take_now(text)
        elif self._open:
            # A burst goes a frame to a turn of the loop, so that other sockets get theirs.
            self._inbox.put(text)

    def _end(self) -> None:
        self._open = False
        if self._timer:
            self._timer.cancel()
        if self in self._server.connections:
            self._server.connections.discard(self)
            self._inbox.put(None)

    def _keep_alive(self, pinged: bool = False) -> None:
        if self._ws is None or (pinged and not self._heard):
            self._tcp.abort()
            return
        idle, self._heard = not self._heard, False
        if idle:
            self._ws.send_ping()
        interval = self._config.ws_ping_interval or 0
        self._timer = self._loop.call_later(interval, self._keep_alive, idle)
