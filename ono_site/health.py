"""Whether this process can serve."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.service.current import current_service
from games.store.base import Unavailable


@require_safe
async def healthz(_request: HttpRequest) -> HttpResponse:
    try:
        await current_service().store.check()
    except Unavailable as error:
        return HttpResponse(f"{error}\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")
