"""Tables that deal by themselves: quick match and practice."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.room import button, hurry_to_the_end, press, skip_the_win_moment, tiles
from tests.browser.table_page import PHONE
from tests.support.clients import Visitor
from tests.support.servers import Server, eventually

QUICK_MATCH = "/api/quick-match/"


@pytest.fixture(scope="module")
async def patient_server(tmp_path_factory):
    """Its computer players never take a seat, and no other test's strangers are in its queue."""
    server = await Server(tmp_path_factory.mktemp("patient"), ONO_DELAY_QUICK_MATCH=600).start()
    yield server
    await server.stop()


async def search(browsers, server, seats):
    player = await browsers.open(server, **PHONE)
    await player.visit(await player.visitor.create(QUICK_MATCH, seats=seats))
    return player


async def test_two_strangers_meet_play_and_both_tap_for_a_rematch(browsers, patient_server):
    first = await search(browsers, patient_server, 2)
    await expect(first.page.locator("#searching")).to_contain_text("Looking for players")
    await expect(first.page.locator("#fills-in")).to_contain_text(re.compile(r"\d+. seconds"))
    second = await search(browsers, patient_server, 2)
    await expect(first.page.locator("#hand .slot")).to_have_count(7)
    await hurry_to_the_end(first, second)

    await press(first, "Rematch")
    await expect(first.page.locator("#sheet-status")).to_contain_text("Waiting for the others")
    await expect(second.page.locator("#sheet-status")).to_contain_text("wants a rematch")
    await press(second, "Rematch")
    await expect(first.page.locator("#score-sheet")).to_be_hidden()
    await expect(first.page.locator("#hand .slot")).to_have_count(7)


async def test_a_lapsed_place_is_taken_again_and_a_search_can_be_cancelled(
    browsers, patient_server
):
    player = await search(browsers, patient_server, 4)
    await expect(tiles(player)).to_have_count(1)
    await player.page.goto("about:blank")
    stranger = Visitor(patient_server)
    watching = await stranger.connect(player.code)
    await watching.until(lambda: not watching.table["seats"][0]["present"])
    assert await stranger.create(QUICK_MATCH, seats=4) == player.code
    await watching.until(lambda: watching.table["seats"][0]["id"] == watching.you["player"])

    await player.page.go_back()
    await expect(tiles(player)).to_have_count(2)
    await press(player, "Cancel")
    await player.page.wait_for_url(f"{patient_server.url}/")
    await watching.until(lambda: len(list(filter(None, watching.table["seats"]))) == 1)


async def test_computers_fill_a_quick_match_and_a_new_one_is_a_tap_away(browsers, serve):
    player = await search(browsers, await serve(ONO_DELAY_QUICK_MATCH=0.5), 4)
    await expect(player.page.locator("#hand .slot").first).to_be_visible()
    await press(player, "Menu", "Players")
    await expect(tiles(player).filter(has_text="Computer")).to_have_count(3)
    await expect(player.page.get_by_role("switch", name="Lock the table")).to_be_hidden()

    await hurry_to_the_end(player)
    await skip_the_win_moment(player)
    await press(player, "Find a new match")
    await player.page.wait_for_url(lambda url: "/t/" in url and player.code not in url)
    await expect(player.page.locator("#hand .slot").first).to_be_visible()


async def test_practice_starts_by_itself_and_a_rematch_is_one_tap(browsers, server):
    player = await browsers.open(server, **PHONE)
    code = await player.visitor.create("/api/practice/", level="easy")
    await player.visit(code)
    await eventually(lambda: player.view.get("legal"))
    await player.take_turn()
    await hurry_to_the_end(player)
    await skip_the_win_moment(player)
    await press(player, "Rematch")
    await expect(button(player, "Rematch")).to_be_hidden()
    await expect(player.page.locator("#hand .slot").first).to_be_visible()
