"""Whole rounds, played in a browser in each way that people play."""

import asyncio
import json
import re
import shutil

import pytest
from playwright.async_api import expect

from games.engine.cards import CARDS
from tests.browser.table_page import DESKTOP, PHONE, Browsers
from tests.conftest import CHROMIUM_ARGUMENTS
from tests.support.clients import Visitor
from tests.support.servers import eventually

PARTY = {"preset": "party"}


def cards_named(message):
    return set(re.findall(r'[^\s",:\[\]{}]+', json.dumps(message))) & set(CARDS)


def assert_told_only_what_it_may_know(player):
    """Until the round is over a frame may name the seat's own hand, and cards that were face up."""
    seen = set()
    frames = [m for m in player.received if m.get("view", {}).get("phase") != "over"]
    for frame in frames:
        view = frame.get("view", {})
        hand = view.get("hand", [])
        seen |= {event["card"] for event in frame.get("events", ()) if event["type"] == "play"}
        assert cards_named(frame) <= {view.get("top"), *hand, *seen}, frame
        if hand:
            assert len(hand) == view["counts"][view["seat"]]
    assert seen


@pytest.mark.parametrize("kind", ["serve", "daphne"])
async def test_two_friends_play_a_round_and_neither_is_sent_a_hidden_card(browsers, serve, kind):
    server = await serve(kind)
    hands = ["R1 W R4", "R3 YS Y9 GV"]
    friends = await browsers.deal(server, ["page", "page"], hands, "R5 B2", **DESKTOP)

    views = await asyncio.gather(*(friend.play_to_the_end() for friend in friends))

    winner = friends[views[0]["winner"]]
    await expect(winner.page.locator(".slot")).to_have_count(0)
    await expect(winner.page.locator("#result")).to_have_text("You win the round!")
    for friend in friends:
        assert_told_only_what_it_may_know(friend)
    dealt = [cards_named(friend.states[0]) for friend in friends]
    assert dealt == [{"R5", *hand.split()} for hand in hands]


async def test_a_round_is_played_on_plain_http_away_from_localhost(playwright, server):
    chromium = await playwright.chromium.launch(
        executable_path=shutil.which("chromium"),
        args=[
            *CHROMIUM_ARGUMENTS,
            "--no-proxy-server",
            "--host-resolver-rules=MAP ono.test 127.0.0.1",
        ],
    )
    async with chromium:
        browsers = Browsers(chromium)
        # Django's header for isolating windows means nothing on plain HTTP, and Chromium says so.
        browsers.expected.append("Cross-Origin-Opener-Policy")
        address = f"http://ono.test:{server.port}"
        [player] = await browsers.deal(
            server, ["page", "easy"], ["R1 W", "R2 Y3 G4"], "R5", base_url=address
        )
        assert not await player.page.evaluate("isSecureContext")

        await player.play_to_the_end()

        await expect(player.page.locator("#result")).to_be_visible()
    assert not browsers.faults


async def test_a_real_deal_is_drawn_card_for_card(browsers, server):
    visitor = Visitor(server)
    code = await visitor.create("/api/practice/", seats=4, level="easy")
    player = await browsers.open(server, visitor, **PHONE, reduced_motion="no-preference")
    await player.visit(code)
    await eventually(lambda: player.view.get("legal"))

    assert sorted(await player.hand()) == sorted(player.view["hand"])
    counts = [await player.seat(seat).locator(".count").inner_text() for seat in range(4)]
    assert counts == [str(count) for count in player.view["counts"]]


async def test_a_round_is_played_in_arabic_on_a_small_touch_screen(browsers, server):
    hands = ["R1 W+4 RS G4", "R3 R9 R8 R6", "R2 R6 R7 R4 G9"]
    [player] = await browsers.deal(
        server, ["page", "easy", "easy"], hands, "R5" + " R4" * 12, **PHONE, locale="ar"
    )
    await expect(player.page.locator("html")).to_have_attribute("dir", "rtl")
    await player.tap(player.card("G4"))
    await expect(player.page.locator(".toast")).to_have_text(re.compile("^[^A-Za-z]+$"))

    await player.play_to_the_end()

    words = await player.page.locator("#play").evaluate(
        """play => play.textContent + [...play.querySelectorAll("[aria-label]")].map(e => e.ariaLabel)"""
    )
    assert not re.findall("[A-Za-z]+", re.sub("Player|ONO", "", words))


async def test_a_round_is_played_by_keyboard_alone(browsers, server):
    hands = ["G4 W Y2", "R8 R9 G7 Y4 B5 B6"]
    player, other = await browsers.deal(server, ["page", "socket"], hands, "R5 R1", **DESKTOP)
    page = player.page

    async def turn(*keys, answer):
        for key in keys:
            await page.keyboard.press(key)
        await other.until(lambda: other.view["legal"])
        await other.act(answer)
        await expect(page.locator(f'#discards > [data-card="{answer[5:]}"]')).to_be_attached()

    await page.keyboard.press("d")
    await expect(page.locator("#announcer")).to_contain_text(re.compile("New in your hand.*Red.*1"))
    await turn("p", answer="play R8")
    await turn("ArrowRight", "Enter", answer="play R9")
    await turn("ArrowDown", "Enter", "g", answer="play G7")
    await turn("o", "ArrowDown", "Space", answer="play Y4")
    await page.keyboard.press("ArrowLeft")
    await page.keyboard.press("Enter")

    await expect(page.locator("#result")).to_be_focused()
    assert player.actions == ["draw", "pass", "play R1", "play W G", "play G4 ono", "play Y2"]


async def test_ten_play_a_party_round_with_a_swap_a_jump_in_a_challenge_and_a_catch(
    browsers, server
):
    hands = ["R7 B1 B2 B3", "R9 W+4 R4 Y9", "RV R2", *["Y1 Y2"] * 6, "G3 G3 W"]
    seats = ["page", *["socket"] * 9]
    player, *others = await browsers.deal(server, seats, hands, "R5 B1", PARTY, **PHONE)
    second, third = others[:2]

    async def move(socket, action):
        await socket.until(lambda: action in socket.view["legal"])
        await socket.act(action)

    await player.play("R7", 9)
    await move(second, "play R9")
    await move(third, "play RV")
    await player.tap(player.seat(2).locator(".catch"))
    await expect(player.seat(2).locator(".count")).to_have_text("3")
    await move(second, "play W+4 G")
    await player.tap("#challenge")
    await player.play("G3")
    await expect(player.page.locator("#prompt")).to_have_text("You can jump in!")
    await player.tap("#call")
    await player.play("G3")
    await eventually(lambda: player.view["hand"] == ["W"])
    for socket in reversed(others):
        await move(socket, "draw")
        await move(socket, "pass")
    await player.play_to_the_end()

    mine = [event for event in player.events if 0 in (event.get("seat"), event.get("by"))]
    assert {"swap", "catch", "challenge", "call"} <= {event["type"] for event in mine}
    assert any(event.get("jumped") for event in mine)
    await expect(player.page.locator("#result")).to_have_text("You win the round!")
