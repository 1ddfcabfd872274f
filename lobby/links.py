"""The addresses that people share."""

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse


def shared_url(request: HttpRequest, path: str) -> str:
    origin: str = settings.PUBLIC_ORIGIN
    return origin + path if origin else request.build_absolute_uri(path)


def table_url(request: HttpRequest, code: str) -> str:
    return shared_url(request, reverse("table", args=[code]))
