"""What a tap does, on a quick line and a slow one."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.browser.table_page import DESKTOP, PHONE
from tests.support.clients import Visitor
from tests.support.servers import eventually
from tests.support.tables import laid_out, store_table

CATCHING = {"ono_call": "catch"}


class SlowLine:
    """Stands between a page and its server, and can hold up what the page sends."""

    def __init__(self):
        self.held = None

    async def lay(self, player):
        await player.page.route_web_socket(re.compile("/ws/tables/"), self._connect)
        await player.visit(player.code)
        self.held = []
        return self

    @property
    def actions(self):
        return [json.loads(frame)["action"] for frame in self.held]

    def release(self):
        held, self.held = self.held, None
        for frame in held:
            self._server.send(frame)

    def _connect(self, route):
        self._server = route.connect_to_server()
        route.on_message(self._carry)

    def _carry(self, frame):
        if self.held is not None and json.loads(frame)["type"] == "act":
            self.held.append(frame)
        else:
            self._server.send(frame)


async def double_tap(player, target):
    """The second tap comes 200 ms after the first by its own stamp, and after the server's answer."""
    box = await target.bounding_box()
    session = await player.page.context.new_cdp_session(player.page)
    now = await player.page.evaluate("Date.now() / 1000")
    turn = player.view["turn"]
    for timestamp in (now, now + 0.2):
        for type_ in ("mousePressed", "mouseReleased"):
            tap = {"x": box["x"] + 20, "y": box["y"] + 30, "button": "left", "clickCount": 1}
            await session.send(
                "Input.dispatchMouseEvent", {"type": type_, "timestamp": timestamp, **tap}
            )
        await eventually(lambda: player.view["turn"] != turn)
        await expect(player.page.locator("#play[data-sending], .slot[data-gone]")).to_have_count(0)


def top_card(player):
    return player.page.locator("#discards > :last-child")


async def test_a_double_tap_plays_one_card(browsers, server):
    hands = ["RS RS RS RS RS RS RS RS RS", "Y1"]
    [player] = await browsers.deal(server, ["page", "absent"], hands, "R5", **DESKTOP)

    await double_tap(player, player.page.locator(".slot").nth(4))
    await player.tap("#draw")

    await eventually(lambda: "draw" in player.actions)
    assert player.actions == ["play RS", "draw"]


async def test_a_double_tap_draws_once(browsers, server):
    [player] = await browsers.deal(server, ["page", "absent"], ["R1 R2", "Y1"], "R5", **DESKTOP)

    await double_tap(player, player.page.locator("#pile"))
    await player.tap("#pass")

    await eventually(lambda: "pass" in player.actions)
    assert player.actions == ["draw", "pass"]


async def test_a_card_is_laid_before_the_server_answers_and_only_one(browsers, server):
    [player] = await browsers.deal(server, ["page", "absent"], ["R1 R2 R3", "Y1"], "R5", **PHONE)
    line = await SlowLine().lay(player)

    await player.play("R1")
    await expect(top_card(player)).to_have_attribute("data-card", "R1")
    await player.tap(player.card("R3"))
    await player.tap("#pile")

    assert line.actions == ["play R1"]


async def test_a_refused_card_settles_back_with_the_reason(browsers, server):
    other, player = await browsers.deal(server, ["socket", "page"], ["R1 R2 R3", "R7 Y1"], "R5")
    await other.act("play R1")
    line = await SlowLine().lay(player)
    await player.play("R7")
    await other.do("pause", paused=True)

    line.release()

    await expect(player.page.locator(".toast")).to_have_text("The host has paused the game.")
    await expect(top_card(player)).to_have_attribute("data-card", "R1")
    await expect(player.card("R7")).to_have_css("opacity", "1")


@pytest.mark.parametrize(
    ("card", "reason"), [("G1", "matches neither the colour"), ("W+4", "only when no other card")]
)
async def test_a_card_that_does_not_fit_shows_the_servers_reason(browsers, server, card, reason):
    rules = {"preset": "classic"}
    [player] = await browsers.deal(server, ["page", "absent"], ["R1 G1 W+4", "Y1"], "R5", rules)

    await player.tap(player.card(card))

    await expect(player.page.locator(".toast")).to_contain_text(reason)
    await expect(top_card(player)).to_have_attribute("data-card", "R5")


async def test_the_hand_does_not_move_under_a_finger_and_never_reorders(browsers, server):
    hands = ["R+2 R1 R2", "B9 G4 Y7 R3", "Y1"]
    company = ["socket", "page", "absent"]
    other, player = await browsers.deal(server, company, hands, "R5 R1 G1", {"stacking": "off"})
    before = await player.hand()
    place = await player.card("Y7").bounding_box()
    await player.page.mouse.move(place["x"] + 20, place["y"] + 40)
    await player.page.mouse.down()

    await other.act("play R+2")
    await expect(player.seat(1).locator(".count")).to_have_text("6")
    assert await player.card("Y7").bounding_box() == place
    await player.page.mouse.up()

    await expect(player.page.locator(".slot")).to_have_count(6)
    assert [card for card in await player.hand() if card in before] == before


async def test_a_call_armed_before_the_play_goes_with_it_however_often_tapped(browsers, server):
    other, player = await browsers.deal(server, ["socket", "page"], ["R1 R2 R3", "R7 Y1"], "R5")
    for _ in range(2):
        await player.tap("#call")
    await other.act("play R1")

    await player.play("R7")

    await expect(player.page.locator("#log")).to_contain_text("called ONO!")
    assert player.actions == ["play R7 ono"]
    await expect(player.page.locator("#call")).to_have_attribute("aria-pressed", "false")


async def test_a_slow_line_does_not_make_a_player_miss_the_call(browsers, server):
    [player] = await browsers.deal(server, ["page", "absent"], ["R1 R2", "Y1"], "R5", CATCHING)
    line = await SlowLine().lay(player)

    await player.play("R1")
    await player.tap("#call")
    await eventually(lambda: line.actions == ["play R1", "ono"])
    line.release()

    await expect(player.page.locator("#log")).to_contain_text("called ONO!")


async def test_a_late_call_still_counts(browsers, server):
    [player] = await browsers.deal(server, ["page", "absent"], ["R1 R2", "Y1"], "R5", CATCHING)
    await player.play("R1")
    await expect(player.page.locator("#prompt")).to_have_text("Call ONO now!")

    await player.tap("#call")

    await expect(player.page.locator("#log")).to_contain_text("called ONO!")


async def test_hammering_catch_neither_comes_early_nor_punishes_twice(browsers, server):
    hands = ["R1 R2", "Y1 Y2"]
    other, player = await browsers.deal(server, ["socket", "page"], hands, "R5", CATCHING)
    line = await SlowLine().lay(player)
    await other.act("play R1")
    await expect(player.seat(0).locator(".count")).to_have_text("1")

    while not line.held:
        await player.page.keyboard.press("c")
    for _ in range(5):
        await player.page.keyboard.press("c")
    assert line.actions == ["catch 0"]
    line.release()

    await expect(player.seat(0).locator(".count")).to_have_text("3")
    await expect(player.page.locator(".toast, .catch:visible")).to_have_count(0)


async def test_with_nothing_to_play_after_a_draw_the_page_passes_but_not_at_once(browsers, server):
    [player] = await browsers.deal(server, ["page", "absent"], ["G1 G2", "Y1"], "R5 B1")
    await player.page.evaluate("""() => {
      const send = WebSocket.prototype.send;
      window.sentAt = {};
      WebSocket.prototype.send = function (frame) {
        sentAt[JSON.parse(frame).action] = performance.now();
        send.call(this, frame);
      };
    }""")

    await player.tap("#pile")

    await eventually(lambda: player.actions == ["draw", "pass"])
    assert await player.page.evaluate("sentAt.pass - sentAt.draw") > 500


@pytest.mark.parametrize(("draw", "paused"), [("R5 R1", False), ("R5 B1", True)])
async def test_the_page_does_not_pass_over_a_playable_card_or_a_pause(
    browsers, server, draw, paused
):
    visitor = Visitor(server)
    table = laid_out([visitor.id, Visitor(server).id], ["G1 G2", "Y1"], draw)
    socket = await visitor.connect(await store_table(server, table))
    await socket.act("draw")
    await socket.do("pause", paused=paused)
    player = await browsers.open(server, visitor)
    await player.page.clock.install()
    await player.visit(table.code)

    await player.page.clock.run_for(3000)
    await player.tap(player.card("G1"))

    await eventually(lambda: player.actions)
    assert player.actions == ["play G1"]
    await socket.close()
