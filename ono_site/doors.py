"""ASGI middleware for what must be settled before Django or a consumer sees a connection."""

from collections.abc import Awaitable, Callable
from functools import partial
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

import msgspec
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.utils import translation

from games.refusals import report
from games.sockets.line import Receive, Send
from games.visitor import Visitor
from games.wire.reading import too_large
from ono_site import identity
from signalling import stun

Scope = dict[str, Any]
App = Callable[[Scope, Receive, Send], Awaitable[None]]

_HEADERS_READ = (b"origin", b"host", b"cookie", b"accept-language")


def limit_bodies(app: App, most: int) -> App:
    """Django would spool a body of any size to disk before it checked."""

    async def limited(scope: Scope, receive: Receive, send: Send) -> None:
        declared = dict(scope["headers"]).get(b"content-length", b"")
        received = 0

        async def counted() -> dict[str, Any]:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > most:
                await _refuse_body(scope, send, most)
                return {"type": "http.disconnect"}
            return message

        if declared.isdigit() and int(declared[:20]) > most:
            await _refuse_body(scope, send, most)
        else:
            await app(scope, counted, send)

    return limited


def admit_sockets(app: App) -> App:
    """Refuses sockets from other origins, and tells the rest who their visitor is."""

    def admit(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        request = _request(scope)
        origin = request.META.get("HTTP_ORIGIN", "")
        if not _is_own_origin(origin, request.META.get("HTTP_HOST")):
            return refuse_socket(scope, receive, send)
        visitor = Visitor(
            identity.visitor_id(request.COOKIES.get(identity.COOKIE, "")),
            identity.counted_address(request.META.get("REMOTE_ADDR", "")),
            translation.get_language_from_request(request),
        )
        if isinstance(send, partial):
            _cut_off_when_stalled(send.args[0].transport)
        # A socket lives for hours, and would keep its headers in memory for as long.
        scope.pop("headers")
        return app(scope | {"visitor": visitor, "origin": origin}, receive, send)

    return admit


def answer_stun(app: Callable[..., Awaitable[None]]) -> App:
    """Opens STUN beside each address of the site, which only a connection to it reveals."""

    async def opened(scope: Scope, receive: Receive, send: Send) -> None:
        await stun.listen_beside(settings.ONO.voice, scope.get("server"))
        await app(scope, receive, send)

    return opened


async def refuse_socket(_scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.close"})


def _request(scope: Scope) -> ASGIRequest:
    headers = [header for header in scope["headers"] if header[0] in _HEADERS_READ]
    return ASGIRequest(scope | {"method": "GET", "headers": headers}, BytesIO())


def _is_own_origin(origin: str, host: str | None) -> bool:
    try:
        parts = urlsplit(origin.lower())
    except ValueError:
        return False
    if parts.scheme not in ("http", "https"):
        return False
    return origin.lower() == settings.PUBLIC_ORIGIN or parts.netloc == (host or "").lower()


async def _refuse_body(scope: Scope, send: Send, most: int) -> None:
    with translation.override(translation.get_language_from_request(_request(scope))):
        message = report(refusal := too_large(most))
    body = msgspec.json.encode({"error": message, "code": refusal.code})
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": body})


def _cut_off_when_stalled(transport: Any) -> None:  # noqa: ANN401
    """Daphne, whose `send` is bound to a Twisted protocol, buffers without limit.

    Twisted pauses a transport's producer when its buffer fills, so ours drops the connection then.
    """

    class Producer:
        pauseProducing = staticmethod(transport.abortConnection)
        resumeProducing = stopProducing = staticmethod(lambda: None)

    transport.bufferSize = settings.ONO.limits.unread_bytes
    transport.unregisterProducer()
    transport.registerProducer(Producer(), True)
