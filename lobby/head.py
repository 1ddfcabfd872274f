"""What the head of every page refers to: the scripts' translations, the manifest, the preview."""

from functools import cache
from typing import Final

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

from lobby.links import shared_url

ICON_SIZES: Final = (192, 512)
PREVIEW_SIZE: Final = (1200, 630)

_NIGHT = "#150a35"


def context(request: HttpRequest) -> dict[str, object]:
    return {
        "catalogue_url": _catalogue_url(translation.get_language()),
        "languages": settings.LANGUAGES,
        "preview_url": shared_url(request, static("art/preview.jpg")),
        "preview_size": PREVIEW_SIZE,
        "theme_colour": _NIGHT,
    }


@require_safe
async def catalogue(request: HttpRequest, version: str, language: str) -> HttpResponse:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    # During a deploy another process may hold another version, which must not be kept under this name.
    is_current = version == settings.TRANSLATIONS_VERSION
    return HttpResponse(
        _script(language),
        content_type="text/javascript; charset=utf-8",
        headers={
            "Cache-Control": "public, max-age=31536000, immutable" if is_current else "no-store",
            "Content-Language": language,
        },
    )


@require_safe
async def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"art/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    app = {
        "id": "/",
        "name": "ONO",
        "description": translation.gettext("The fast card game to play with friends. No sign-up."),
        "start_url": "/",
        "display": "standalone",
        "theme_color": _NIGHT,
        "background_color": _NIGHT,
        "icons": icons,
    }
    return JsonResponse(
        app, content_type="application/manifest+json", headers={"Cache-Control": "public, no-cache"}
    )


@cache
def _catalogue_url(language: str) -> str | None:
    if language == settings.LANGUAGE_CODE:
        return None
    return reverse("catalogue", args=[settings.TRANSLATIONS_VERSION, language])


@cache
def _script(language: str) -> bytes:
    with translation.override(language):
        return JavaScriptCatalog().get(HttpRequest()).content
