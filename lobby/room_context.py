"""What the panels around the play need from the server."""

from django.http import HttpRequest

from lobby.links import table_url


def room_context(request: HttpRequest, code: str) -> dict[str, object]:
    return {"room": {"code": code, "url": table_url(request, code)}}
