"""The panels around the play, as a visitor uses them."""

import asyncio

from playwright.async_api import expect

from tests.browser.table_page import PHONE
from tests.support import clients


async def host_a_table(browsers, server, seats=4, rules=None, **options):
    host = await browsers.open(server, **(options or PHONE))
    await host.visit(await host.visitor.create(seats=seats, rules=rules or {}))
    await expect(tiles(host)).to_have_count(1)
    return host


async def arrive(browsers, server, code, **options):
    guest = await browsers.open(server, **(options or PHONE))
    await guest.visit(code)
    return guest


def tiles(player):
    return player.page.locator(".tile [data-player]").locator("visible=true")


def banner(player):
    return player.page.locator("#room-banner")


def button(player, name):
    """The one on top: in the last open dialog, if there is one."""
    page = player.page
    dialogs = page.locator("dialog[open]").get_by_role("button", name=name, exact=True)
    plain = page.locator("body:not(:has(dialog[open]))").get_by_role(
        "button", name=name, exact=True
    )
    return dialogs.or_(plain).last


async def press(player, *names):
    for name in names:
        await button(player, name).click()


async def hurry_to_the_end(*players):
    """Finishes the round through a second socket of each player's, as tapping it out takes long."""
    sockets = [await player.visitor.connect(player.code) for player in players]
    views = await asyncio.gather(*map(clients.play_to_the_end, sockets))
    for socket in sockets:
        await socket.close()
    return views[0]


async def skip_the_win_moment(player):
    """A page that opens on a finished round shows the sheet at once."""
    await player.visit(player.code)
    await expect(player.page.locator("#score-sheet")).to_be_visible()
