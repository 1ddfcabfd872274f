"""The page of a table. Opening it seats nobody."""

from django.http import HttpResponse

from games.service.current import current_service
from lobby.requests import VisitorRequest


async def table(request: VisitorRequest, code: str) -> HttpResponse:
    room = await current_service().find(code, request.visitor)
    return HttpResponse(room.code)
