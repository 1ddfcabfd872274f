"""The score sheet's "Check this deal", and the download that `ono verify` reads."""

import asyncio
import shutil

import pytest
from playwright.async_api import expect

from tests.browser.room import (
    arrive,
    button,
    host_a_table,
    hurry_to_the_end,
    press,
    skip_the_win_moment,
)
from tests.browser.table_page import PHONE, Browsers
from tests.conftest import CHROMIUM_ARGUMENTS
from tests.support.servers import PROGRAMS, eventually

# Browsers treat localhost as secure. This name leads there too, and is not.
PLAIN_HOST = "ono.test"


@pytest.fixture
async def plain_browsers(playwright):
    arguments = [*CHROMIUM_ARGUMENTS, f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1"]
    path = shutil.which("chromium")
    chromium = await playwright.chromium.launch(executable_path=path, args=arguments)
    browsers = Browsers(chromium)
    yield browsers
    await chromium.close()
    assert not browsers.faults


async def play_a_round(browsers, server, **options):
    host = await host_a_table(browsers, server, 2, {"hand_size": 3}, **PHONE, **options)
    await press(host, "Easy", "Deal the cards")
    await expect(host.page.locator("#hand .slot").first).to_be_visible()
    await hurry_to_the_end(host)
    await eventually(lambda: host.view["phase"] == "over")
    await skip_the_win_moment(host)
    return host


async def check(player):
    """The verdict on the whole, then on the seed, the randomness, the own hand and all hands."""
    # The last check's findings are cleared before the round is fetched.
    async with player.page.expect_response("**/rounds/*/"):
        await press(player, "Check this deal")
    await expect(player.page.locator("#checks li")).to_have_count(4)
    marked = player.page.locator("#check-dialog [data-verdict]")
    verdicts = await marked.evaluate_all("all => all.map(each => each.dataset.verdict)")
    await press(player, "Close")
    return verdicts


async def test_a_round_on_plain_http_verifies_in_the_browser_and_from_its_download(
    plain_browsers, server
):
    host = await play_a_round(plain_browsers, server, base_url=f"http://{PLAIN_HOST}:{server.port}")
    assert await host.page.evaluate("!isSecureContext && !crypto.subtle")
    assert await check(host) == ["passed"] * 5

    await press(host, "Menu", "Invite", "Copy link")
    await expect(button(host, "Copied")).to_be_visible()
    await press(host, "Close")

    async with host.page.expect_download() as download:
        await host.page.get_by_role("link", name="Download the round").click()
    verify = await asyncio.create_subprocess_exec(
        PROGRAMS / "ono", "verify", await (await download.value).path()
    )
    assert await verify.wait() == 0


async def test_a_changed_record_fails_the_check_and_a_newcomer_is_told_what_they_missed(
    browsers, server
):
    host = await play_a_round(browsers, server)
    assert await check(host) == ["passed"] * 5
    newcomer = await arrive(browsers, server, host.code)
    assert await check(newcomer) == ["unknown", "unknown", "unknown", "unknown", "passed"]

    record = (await host.visitor.get(f"/api/tables/{host.code}/rounds/1/")).json()
    served = {}
    await host.page.route("**/rounds/1/", lambda route: route.fulfill(json=record | served))
    served["seed"] = "00" * 32
    assert (await check(host))[:3] == ["failed", "failed", "passed"]
    served = {"contributions": ["11" * 32, None]}
    assert (await check(host))[:3] == ["failed", "passed", "failed"]
    served = {"contributions": [None, None]}
    await press(host, "Check this deal")
    await expect(host.page.get_by_text("rests on the server’s seed alone")).to_be_visible()
    await expect(host.page.get_by_text("cannot pick it")).to_be_hidden()
