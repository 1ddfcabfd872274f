"""The home page's forms, as a browser without JavaScript sends them."""

import pytest
from django.test import AsyncClient
from msgspec.structs import replace

from games.codes import LENGTH
from games.service.gate import Gate
from ono_site import identity

pytestmark = pytest.mark.usefixtures("service")


async def table_at(service, response):
    assert response.status_code == 302, response.text
    return await service.room(response.url.split("/")[2]).read(lambda table, _: table)


async def shown(client, **options):
    return (await client.get("/", **options)).context


@pytest.mark.parametrize("seats", [2, 4, 10])
async def test_one_tap_makes_a_table_with_the_visitor_as_host(async_client, service, seats):
    table = await table_at(service, await async_client.post("/play/friends/", {"seats": seats}))
    assert (table.kind, table.size) == ("private", seats)
    assert table.host == identity.visitor_id(async_client.cookies[identity.COOKIE].value)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
async def test_practice_seats_the_name_just_typed_against_that_level(async_client, service, level):
    form = {"seats": 4, "name": "  مريم ", "avatar": "owl"}
    table = await table_at(service, await async_client.post(f"/play/practice/{level}/", form))
    assert (table.seats[0].name, table.seats[0].avatar) == ("مريم", "owl")
    assert [player.level for player in table.seats[1:]] == [level] * 3
    assert (await shown(async_client))["name"] == "مريم"


async def test_two_visitors_who_ask_for_a_quick_match_meet(async_client):
    one = await async_client.post("/play/quick-match/", {"seats": 2})
    other = await AsyncClient().post("/play/quick-match/", {"seats": 2})
    assert one.url == other.url


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("/play/friends/", {"seats": 11}),
        ("/play/friends/", {}),
        ("/play/quick-match/", {"seats": 3}),
        ("/play/practice/impossible/", {"seats": 2}),
        ("/play/friends/", {"seats": 2, "avatar": "dragon"}),
    ],
)
async def test_a_form_that_no_button_sends_makes_no_table(async_client, service, path, form):
    response = await async_client.post(path, form)
    assert response.status_code == 400
    assert response.context["errors"]
    assert await service.store.count_tables() == 0


async def test_a_name_that_is_too_long_is_explained_and_stays_as_text_in_its_field(async_client):
    response = await async_client.post("/play/friends/", {"seats": 2, "name": '"><b>' * 9})
    assert response.status_code == 400
    assert "at most 24 characters" in response.text
    assert f'value="{"&quot;&gt;&lt;b&gt;" * 9}"' in response.text


async def test_the_friendly_name_follows_the_language_and_avatar_until_one_is_typed(async_client):
    arabic = {"headers": {"Accept-Language": "ar"}}
    friendly = (await shown(async_client))["name"]
    await async_client.post("/profile/", {"name": friendly, "avatar": "fox"})
    assert (await shown(async_client))["name"].endswith(" Fox")
    assert "ثعلب" in (await shown(async_client, **arabic))["name"]

    await async_client.post("/profile/", {"name": 'Sam: 100%; "🦊"', "avatar": "bee"})
    page = await shown(async_client, **arabic)
    assert (page["name"], page["avatar"]) == ('Sam: 100%; "🦊"', "bee")


@pytest.mark.parametrize("cookie", ["", "dragon:", "owl:%E2%80%AE", "owl:" + "x" * 500, ":::%"])
async def test_a_spoiled_profile_cookie_still_gives_a_name_that_a_table_takes(async_client, cookie):
    async_client.cookies["ono_profile"] = cookie
    response = await async_client.post("/api/practice/", {}, content_type="application/json")
    assert response.status_code == 201


async def test_a_code_joins_however_it_is_typed_or_pasted(async_client):
    url = (await async_client.post("/play/friends/", {"seats": 2})).url
    code = url.split("/")[2]
    for typed in (
        code.lower(),
        f" {code[:4]} - {code[4:]} ",
        code.translate(str.maketrans("3479", "٣٤٧٩")),
        f"Come and play! https://ono.example.org{url}?from=chat",
    ):
        assert (await AsyncClient().get("/join/", {"code": typed})).url == url


async def test_an_unknown_code_comes_back_in_a_form_with_advice(async_client):
    response = await async_client.get("/join/", {"code": "<i>nope"})
    assert response.status_code == 404
    assert f"A code has {LENGTH} characters" in response.text
    assert 'value="&lt;i&gt;nope"' in response.text


async def test_guessing_codes_is_refused_with_a_page_that_names_the_limit(async_client, service):
    service.gate = Gate(service.store, replace(service.limits, unknown_codes_per_minute=1), "here")
    await async_client.get("/join/", {"code": "ACDEFHJK"})
    response = await async_client.get("/join/", {"code": "ACDEFHJM"})
    assert response.status_code == 429
    assert "at most 1 unknown codes" in response.text


async def test_a_held_seat_is_listed_until_it_is_left_and_leaving_twice_is_harmless(async_client):
    url = (await async_client.post("/play/practice/easy/", {"seats": 2})).url
    assert f'href="{url}"' in (await async_client.get("/")).text
    assert url not in (await AsyncClient().get("/")).text

    for _ in range(2):
        assert (await async_client.post("/leave/", {"code": url.split("/")[2]})).url == "/"
    assert url not in (await async_client.get("/")).text
