"""Changing language at a table, which loads the page again."""

import pytest
from playwright.async_api import expect

from tests.browser.room import host_a_table, press

# A microphone that asks nobody. With no one else in the call, no connection is attempted.
MICROPHONE = """navigator.mediaDevices.getUserMedia = async () =>
  new AudioContext().createMediaStreamDestination().stream"""


@pytest.mark.parametrize("microphone", ["on", "muted"])
async def test_a_player_in_voice_is_back_in_it_as_they_were(browsers, server, microphone):
    host = await host_a_table(browsers, server)
    await host.page.add_init_script(MICROPHONE)
    await host.visit(host.code)
    talk = host.page.locator("#voice-talk")
    await talk.click()
    await expect(talk).to_have_attribute("data-state", "on")
    if microphone == "muted":
        await talk.click()
    await expect(talk).to_have_attribute("data-state", microphone)

    await press(host, "Menu")
    await host.page.click("[name=language][value=ar]")

    await expect(host.page.locator("html")).to_have_attribute("lang", "ar")
    await expect(talk).to_have_attribute("data-state", microphone)
