"""The languages on offer: English, and one for each translation that the install compiled."""

from importlib.metadata import distribution
from pathlib import Path

from django.conf.locale import LANG_INFO
from django.utils.translation import to_language


def compiled_folder() -> Path:
    """Beside the installed package, even where the rest of it is read from a checkout."""
    return Path(str(distribution("ono").locate_file("ono_site/bundled/locale")))


def discover(folder: Path) -> list[tuple[str, str]]:
    """Each language's code, and its name for itself."""
    translated = sorted(folder.glob("*/LC_MESSAGES/django.mo"))
    codes = ["en", *(to_language(file.parents[1].name) for file in translated)]
    return [(code, str(LANG_INFO.get(code, {}).get("name_local", code))) for code in codes]
