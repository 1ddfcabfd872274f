import gettext
import re
import shutil

import pytest
from babel.messages import Catalog
from django.conf import settings

from ono_site.languages import discover
from scripts.compile_translations import compile_language
from scripts.update_translations import TRANSLATIONS, faults, read_language, source_strings

pytestmark = pytest.mark.usefixtures("service")

ARABIC = {"headers": {"Accept-Language": "ar-AE,ar;q=0.9,en;q=0.5"}}
CARDS = ("%(name)s drew %(n)s card.", "%(name)s drew %(n)s cards.")


def test_every_string_in_the_source_is_translated_in_every_language():
    strings = source_strings()
    kinds = {path.rpartition(".")[2] for message in strings for path, _ in message.locations}
    assert kinds == {"py", "js", "html"}
    found = {
        path.stem: list(faults(read_language(path), strings)) for path in TRANSLATIONS.glob("*.po")
    }
    assert "ar" in found
    assert not any(found.values()), "Run `make translations`."


@pytest.mark.parametrize(
    ("forms", "flags", "fault"),
    [
        (("%(name)s: une carte", "%(name)s: %(n)s cartes"), (), None),
        (("%(name)s: une carte", ""), (), "untranslated"),
        (("%(name)s: une carte", "%(name)s: %(n)s cartes"), ("fuzzy",), "fuzzy"),
        (("%(nom)s: une carte", "%(name)s: %(n)s cartes"), (), "wrong placeholders"),
        (("une carte", "%(name)s: %(n)s cartes"), (), "wrong placeholders"),
        (("%(name)s: une carte", "%(name)s: des cartes"), (), "wrong placeholders"),
    ],
)
def test_the_check_finds_each_kind_of_fault(forms, flags, fault):
    strings, french = Catalog(), Catalog("fr")
    strings.add(CARDS)
    assert [found.split(":")[0] for found in faults(french, strings)] == ["missing"]
    french.add(CARDS, forms, flags=flags)
    assert [found.split(":")[0] for found in faults(french, strings)] == ([fault] if fault else [])


def test_one_file_adds_a_language_with_all_its_plural_forms(tmp_path):
    source = shutil.copy(TRANSLATIONS / "ar.po", tmp_path / "ar_DZ.po")
    compile_language(source, tmp_path / "ar_DZ/LC_MESSAGES")

    assert [code for code, _ in discover(tmp_path)] == ["en", "ar-dz"]
    compiled = gettext.translation("django", tmp_path, ["ar_DZ"])
    nouns = [compiled.ngettext(*CARDS, n).split()[-1] for n in (1, 2, 3, 11)]
    assert nouns == ["ورقة.", "ورقتين.", "أوراق.", "ورقة."]


async def test_pages_follow_the_browser_until_the_visitor_picks_a_language(async_client):
    page = (await async_client.get("/rules/", **ARABIC)).text
    assert '<html lang="ar" dir="rtl">' in page
    assert 'lang="en">English</button>' in page

    switched = await async_client.post("/language/", {"language": "en", "next": "/rules/"})
    assert switched.url == "/rules/"
    assert '<html lang="en" dir="ltr">' in (await async_client.get("/rules/", **ARABIC)).text


async def test_a_refusal_comes_in_the_visitors_language(async_client):
    response = await async_client.get("/api/tables/NOPE/rounds/1/", **ARABIC)
    assert response.json() == {"error": "لا توجد طاولة بهذا الرمز.", "code": "no_table"}


async def test_scripts_get_only_their_own_strings_and_english_needs_none(async_client):
    assert "/translations/" not in (await async_client.get("/")).text
    url = re.search(r'src="(/translations/[^"]+)"', (await async_client.get("/", **ARABIC)).text)[1]
    script = await async_client.get(url)

    assert '"Falcon"' in script.text
    assert "Crazy Eights" not in script.text
    assert "immutable" in script["Cache-Control"]
    assert not script.cookies
    outdated = await async_client.get(url.replace(settings.TRANSLATIONS_VERSION, "0ld"))
    assert outdated["Cache-Control"] == "no-store"
