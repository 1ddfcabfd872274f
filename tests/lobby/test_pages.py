"""What every page has, the rules, and the pages for things that go wrong."""

import re
import struct

import pytest
from django.conf import settings
from django.test import AsyncClient
from msgspec.structs import replace

from games.engine.rules import PRESETS, Rules
from games.service import ways_in
from lobby.options import options, presets

pytestmark = pytest.mark.usefixtures("service")


def static_file(url):
    return (settings.STATIC_SOURCE / url.partition(settings.STATIC_URL)[2]).read_bytes()


@pytest.mark.parametrize("path", ["/", "/rules/", "/privacy/", "/nowhere/", "/t/NOPE/", "/r/no/"])
async def test_any_page_gives_a_new_visitor_both_cookies(async_client, path):
    assert {"ono_visitor", "csrftoken"} <= set((await async_client.get(path)).cookies)


async def test_the_privacy_page_names_every_cookie_that_the_site_sets(async_client):
    await async_client.post("/profile/", {"name": "Sam"})
    await async_client.post("/language/", {"language": "en"})
    page = (await async_client.get("/privacy/")).text
    assert set(re.findall(r"<code>(\w+)</code>", page)) == set(async_client.cookies)
    assert "after 14 days" in page


async def test_a_link_preview_has_a_picture_and_nothing_about_the_table(async_client):
    url = (await async_client.post("/play/practice/easy/", {"seats": 2, "name": "Zubaida"})).url
    page = (await AsyncClient().get(url)).text
    tags = dict(re.findall(r'property="og:([\w:]+)" content="([^"]*)"', page))

    assert tags["title"] == "Join my ONO table"
    assert tags["image"].startswith("http://testserver/")
    assert static_file(tags["image"]).startswith(b"\xff\xd8")
    assert url.split("/")[2] not in str(tags)
    assert "Zubaida" not in page


async def test_the_manifest_has_icons_of_the_sizes_that_it_states(async_client):
    response = await async_client.get("/manifest.webmanifest")
    assert not response.cookies
    sizes = {icon["sizes"]: static_file(icon["src"])[16:24] for icon in response.json()["icons"]}
    assert sizes == {f"{n}x{n}": struct.pack(">II", n, n) for n in (192, 512)}


def test_every_option_and_preset_of_the_engine_has_its_wording():
    assert [option.name for option in options(sips_allowed=True)] == list(Rules.__struct_fields__)
    assert {preset.name: preset.rules for preset in presets()} == PRESETS


async def test_the_rules_give_this_servers_delays_and_the_engines_presets(async_client, service):
    service.delays = replace(service.delays, call=4.5, quick_match=12)
    page = (await async_client.get("/rules/")).text
    assert "Forget for 4.5 s" in page
    assert "after 12 s" in page
    row = page.partition(">Points to win <")[2].partition("</tbody>")[0]
    assert re.findall(r"<td[^>]*>([^<]*)", row) == ["One round", "500", "One round"]


async def test_the_rules_say_nothing_of_sips_once_the_operator_removes_them(async_client, service):
    assert re.search(r"\bsips?\b", (await async_client.get("/rules/")).text, re.IGNORECASE)
    service.sips_allowed = False
    assert not re.search(r"\bsips?\b", (await async_client.get("/rules/")).text, re.IGNORECASE)


async def test_a_wrong_address_gets_a_page_or_under_api_json(async_client):
    page, api = await async_client.get("/nowhere/"), await async_client.get("/api/nowhere/")
    assert (page.status_code, api.status_code) == (404, 404)
    assert 'href="/">Find a game' in page.text
    assert api.json()["code"] == "not_found"


async def test_a_post_without_the_token_is_told_why_and_makes_no_table(service):
    client = AsyncClient(enforce_csrf_checks=True)
    page, api = await client.post("/play/friends/", {"seats": 2}), await client.post("/api/tables/")
    assert (page.status_code, api.status_code) == (403, 403)
    assert "ONO needs cookies" in page.text
    assert "CSRF token missing" in api.json()["error"]
    assert await service.store.count_tables() == 0


async def test_a_fault_in_the_server_gets_a_page_that_gives_nothing_away(monkeypatch):
    monkeypatch.setattr(ways_in, "held_seats", lambda *_: 1 / 0)
    response = await AsyncClient(raise_request_exception=False).get("/")
    assert response.status_code == 500
    assert "Something went wrong" in response.text
    assert "ZeroDivisionError" not in response.text
