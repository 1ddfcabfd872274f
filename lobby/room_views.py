"""What the panels around the play fetch: QR codes, and the version of the page's scripts."""

import re
from io import BytesIO

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, HttpResponseNotFound
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_safe

from games.codes import read_code
from lobby.links import table_url

_SEAT_TOKEN = re.compile("[0-9a-f]{32}")


@require_http_methods(["GET", "HEAD", "POST"])
async def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    """Of a table's link, or of the link that moves a seat, whose token is posted to stay out of logs.

    The table is not looked up, so this tells nobody whether it exists.
    """
    import segno  # Most processes never draw one.

    known = read_code(code)
    if known is None:
        return HttpResponseNotFound()
    url = table_url(request, known)
    if request.method == "POST":
        token = request.POST.get("seat", "")
        if not _SEAT_TOKEN.fullmatch(token):
            message = gettext("That is not the token of a seat.")
            return HttpResponseBadRequest(message, content_type="text/plain; charset=utf-8")
        url += f"#seat={token}"
    picture = BytesIO()
    segno.make_qr(url).save(picture, kind="svg", light="#fff", omitsize=True, xmldecl=False)
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")


@require_safe
async def static_version(_request: HttpRequest) -> HttpResponse:
    return HttpResponse(settings.STATIC_VERSION, content_type="text/plain")
