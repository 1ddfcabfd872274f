"""Brings each `translations/*.po` into line with the source, and lists what is left to translate.

A language that is named on the command line is started if it has no file yet.
"""

import re
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import extract
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parents[1]
TRANSLATIONS = ROOT / "translations"

_SOURCES = (
    *(f"{package}/**/*.py" for package in ("games", "lobby", "ono_site", "signalling")),
    "static/js/**/*.js",
    "templates/**/*.html",
)
_KEYWORDS = {
    "_": None,
    "gettext": None,
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext": (1, 2),
    "pgettext": ((1, "c"), 2),
    "npgettext": ((1, "c"), 2, 3),
}
_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[.\d]*[a-z]|</?\w+[^>]*>")
_COUNT = re.compile(r"%\(\w+\)[sd]")


def source_strings() -> Catalog:
    strings = Catalog()
    for path in sorted(path for pattern in _SOURCES for path in ROOT.glob(pattern)):
        method = "javascript" if path.suffix == ".js" else "python"
        options = {"template_string": True, "parse_template_string": True, "jsx": False}
        found = extract(method, BytesIO(_code(path).encode()), _KEYWORDS, ["Translators:"], options)
        for _, text, notes, context in found:
            place = (path.relative_to(ROOT).as_posix(), 0)
            strings.add(text, locations=[place], auto_comments=notes, context=context)
    return strings


def read_language(path: Path) -> Catalog:
    with path.open(encoding="utf-8-sig") as file:
        return read_po(file, locale=path.stem, abort_invalid=True)


def faults(language: Catalog, strings: Catalog) -> Iterator[str]:
    for source in strings:
        if source.id and (fault := _fault(source, language.get(source.id, source.context))):
            yield f"{fault}: {source.id!r}" + (f" ({source.context})" if source.context else "")


def _code(path: Path) -> str:
    text = path.read_text(encoding="utf-8")
    if path.suffix != ".html":
        return text
    # Django turns a template into gettext calls, but keeps an indentation that Python cannot read.
    return "\n".join(line.lstrip() for line in templatize(text).splitlines())


def _fault(source: Message, translated: Message | None) -> str | None:
    if translated is None or translated.pluralizable != source.pluralizable:
        return "missing"
    forms = _forms(translated.string or "")
    if not all(forms):
        return "untranslated"
    if translated.fuzzy:
        return "fuzzy"
    if _in_scripts(source) != _in_scripts(translated):
        return "moved"
    wanted = set(_PLACEHOLDER.findall(" ".join(_forms(source.id))))
    used = [set(_PLACEHOLDER.findall(form)) for form in forms]
    if set().union(*used) != wanted:
        return "wrong placeholders"
    # A form may spell its number out, as in "two cards", but must keep all else.
    spelled_out = set().union(*(wanted - each for each in used))
    if len(spelled_out) > 1 or not all(map(_COUNT.fullmatch, spelled_out)):
        return "wrong placeholders"
    return None


def _forms(text: str | tuple[str, ...] | list[str]) -> list[str]:
    return [text] if isinstance(text, str) else list(text)


def _in_scripts(message: Message) -> bool:
    return any(path.endswith(".js") for path, _ in message.locations)


def main(new_languages: list[str]) -> None:
    strings = source_strings()
    paths = {*TRANSLATIONS.glob("*.po"), *(TRANSLATIONS / f"{code}.po" for code in new_languages)}
    for path in sorted(paths):
        if path.exists():
            language = read_language(path)
        else:
            language = Catalog(path.stem, project="ONO", header_comment="# ONO.", fuzzy=False)
        language.update(strings, no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, language, width=0, ignore_obsolete=True, include_lineno=False)
        for fault in faults(language, strings):
            print(f"{path.name}: {fault}")


if __name__ == "__main__":
    main(sys.argv[1:])
