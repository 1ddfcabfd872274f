"""Times voice chat in real Chromium, in private networks: `python -m benchmarks.voice`."""

import asyncio
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.async_api import Browser, Playwright, async_playwright

from tests.support.networks import TURN, Coturn, Network, ServerInside, internet
from tests.support.servers import PATIENCE
from tests.support.voice import Talker, chromium_in, seat_all, two_homes

# Taps at a set instant, and gives the milliseconds until every link has brought sound.
_TAP_AND_LISTEN = """async ([at, links]) => {
    const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
    await pause(at - Date.now());
    document.querySelector("#voice-talk").click();
    while (Date.now() < at + 20000) {
        const sounding = (await listening.links()).filter((link) => link.energy > 1e-5);
        if (sounding.length === links) return Date.now() - at;
        await pause(10 * links);
    }
    return null;
}"""


async def time_joins(title: str, browsers: list[Browser], url: str, tries: int) -> None:
    """All tap at the same instant, on a page just loaded. A try takes as long as its slowest."""
    talkers = await seat_all([await Talker.arrive(browser, url) for browser in browsers])
    times, routes = [], set()
    for _ in range(tries):
        for talker in talkers:
            await talker.button.wait_for()
        order = [time.time() * 1000 + 300, len(talkers) - 1]
        waits = await asyncio.gather(*(t.page.evaluate(_TAP_AND_LISTEN, order) for t in talkers))
        if None not in waits:
            times.append(max(waits))
            routes |= {link["route"][1] for link in await talkers[0].links()}
        for talker in talkers:
            await talker.choose("Leave voice")
            await talker.page.reload()
    for talker in talkers:
        await talker.page.context.close()
    took = f"median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms" if times else ""
    print(f"{title}: {len(times)} of {tries} connected, {took}, to {sorted(routes)}", flush=True)


async def time_a_full_table(network: Network, browser: Browser, url: str) -> None:
    """Ten browsers are ninety streams, too many for one machine, so aiortc takes nine seats."""
    (talker,) = await seat_all([await Talker.arrive(browser, url)], seats=10)
    module = "tests.support.aiortc_caller"
    robots = await network.start(sys.executable, "-m", module, url, talker.code, 9)
    try:
        await talker.page.get_by_text("Robot").filter(visible=True).nth(8).wait_for()
        wait = await talker.page.evaluate(_TAP_AND_LISTEN, [time.time() * 1000 + 1000, 9])
        async with asyncio.timeout(PATIENCE):
            heard = [await robots.stdout.readline() for _ in range(9)].count(b"heard\n")
        print(f"1 joins 9 aiortc clients: hears all in {wait:.0f} ms, and is heard by {heard}")
    finally:
        robots.kill()
        await robots.wait()
        await talker.page.context.close()


async def on_one_network(network: Network, playwright: Playwright, folder: Path) -> None:
    async with chromium_in(network, playwright, folder) as browser:
        async with ServerInside(network, folder) as site:
            await time_joins("2 on one network", [browser] * 2, site.url, 50)
            await time_joins("4 on one network", [browser] * 4, site.url, 5)
            await time_a_full_table(network, browser, site.url)
        async with (
            Coturn(network, folder),
            ServerInside(network, folder, **TURN) as site,
            network.without_direct_paths(),
        ):
            await time_joins("2 through coturn", [browser] * 2, site.url, 5)


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with internet() as network, async_playwright() as playwright:
            async with two_homes(network, playwright, Path(folder)) as (url, homes):
                await time_joins("2 behind separate NATs", [*homes.values()], url, 5)
            await on_one_network(network, playwright, Path(folder))


if __name__ == "__main__":
    asyncio.run(main())
