"""Reloads, restarts, dead lines and second devices: none of them costs a move or a seat."""

import asyncio
import json

from playwright.async_api import expect

from tests.browser.faulty_line import FaultyLine
from tests.browser.room import arrive, banner, button, hurry_to_the_end, press
from tests.browser.table_page import TablePage
from tests.support.clients import Visitor, play_to_the_end
from tests.support.servers import eventually
from tests.support.tables import laid_out, store_table

HANDS = ["R7 R8 R9", "G1 G2 G3"]


async def seat_and_opponent(browsers, server, **options):
    """A page that is not loaded yet, whose turn it is, and the other seat's socket."""
    player, other = await browsers.open(server, **options), Visitor(server)
    player.code = await store_table(server, laid_out([player.visitor.id, other.id], HANDS, "R1"))
    return player, await other.connect(player.code)


def commands(player, type_):
    return [command for command in player.sent if command["type"] == type_]


async def test_a_reload_and_a_restart_keep_the_seat_and_a_move_made_meanwhile(browsers, serve):
    browsers.expected.append("WebSocket")
    server = await serve()
    (player,) = await browsers.deal(server, ["page", "absent"], HANDS, "R1")
    await player.visit(player.code)
    assert await player.hand() == ["R7", "R8", "R9"]

    await server.stop()
    await expect(banner(player)).to_have_text("Reconnecting…")
    await player.play("R8")
    await server.start()
    await player.page.evaluate("dispatchEvent(new Event('online'))")
    await expect(banner(player)).to_be_empty()
    await eventually(lambda: player.view["top"] == "R8")
    assert await player.hand() == ["R7", "R9"]


async def test_a_dead_line_is_shown_within_ten_seconds_and_a_move_counts_once(browsers, server):
    browsers.expected.append("WebSocket")
    async with FaultyLine(server) as line:
        player, other = await seat_and_opponent(browsers, server, base_url=line.url)
        await player.page.clock.install()
        await player.visit(player.code)
        await other.until(lambda: other.table["seats"][0]["present"])

        line.lose_answers()
        await player.tap("#draw")
        await other.until(lambda: other.view["counts"][0] == 4)
        line.go_dead()
        # With its clock stopped, the page has exactly the ten seconds that it is given.
        await player.page.clock.pause_at(await player.page.evaluate("Date.now()") / 1000 + 1)
        await player.page.clock.run_for(9000)
        await expect(banner(player)).to_have_text("Reconnecting…")

        line.come_back()
        await player.page.clock.run_for(8000)
        await player.page.clock.resume()
        await expect(banner(player)).to_be_empty()
        await expect(player.page.locator("#hand .slot")).to_have_count(4)
        await eventually(lambda: player.actions.count("draw") == 2)
        first, again = commands(player, "act")[:2]
        assert first == again
        await player.play("R7")
        await other.until(lambda: other.view["top"] == "R7")
        assert other.view["counts"][0] == 3
        await player.page.close()


async def test_a_page_outlasts_a_lost_store_a_missed_state_and_a_lower_version(browsers, server):
    player, other = await seat_and_opponent(browsers, server)
    faults = {"store is away", "state is missed"}

    def between(page):
        table = page.connect_to_server()
        # As after a power cut, the second connection has lower versions than the first.
        ahead = 1000 if faults else 0

        def from_page(frame):
            command = json.loads(frame)
            if command["type"] == "act" and "store is away" in faults:
                error = {"id": command["id"], "code": "unavailable", "message": "Cannot save."}
                page.send(json.dumps({"type": "error", **error}))
            else:
                table.send(frame)

        def from_table(frame):
            message = json.loads(frame)
            message["version"] += ahead
            if message.get("view", {}).get("top") == "R7" and faults:
                faults.clear()
            else:
                page.send(json.dumps(message))

        page.on_message(from_page)
        table.on_message(from_table)

    await player.page.route_web_socket("**/ws/tables/**", between)
    await player.visit(player.code)
    await player.play("R7")
    await expect(banner(player)).to_have_text("Cannot save.")
    faults.remove("store is away")
    await other.until(lambda: other.view["top"] == "R7")
    await expect(banner(player)).to_be_empty()
    await expect(player.seat(1)).to_have_attribute("data-current", "")
    assert not faults


async def test_after_a_deploy_the_page_reloads_but_not_in_mid_round(browsers, server):
    player, other = await seat_and_opponent(browsers, server)
    lines = []

    def connect(page):
        lines.append((page, page.connect_to_server()))

    await player.page.route_web_socket("**/ws/tables/**", connect)
    await player.page.clock.install()
    await player.visit(player.code)
    await player.page.evaluate("window.sameLoad = true")
    async with player.page.expect_response("**/api/version/"):
        await player.page.clock.fast_forward(4000)

    await player.page.route("**/api/version/", lambda route: route.fulfill(body="newer"))
    async with player.page.expect_response("**/api/version/") as answer:
        await lines[0][0].close(code=4000)
    await (await answer.value).finished()
    await player.page.clock.run_for(2500)
    assert await player.page.evaluate("window.sameLoad")

    async with player.page.expect_event("load"):
        await asyncio.gather(hurry_to_the_end(player), play_to_the_end(other))
    await expect(player.page.locator("#score-sheet")).to_be_visible()


async def test_two_tabs_share_one_seat(browsers, server):
    player, other = await browsers.deal(server, ["page", "socket"], HANDS, "R1")
    tab = TablePage(await player.page.context.new_page(), player.visitor)
    await tab.visit(player.code)
    await tab.play("R9")
    await expect(player.page.locator("#hand .slot")).to_have_count(2)
    await tab.page.close()

    await other.act("draw")
    await other.act("pass")
    await player.play("R8")
    await other.until(lambda: other.view["top"] == "R8")
    rosters = [message["table"] for message in other.messages if "table" in message]
    assert all(len(roster["seats"]) == 2 and not roster["queue"] for roster in rosters)
    assert rosters[-1]["seats"][0]["present"]


async def test_a_seat_moves_to_another_device_once_and_only_after_a_tap(browsers, server):
    old, _ = await browsers.deal(server, ["page", "socket"], HANDS, "R1")
    await press(old, "Menu", "Move my seat")
    await expect(old.page.locator("#seat-link img")).to_be_visible()
    link = await old.page.locator("#seat-link input").input_value()

    new = await browsers.open(server)
    await new.page.goto(link)
    await expect(button(new, "Play here")).to_be_visible()
    assert new.page.url == f"{server.url}/t/{old.code}/"
    assert not commands(new, "claim_seat")
    await press(new, "Play here")
    await expect(new.page.locator("#hand .slot")).to_have_count(3)
    await expect(banner(old)).to_have_text("Your seat has moved to your other device.")
    assert await old.hand() == []

    third = await arrive(browsers, server, old.code)
    await third.page.goto(link)
    await press(third, "Play here")
    await expect(third.page.locator("#toasts")).to_contain_text("already been used")


async def test_a_covered_player_taps_to_come_back(browsers, server):
    player, other = await browsers.open(server), Visitor(server)
    table = laid_out([player.visitor.id, other.id], HANDS, "R1")
    table.turn_seconds, table.seats[0].timeouts = 1, 1
    await player.visit(await store_table(server, table))
    await expect(banner(player)).to_contain_text("A computer is playing for you.")
    await press(player, "I’m back")
    await eventually(lambda: commands(player, "back"))
    await expect(banner(player)).to_be_empty()


async def test_a_player_is_told_that_their_time_ran_out(browsers, server):
    player = await browsers.open(server)
    table = laid_out([player.visitor.id, Visitor(server).id], HANDS, "R1")
    table.turn_seconds, table.paused = 2, True
    await player.visit(await store_table(server, table))
    await press(player, "Resume")
    await expect(player.page.locator("#toasts")).to_contain_text("Your time ran out")
