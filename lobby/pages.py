"""The home page."""

from django.http import HttpResponse
from django.middleware.csrf import get_token

from lobby.requests import VisitorRequest


async def home(request: VisitorRequest) -> HttpResponse:
    get_token(request)
    return HttpResponse("ONO")
