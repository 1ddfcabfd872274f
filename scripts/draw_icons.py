"""Draws the home-screen icons and the link preview into `static/art/`, from the site's own art."""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.conf import settings
from django.template import engines
from playwright.sync_api import sync_playwright

STATIC = Path(__file__).resolve().parents[1] / "static"

# The star stays inside the middle four fifths, which no phone's mask cuts off.
_ICON = """{% load static %}<body style="margin: 0; background: #2a1264">
<img src="{% static 'art/icon.svg' %}" style="display: block; width: 100vw">"""

_PREVIEW = """{% extends "lobby/page.html" %}{% block body %}<style>
.site { align-items: center; justify-content: center; --card-width: 210px;
  background: radial-gradient(closest-side, #ff9d3c80, #f0314b30 60%, transparent),
    var(--lattice) center / 110px, radial-gradient(at top, #5a1d96, var(--night)) }
.fan { --middle: 3; --spread: 16deg; --pivot: 240% }
.logo { z-index: 1; width: 560px; margin-top: -50px; filter: drop-shadow(0 14px 20px #07021a) }
</style>{% include "lobby/fan.html" with cards="G+2 YV W+4 R7 BS" %}{% include "parts/logo.html" %}
{% endblock %}"""


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ono_site.settings")
    django.setup()
    from lobby.head import ICON_SIZES, PREVIEW_SIZE

    icons = [(f"icon-{size}.png", _ICON, (size, size)) for size in ICON_SIZES]
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, template, (width, height) in [*icons, ("preview.jpg", _PREVIEW, PREVIEW_SIZE)]:
            html = engines["django"].from_string(template).render()
            file = Path(folder, f"{name}.html")
            file.write_text(html.replace(settings.STATIC_URL, f"{STATIC.as_uri()}/"), "utf-8")
            page.set_viewport_size({"width": width, "height": height})
            page.goto(file.as_uri())
            page.screenshot(path=STATIC / "art" / name)


if __name__ == "__main__":
    main()
