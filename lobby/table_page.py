"""The page of a table. Opening it seats nobody."""

from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render

from games.engine.errors import Refused
from games.service.current import current_service
from lobby.errors import refusal_page
from lobby.requests import VisitorRequest
from lobby.room_context import room_context


async def table(request: VisitorRequest, code: str) -> HttpResponse:
    get_token(request)
    try:
        room = await current_service().find(code, request.visitor)
    except Refused as refusal:
        return refusal_page(request, refusal)
    if code != room.code:
        return redirect("table", room.code)
    return render(request, "table/page.html", {"code": code, **room_context(request, code)})
