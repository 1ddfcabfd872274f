"""The page of a table. Opening it seats nobody."""

import posixpath
import re
from functools import cache

from django.conf import settings
from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render

from games.engine.errors import Refused
from games.service.current import current_service
from lobby.errors import refusal_page
from lobby.requests import VisitorRequest
from lobby.room_context import room_context

_ENTRIES = ("js/table/connect.js", "js/table/main.js")
_PLAY = ("js/table/play.js",)
_WAITING_ROOM = ("js/room/waiting.js", "js/room/players.js", "js/room/profile.js")
_IMPORT = re.compile(r'^import [^;]*"([^"]+)";', re.MULTILINE)


async def table(request: VisitorRequest, code: str) -> HttpResponse:
    get_token(request)
    try:
        room = await current_service().find(code, request.visitor)
        dealt = await room.read(lambda table, _: table.round is not None)
    except Refused as refusal:
        return refusal_page(request, refusal)
    if code != room.code:
        return redirect("table", room.code)
    scripts = _with_imports(*_ENTRIES, *(_PLAY if dealt else _WAITING_ROOM))
    context = {"code": code, "scripts": scripts, **room_context(request, code)}
    return render(request, "table/page.html", context)


@cache
def _with_imports(*scripts: str) -> tuple[str, ...]:
    """Every module that these need. Left to find them itself, a browser waits once for each level."""
    found = []
    for script in scripts:
        names = _IMPORT.findall((settings.STATIC_SOURCE / script).read_text("utf-8"))
        folder = posixpath.dirname(script)
        found += [script, *_with_imports(*(posixpath.normpath(f"{folder}/{n}") for n in names))]
    return tuple(dict.fromkeys(found))
