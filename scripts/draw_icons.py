"""Draws the home-screen icons and the link preview into `static/art/`, from the site's own art."""

import os
import shutil
from pathlib import Path

import django
from django.template import engines
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[1]
ART = ROOT / "static" / "art"

# The star stays inside the middle four fifths, which no phone's mask cuts off.
_ICON = """<style>
body {{ margin: 0; background: #2a1264 }} svg {{ display: block; width: 100vw }}
</style>{icon}"""

_PREVIEW = """{{% extends "base.html" %}}{{% block body %}}<style>{sheets}
body {{ display: grid; place-content: center; justify-items: center; --card-width: 210px;
  background: radial-gradient(closest-side, #ff9d3c80, #f0314b30 60%, transparent), var(--lattice)
  center / 110px, radial-gradient(at top, #5a1d96, var(--night)) }}
.fan {{ --middle: 3; --spread: 16deg; --pivot: 240% }}
.logo {{ z-index: 1; width: 560px; margin-top: -50px; filter: drop-shadow(0 14px 20px #07021a) }}
</style>{{% include "lobby/fan.html" with cards="G+2 YV W+4 R7 BS" %}}{{% include "parts/logo.html" %}}
{{% endblock %}}"""


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ono_site.settings")
    django.setup()
    from lobby.head import ICON_SIZES, PREVIEW_SIZE

    sheets = "".join((ROOT / "static/css" / name).read_text() for name in ("base.css", "site.css"))
    preview = engines["django"].from_string(_PREVIEW.format(sheets=sheets)).render()
    icon = _ICON.format(icon=(ART / "icon.svg").read_text())
    pictures = [(f"icon-{size}.png", icon, (size, size)) for size in ICON_SIZES]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, html, (width, height) in [*pictures, ("preview.jpg", preview, PREVIEW_SIZE)]:
            page.set_viewport_size({"width": width, "height": height})
            page.set_content(html)
            page.screenshot(path=ART / name)


if __name__ == "__main__":
    main()
