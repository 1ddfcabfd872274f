"""Django's ASGI handler, without the threads that it keeps for the sake of a database.

Django starts a thread for each request, and hops to it for every hook of its stock middleware. ONO has
no ORM and only async views, so the hooks do no I/O and the hops would be most of a request's cost.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from django.core import signals
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections, reset_queries
from django.http import HttpResponseBadRequest
from django.utils import deprecation


class PageHandler(ASGIHandler):
    def __init__(self) -> None:
        vars(deprecation)["sync_to_async"] = _in_place
        signals.request_started.disconnect(reset_queries)
        signals.request_started.disconnect(close_old_connections)
        super().__init__()
        self._turnstile = asyncio.Lock()

    def adapt_method_mode(self, is_async: bool, method: Any, *args: Any, **kwargs: Any) -> Any:  # noqa: ANN401
        if getattr(method, "__name__", "") == "process_view":
            return _in_place(method)
        return super().adapt_method_mode(is_async, method, *args, **kwargs)

    def create_request(self, scope: Any, body_file: Any) -> Any:  # noqa: ANN401
        try:
            request, refusal = super().create_request(scope, body_file)
            if request:
                request.get_host()  # Every page needs it, the error pages too.
        except (DisallowedHost, ValueError, LookupError):
            return None, HttpResponseBadRequest("The Host or Content-Type header is not valid.\n")
        return request, refusal

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:  # noqa: ANN401
        # One request begins in each turn of the loop, so that a rush of them keeps no table waiting.
        async with self._turnstile:
            await asyncio.sleep(0)
        await self.handle(scope, receive, send)


def _in_place(hook: Callable[..., object], **_options: object) -> Callable[..., Awaitable[object]]:
    async def call(*arguments: object) -> object:
        return hook(*arguments)

    return call
