"""Every panel around the play, on the smallest screen: readable, reachable and within its width."""

import pytest
from playwright.async_api import expect

from tests.browser.room import arrive, host_a_table, skip_the_win_moment
from tests.browser.table_page import PHONE, axe_violations
from tests.support.servers import eventually

SMALLEST = {**PHONE, "viewport": {"width": 320, "height": 568}}

MISFITS = """() => [...document.querySelectorAll("#room :is(a, button, input, select), .banner button")]
  .filter((control) => control.checkVisibility())
  .filter((control) => {
    const box = (control.closest("label") ?? control).getBoundingClientRect();
    return Math.min(box.width, box.height) < 43.5 || box.left < 0 || box.right > innerWidth;
  })
  .map((control) => control.outerHTML)"""


async def examine(player, selector):
    await expect(player.page.locator(selector)).to_be_visible()
    assert await player.page.evaluate(MISFITS) == [], selector
    assert await axe_violations(player.page) == [], selector


async def examine_dialog(player, *path):
    for name in path:
        await player.page.locator(f"[data-open={name}]").locator("visible=true").last.click()
        await expect(player.page.locator(f"#{name}-dialog")).to_be_visible()
    await examine(player, f"#{path[-1]}-dialog")
    await player.page.keyboard.press("Escape")


async def test_the_waiting_room_and_its_dialogs_suit_everyone(browsers, server):
    host = await host_a_table(browsers, server, 10, **SMALLEST)
    guest = await arrive(browsers, server, host.code, **SMALLEST, locale="ar")
    await examine(guest, "#join")
    await examine_dialog(guest, "rules")
    await guest.page.click("#sit")
    await examine(host, "#waiting-room")
    for path in (["qr"], ["player"], ["rules"], ["menu"], ["menu", "profile"], ["menu", "move"]):
        await examine_dialog(host, *path)


@pytest.mark.parametrize("locale", ["en", "ar"])
async def test_the_score_sheet_suits_everyone(browsers, server, locale):
    seats, hands = ["page", "easy", "easy", "easy"], ["R7", "W W+4 G1 G2 G3 G4 G5", "G9", "Y7"]
    rules = {"target": 100, "teams": True, "sips": True}
    (host,) = await browsers.deal(server, seats, hands, "R1", rules, **SMALLEST, locale=locale)
    await host.play("R7")
    await eventually(lambda: host.view["phase"] == "over")
    await skip_the_win_moment(host)
    await expect(host.page.locator("#result")).to_be_focused()
    await examine(host, "#score-sheet")
    await examine_dialog(host, "check")
