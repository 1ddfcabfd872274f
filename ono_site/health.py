"""Whether this process can serve, and what it has counted."""

import asyncio
from importlib import import_module
from typing import Final

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe

from games.service.current import current_service
from games.store.base import Unavailable

# How the request looked once it had passed any proxy, for `ono doctor`.
SEEN_AS: Final = "Ono-Seen-As"


@require_safe
async def healthz(request: HttpRequest) -> HttpResponse:
    headers = {SEEN_AS: f"{request.scheme} {request.META.get('REMOTE_ADDR', '')}"}
    try:
        await current_service().store.check()
    except Unavailable as error:
        return HttpResponse(f"{error}\n", content_type="text/plain", status=503, headers=headers)
    return HttpResponse("ok\n", content_type="text/plain", headers=headers)


@require_safe
async def metrics(request: HttpRequest) -> HttpResponse:
    """Only a token admits: behind a proxy, anyone can seem to be on this machine."""
    token = settings.ONO.site.metrics_token
    shown = request.headers.get("Authorization", "")
    if not (token and constant_time_compare(shown, f"Bearer {token}")):
        raise Http404
    await asyncio.to_thread(import_module, "ono_site.prometheus")
    from ono_site import prometheus

    service = current_service()
    try:
        await service.store.check()
        stored = await service.store.count_tables()
    except Unavailable:
        stored = None
    return HttpResponse(prometheus.report(service, stored), content_type=prometheus.CONTENT_TYPE)
