"""The HTTP calls. `docs/protocol.md` describes each."""

from codecs import BOM_UTF8
from typing import TypeVar

import msgspec
from django.http import HttpResponse, JsonResponse
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST, require_safe

from games.engine.rules import read_rules
from games.service import ways_in
from games.service.current import current_service
from games.wire import reading
from lobby import profiles
from lobby.bodies import Created, NewPractice, NewProfile, NewQuickMatch, NewTable
from lobby.errors import answers_refusals
from lobby.links import table_url
from lobby.refusals import NotFound
from lobby.requests import VisitorRequest

BodyT = TypeVar("BodyT")


@require_POST
@answers_refusals
async def make_table(request: VisitorRequest) -> HttpResponse:
    body = _read(request, NewTable)
    rules = read_rules(body.rules)
    code = await ways_in.make_table(
        current_service(), request.visitor, body.seats, rules, adults=body.adults
    )
    return _created(request, code)


@require_POST
@answers_refusals
async def practice(request: VisitorRequest) -> HttpResponse:
    body = _read(request, NewPractice)
    rules, profile = read_rules(body.rules), profiles.profile_of(request)
    code = await ways_in.start_practice(
        current_service(), request.visitor, profile, body.seats, body.level, rules
    )
    return _created(request, code)


@require_POST
@answers_refusals
async def quick_match(request: VisitorRequest) -> HttpResponse:
    size = _read(request, NewQuickMatch).seats
    code = await ways_in.quick_match(
        current_service(), request.visitor, profiles.profile_of(request), size
    )
    return _created(request, code)


@require_safe
@answers_refusals
async def saved_round(request: VisitorRequest, code: str, number: str) -> HttpResponse:
    service = current_service()
    room = await service.find(code, request.visitor)
    file = await service.store.load_round(room.code, int(number))
    if file is None:
        raise NotFound("no_round", gettext_noop("That round is not over yet."))
    return round_download(file, f"ono-round-{int(number)}.json")


@require_POST
@answers_refusals
async def profile(request: VisitorRequest) -> HttpResponse:
    body = _read(request, NewProfile)
    chosen = profiles.choose(request, body.name, body.avatar)
    response = JsonResponse(msgspec.to_builtins(profiles.shown(request, chosen)))
    profiles.remember(response, chosen)
    return response


def round_download(file: bytes, name: str) -> HttpResponse:
    return HttpResponse(
        msgspec.json.format(file, indent=1) + b"\n",
        content_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def _read(request: VisitorRequest, shape: type[BodyT]) -> BodyT:
    return reading.read(msgspec.json.Decoder(shape), request.body.removeprefix(BOM_UTF8) or b"{}")


def _created(request: VisitorRequest, code: str) -> HttpResponse:
    return JsonResponse(msgspec.to_builtins(Created(code, table_url(request, code))), status=201)
