"""Which connection goes where."""

import gc
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.urls import get_resolver, re_path
from servestatic import ServeStaticASGI
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from games.service import current
from games.sockets.line import Receive, Send
from games.sockets.table import TableConsumer
from ono_site import assets, doors
from ono_site.config import Config
from ono_site.doors import Scope
from ono_site.handler import PageHandler
from ono_site.wiring import build_service
from signalling.consumer import VoiceConsumer

_SOCKETS: dict[str, Any] = {
    r"^ws/tables/(?P<code>[^/]+)/$": TableConsumer.as_asgi(),
    r"^ws/voice/(?P<code>[^/]+)/$": doors.answer_stun(VoiceConsumer.as_asgi()),
    "": doors.refuse_socket,
}


def build_application() -> Any:  # noqa: ANN401
    config: Config = settings.ONO
    current.install(build_service(config))
    files = ServeStaticASGI(
        doors.limit_bodies(PageHandler(), config.limits.frame_bytes),
        root=assets.publish(
            settings.STATIC_SOURCE, config.data_dir / "static", settings.STATIC_VERSION
        ),
        prefix=settings.STATIC_URL,
        allow_all_origins=False,
        immutable_file_test=lambda _path, _url: True,
    )
    sockets: Any = URLRouter([re_path(path, app) for path, app in _SOCKETS.items()])
    router: Any = ProtocolTypeRouter(
        {
            "http": doors.answer_stun(files),
            "websocket": doors.admit_sockets(sockets),
            "lifespan": _lifespan,
        }
    )
    return ProxyHeadersMiddleware(router, config.trusted_proxies)


async def _lifespan(_scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    service = current.current_service()
    get_resolver().check()  # Loads the views now, not during the first visit.
    # What is loaded by now stays, so the collector need never walk it again.
    gc.collect()
    gc.freeze()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await service.stop()
    await send({"type": "lifespan.shutdown.complete"})
