"""The HTTP calls. `docs/protocol.md` describes each."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, Literal, ParamSpec, TypeVar

import msgspec
from django.http import HttpResponse, JsonResponse
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST, require_safe
from msgspec import Struct

from games.bots.levels import Level
from games.engine.errors import Refused, Unreadable
from games.engine.rules import read_rules
from games.service import ways_in
from games.service.current import current_service
from games.table.commands import Size
from lobby.links import table_url
from lobby.profiles import profile_of
from lobby.refusals import explain
from lobby.requests import VisitorRequest

P = ParamSpec("P")
BodyT = TypeVar("BodyT")


class NewTable(Struct):
    seats: Size = 4
    rules: dict[str, object] = {}
    adults: bool = False


class NewPractice(Struct):
    seats: Size = 2
    level: Level = "medium"
    rules: dict[str, object] = {}


class NewQuickMatch(Struct):
    seats: Literal[2, 4] = 4


def _refusals_as_json(
    view: Callable[Concatenate[VisitorRequest, P], Awaitable[HttpResponse]],
) -> Callable[Concatenate[VisitorRequest, P], Coroutine[Any, Any, HttpResponse]]:
    @wraps(view)
    async def answer(request: VisitorRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        try:
            return await view(request, *args, **kwargs)
        except Refused as refusal:
            message, status = explain(refusal)
            return JsonResponse({"error": message, "code": refusal.code}, status=status)

    return answer


@require_POST
@_refusals_as_json
async def make_table(request: VisitorRequest) -> HttpResponse:
    body = _read(request, NewTable)
    rules = read_rules(body.rules)
    code = await ways_in.make_table(
        current_service(), request.visitor, body.seats, rules, adults=body.adults
    )
    return _created(request, code)


@require_POST
@_refusals_as_json
async def practice(request: VisitorRequest) -> HttpResponse:
    body = _read(request, NewPractice)
    rules, profile = read_rules(body.rules), profile_of(request)
    code = await ways_in.start_practice(
        current_service(), request.visitor, profile, body.seats, body.level, rules
    )
    return _created(request, code)


@require_POST
@_refusals_as_json
async def quick_match(request: VisitorRequest) -> HttpResponse:
    size = _read(request, NewQuickMatch).seats
    code = await ways_in.quick_match(current_service(), request.visitor, profile_of(request), size)
    return _created(request, code)


@require_safe
@_refusals_as_json
async def saved_round(request: VisitorRequest, code: str, number: str) -> HttpResponse:
    service = current_service()
    room = await service.find(code, request.visitor)
    file = await service.store.load_round(room.code, int(number))
    if file is None:
        message, _ = explain(Refused("no_round", gettext_noop("That round is not over yet.")))
        return JsonResponse({"error": message, "code": "no_round"}, status=404)
    return HttpResponse(
        msgspec.json.format(file, indent=1) + b"\n",
        content_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="ono-round-{int(number)}.json"'},
    )


def _read(request: VisitorRequest, shape: type[BodyT]) -> BodyT:
    try:
        return msgspec.json.decode(request.body.decode("utf-8-sig") or "{}", type=shape)
    except RecursionError:
        raise Unreadable(gettext_noop("The request is nested too deeply.")) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        why = str(error)[:200]
        raise Unreadable(gettext_noop("The request is not valid: %(why)s."), why=why) from None


def _created(request: VisitorRequest, code: str) -> HttpResponse:
    return JsonResponse({"code": code, "url": table_url(request, code)}, status=201)
