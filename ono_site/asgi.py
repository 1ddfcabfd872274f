"""The whole product as one ASGI application, for `ono serve` and Daphne alike."""

import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ono_site.settings")
_pages = get_asgi_application()

from ono_site.routing import build_application  # noqa: E402  Django must be set up first.

application = build_application(_pages)
