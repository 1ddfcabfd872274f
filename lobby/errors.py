"""What a visitor is shown when a request cannot be served: a page, or JSON under `/api/`."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext
from msgspec import to_builtins

from games.codes import LENGTH
from games.engine.errors import Refused
from lobby.bodies import Refusal
from lobby.refusals import explain
from lobby.requests import VisitorRequest

P = ParamSpec("P")


def refusal_page(request: HttpRequest, refusal: Refused) -> HttpResponse:
    message, status = explain(refusal)
    return _answer(request, status, refusal.code, message)


def answers_refusals(
    view: Callable[Concatenate[VisitorRequest, P], Awaitable[HttpResponse]],
) -> Callable[Concatenate[VisitorRequest, P], Coroutine[Any, Any, HttpResponse]]:
    @wraps(view)
    async def answer(request: VisitorRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            return await view(request, *args, **kwargs)
        except Refused as refusal:
            return refusal_page(request, refusal)

    return answer


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _answer(request, 400, "malformed", gettext("The server could not read that request."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _answer(request, 404, "not_found", gettext("There is nothing at this address."))


def server_error(request: HttpRequest) -> HttpResponse:
    return _answer(request, 500, "server_error", gettext("Something went wrong on the server."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = gettext("That request did not come with this site's cookies and token.")
    if _wants_json(request):
        message = f"{message} {reason}"
    return _answer(request, 403, "csrf", message)


def _wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def _answer(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if _wants_json(request):
        return JsonResponse(to_builtins(Refusal(message, code)), status=status)
    context = {
        "code": code,
        "message": message,
        "status": status,
        "code_length": LENGTH,
        "days": settings.ONO.limits.idle_days,
    }
    return render(request, "lobby/error.html", context, status=status)
