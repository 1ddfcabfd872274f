"""The HTTP calls, with good input and with anything at all."""

import asyncio
import json
from urllib.parse import quote

import pytest
from django.test import AsyncClient
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from games.engine.rules import Rules
from games.service.gate import Gate

pytestmark = pytest.mark.usefixtures("service")

CALLS = ["/api/tables/", "/api/practice/", "/api/quick-match/", "/api/profile/"]
FORMS = ["/play/friends/", "/play/quick-match/", "/play/practice/easy/", "/profile/", "/leave/"]
PATHS = [
    *("/{}", "/t/{}/", "/r/{}/", "/join/?code={}", "/translations/{0}/{0}.js"),
    *("/api/tables/{}/rounds/1/", "/api/replays/{}/", "/api/replays/{0}/steps/{0}/"),
]

words = st.sampled_from(["ono", "party", "hard", "owl", "any", "ar", "2", "٤", "\0", "//["])
texts = words | st.text(max_size=30)
keys = st.sampled_from(
    [
        "seats",
        "rules",
        "level",
        "adults",
        "name",
        "avatar",
        "code",
        "preset",
        "language",
        "next",
        *Rules.__struct_fields__,
    ]
)
values = st.recursive(
    st.none() | st.booleans() | st.integers(0, 11) | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner, max_size=4),
    max_leaves=6,
)
bodies = st.binary() | (values | st.dictionaries(keys, values, max_size=3)).map(json.dumps)


async def post(client, path, body):
    return await client.post(path, body, content_type="application/json")


async def throw(service, send, *strategies):
    """Hypothesis drives from a thread, so that the views run on the loop that the service is on."""
    unlimited = replace(service.limits, tables_per_minute=9999, unknown_codes_per_minute=9999)
    service.gate = Gate(service.store, unlimited, "here")
    loop, client = asyncio.get_running_loop(), AsyncClient()

    @settings(max_examples=200, deadline=None, derandomize=True, database=None)
    @given(st.tuples(*strategies))
    def each(example):
        response = asyncio.run_coroutine_threadsafe(send(client, *example), loop).result()
        assert response.status_code < 500
        if response.status_code >= 400 and response.request["path"].startswith("/api/"):
            assert response.json()["error"]

    await asyncio.to_thread(each)


async def test_no_body_breaks_a_call(service):
    await throw(service, post, st.sampled_from(CALLS), bodies)


async def test_no_fields_break_a_form(service):
    paths = st.sampled_from([*FORMS, "/language/"])
    await throw(service, AsyncClient.post, paths, st.dictionaries(keys, texts, max_size=5))


async def test_no_address_breaks_a_page(service):
    paths = st.builds(str.format, st.sampled_from(PATHS), (texts | st.binary()).map(quote))
    await throw(service, AsyncClient.get, paths.filter(lambda path: not path.startswith("//")))


async def test_a_table_is_made_with_the_rules_asked_for_and_seats_nobody(async_client, service):
    body = '\ufeff{"seats": 6, "rules": {"preset": " Party", "teams": true}}\r\n'
    response = await post(async_client, "/api/tables/", body)
    code = response.json()["code"]
    table = await service.room(code).read(lambda table, _: table)

    assert (response.status_code, response.json()["url"]) == (201, f"http://testserver/t/{code}/")
    assert (table.size, table.rules.jump_in, table.rules.teams) == (6, True, True)
    assert not table.seated()


@pytest.mark.parametrize(
    ("path", "body", "named"),
    [
        ("/api/tables/", {"seats": 11}, "seats"),
        ("/api/tables/", {"rules": {"preset": "mine"}}, "preset"),
        ("/api/tables/", {"rules": {"stacking": 3}}, "stacking"),
        ("/api/tables/", {"rules": {"sips": True}}, "adults"),
        ("/api/tables/", '{"x":' + "[" * 30_000, "nested"),
        ("/api/practice/", {"level": "cruel"}, "level"),
        ("/api/quick-match/", {"seats": 3}, "seats"),
        ("/api/profile/", {"avatar": "dragon"}, "avatar"),
        ("/api/profile/", {"name": "x" * 25}, "name"),
    ],
    ids=lambda value: str(value)[:24],
)
async def test_bad_input_is_refused_by_name(async_client, service, path, body, named):
    response = await post(async_client, path, body)
    assert response.status_code == 400
    assert named in response.json()["error"]
    assert await service.store.count_tables() == 0


async def test_a_profile_is_remembered_for_the_next_practice(async_client, service):
    saved = await post(async_client, "/api/profile/", {"name": " Sam ", "avatar": "crab"})
    assert saved.json() == {"name": "Sam", "avatar": "crab"}

    code = (await post(async_client, "/api/practice/", {})).json()["code"]
    player = await service.room(code).read(lambda table, _: table.seats[0])
    assert (player.name, player.avatar) == ("Sam", "crab")


async def test_a_round_that_is_not_over_cannot_be_downloaded(async_client):
    code = (await post(async_client, "/api/practice/", {})).json()["code"]
    response = await async_client.get(f"/api/tables/{code}/rounds/1/")
    assert (response.status_code, response.json()["code"]) == (404, "no_round")
