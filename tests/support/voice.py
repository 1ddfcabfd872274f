"""Players in real Chromium, in a private network, whose microphones never stop talking."""

import math
import shlex
import shutil
import struct
import wave
from contextlib import asynccontextmanager
from itertools import cycle
from pathlib import Path

from tests.conftest import CHROMIUM_ARGUMENTS
from tests.support.networks import PUBLIC, ServerInside, home
from tests.support.servers import PATIENCE, eventually

RATE = 48_000
# A fraction of a second of speech. Silence, once coded and played, gives far less in a minute.
AUDIBLE = 0.001


def babble():
    """A second of 16-bit sound that glides and swells, as noise suppression removes a steady one."""
    phase, samples = 0.0, []
    for n in range(RATE):
        turn = 2 * math.pi * n / RATE
        phase += 2 * math.pi * (220 + 80 * math.sin(3 * turn)) / RATE
        vowel = sum(math.sin(k * phase) / k for k in (1, 2, 3, 5))
        samples.append(int(8000 * vowel * (0.6 + 0.4 * math.sin(5 * turn))))
    return struct.pack(f"<{RATE}h", *samples)


@asynccontextmanager
async def chromium_in(network, playwright, folder, *arguments):
    folder.mkdir(exist_ok=True)
    with wave.open(str(folder / "babble.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(babble())
    path = shutil.which("chromium")
    assert path, "chromium is not on PATH"
    launcher = folder / "chromium"
    launcher.write_text(f'#!/bin/sh\nexec {shlex.join([*network.enter, path])} "$@"\n')
    launcher.chmod(0o700)
    arguments = [
        *CHROMIUM_ARGUMENTS,
        "--no-proxy-server",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={folder / 'babble.wav'}",
        *arguments,
    ]
    browser = await playwright.chromium.launch(executable_path=launcher, args=arguments)
    try:
        yield browser
    finally:
        await browser.close()


@asynccontextmanager
async def two_homes(network, playwright, folder):
    """Gives the address of a server with no set-up, and a browser behind each of two routers."""
    async with (
        ServerInside(network, folder, ["--lan", "--https"]) as site,
        home(network, 1) as first,
        home(network, 2) as second,
        chromium_in(first, playwright, folder / "first") as one,
        chromium_in(second, playwright, folder / "second") as other,
    ):
        yield f"https://{PUBLIC}:{site.port}", {first: one, second: other}


class Talker:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.button = page.locator("#voice-talk")
        self.panel = page.locator("#voice-panel")

    @classmethod
    async def arrive(cls, browser, url, permissions=("microphone",), **options):
        options = {"viewport": {"width": 390, "height": 700}, "reduced_motion": "reduce", **options}
        context = await browser.new_context(
            permissions=permissions, ignore_https_errors=True, **options
        )
        context.set_default_timeout(PATIENCE * 1000)
        await context.add_init_script(path=Path(__file__).with_name("listening.js"))
        page = await context.new_page()
        await page.goto(url)
        return cls(page, url)

    async def create(self, path="/api/tables/", **body):
        return await self.page.evaluate("a => listening.post(...a)", [path, body])

    async def open(self, code):
        self.code = code
        await self.page.goto(f"{self.url}/t/{code}/")

    async def sit(self, code, name):
        self.code = code
        self.id = (await self.command("sit", name=name))["you"]["player"]
        await self.open(code)

    async def command(self, type_, **fields):
        command = [self.code, {"type": type_, **fields}]
        answer = await self.page.evaluate("a => listening.command(...a)", command)
        assert answer["type"] != "error", answer
        return answer

    async def choose(self, label):
        """Presses a button of the voice dialog, and leaves the dialog open."""
        if not await self.panel.is_visible():
            await self.page.click("#voice-more")
        await self.panel.get_by_role("button", name=label).click()

    async def links(self):
        return await self.page.evaluate("listening.links()")

    async def microphones(self):
        return await self.page.evaluate("listening.microphones().length")

    async def hears(self, count):
        """Waits until new sound has arrived on exactly so many links, and returns those."""
        before = {link["number"]: link["energy"] for link in await self.links()}

        async def sounding():
            links = await self.links()
            loud = [k for k in links if k["energy"] > before.get(k["number"], 0) + AUDIBLE]
            return len(loud) == count and loud

        return await eventually(sounding)

    async def hears_only(self, count):
        """Waits for a second's packets on every link, of which just so many bring sound."""
        start = {}

        async def settled():
            now = {link["number"]: link for link in await self.links()}
            if now.keys() == start.keys():
                pairs = [(start[number], now[number]) for number in now]
                if any(new["packets"] < old["packets"] + 50 for old, new in pairs):
                    return False
                if (
                    sum(new["energy"] > old["energy"] + AUDIBLE / 100 for old, new in pairs)
                    == count
                ):
                    return True
            start.clear()
            start.update(now)
            return False

        await eventually(settled)

    async def sees(self, other, mark):
        await self.page.wait_for_selector(f'[data-player="{other.id}"]{mark}')


async def seat_all(talkers, **table):
    code = await talkers[0].create(**{"seats": len(talkers), **table})
    for talker, name in zip(talkers, cycle(["Sam", "نور", "Lina", "Omar"])):
        await talker.sit(code, name)
    return talkers
