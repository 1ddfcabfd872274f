"""The whole product as one ASGI application, for `ono serve` and Daphne alike."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ono_site.settings")
django.setup(set_prefix=False)

from ono_site.routing import build_application  # noqa: E402  Django must be set up first.

application = build_application()
