"""Measures the table page against its budget: `python -m benchmarks.page_load [visits] [play]`.

The exit status is 1 if a figure is over. `docs/interface.md` has the figures and the method.
"""

import asyncio
import itertools
import json
import sys
from contextlib import suppress
from statistics import median

from benchmarks.browser import site_and_browsers
from games.engine.cards import DECK
from tests.browser.table_page import PHONE, Browsers
from tests.support.clients import Visitor
from tests.support.servers import Server, eventually
from tests.support.tables import laid_out, store_table

BYTES_A_SECOND = 1_600_000 / 8
ROUND_TRIP = 0.150
SLOWDOWN = 4
VISITS = 3
# Long enough for all that the page fetches ahead of need.
LINGER = 6
BUDGET = {"KB": 100, "s": 1.5, "ms": 50}

TRACED = ["disabled-by-default-devtools.timeline", "blink.user_timing"]
PLAY_SECONDS = 15
WIN_SECONDS = 1.8
ROUNDS = {
    "4 seats, to the win": ["R1 W+4 W", *["Y1 Y2 G3 G4 B5 B6 Y8"] * 3],
    "10 seats, 25 cards, swaps": [
        "R7 " + " ".join(DECK[27::3][:24]),
        *[" ".join(DECK[::4][:25])] * 9,
    ],
}

READY = {"waiting room": "#sit", "in play": ".slot[data-playable]"}
NOTE_WHEN_READY = """selector => {
  const look = () => document.querySelector(selector)?.checkVisibility()
    ? requestAnimationFrame(() => { window.readyAt = performance.now(); })
    : requestAnimationFrame(look);
  look();
}"""


class SlowLine:
    """A TCP proxy with one downlink for all connections, each of which first costs a round trip."""

    def __init__(self, server: Server) -> None:
        self.received = 0
        self._port = server.port
        self._free_at = 0.0

    async def carry(
        self, from_browser: asyncio.StreamReader, to_browser: asyncio.StreamWriter
    ) -> None:
        await asyncio.sleep(ROUND_TRIP)
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
        with suppress(OSError, asyncio.CancelledError):
            await asyncio.gather(
                self._pump(from_browser, to_server, down=False),
                self._pump(from_server, to_browser, down=True),
            )

    async def _pump(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, down: bool
    ) -> None:
        loop = asyncio.get_running_loop()
        sent_at = 0.0
        while packet := await reader.read(1460):
            sent_at = loop.time()
            if down:
                self.received += len(packet)
                sent_at = self._free_at = max(sent_at, self._free_at) + len(packet) / BYTES_A_SECOND
            loop.call_at(sent_at + ROUND_TRIP / 2, writer.write, packet)
        loop.call_at(sent_at + ROUND_TRIP, writer.close)


async def first_visit(
    server: Server, browsers: Browsers, scene: str, locale: str, linger: float
) -> tuple[float, float]:
    """Seconds until the visitor can act, and kilobytes received by the end of `linger`."""
    visitor = Visitor(server)
    if scene == "in play":
        table = laid_out([visitor.id, *["medium"] * 3], ["R1 R2 Y3 G4 B5 W W+4"] * 4, "R5")
        code = await store_table(server, table)
    else:
        code = await Visitor(server).create(seats=4)
    line = SlowLine(server)
    listener = await asyncio.start_server(line.carry, "127.0.0.1", 0)
    address = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
    page = (await browsers.open(server, visitor, **PHONE, base_url=address, locale=locale)).page
    await page.add_init_script(f"({NOTE_WHEN_READY})({READY[scene]!r})")
    await page.goto(f"/t/{code}/")
    ready_at = await eventually(lambda: page.evaluate("window.readyAt"))
    await asyncio.sleep(linger)
    await page.context.close()
    listener.close()
    return ready_at / 1000, line.received / 1000


async def tasks_in_play(
    server: Server, browsers: Browsers, hands: list[str]
) -> list[dict[str, float]]:
    """The page's tasks through a Party round, or its first seconds, with motion and sound on."""
    seats = ["page", *["easy"] * (len(hands) - 1)]
    [player] = await browsers.deal(
        server, seats, hands, "R5", {"preset": "party"}, **PHONE, reduced_motion="no-preference"
    )
    page = player.page
    # Playwright puts its own scripts into the page on first use, and those are no tasks of ours.
    await page.locator("#prompt").hover()
    await page.locator("#prompt").evaluate("() => {}")
    session = await page.context.new_cdp_session(page)
    await session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    await browsers.chromium.start_tracing(page=page, categories=TRACED)
    await page.evaluate("performance.mark('start')")
    with suppress(TimeoutError):
        await asyncio.wait_for(player.play_to_the_end(), PLAY_SECONDS)
        await asyncio.sleep(WIN_SECONDS)
    await page.evaluate("performance.mark('end')")
    events = json.loads(await browsers.chromium.stop_tracing())["traceEvents"]
    await page.context.close()
    start, end = (next(e for e in events if e["name"] == mark) for mark in ("start", "end"))
    return [
        event
        for event in events
        if (event["name"], event["pid"], event["tid"]) == ("RunTask", start["pid"], start["tid"])
        and start["ts"] < event["ts"] < end["ts"]
    ]


def report(what: str, figure: float, unit: str) -> bool:
    within = figure < BUDGET[unit]
    print(
        f"{what:76}{figure:8.2f} {unit:3}{'' if within else f'  over {BUDGET[unit]}'}", flush=True
    )
    return within


async def measure_visits(server: Server, browsers: Browsers) -> list[bool]:
    results = []
    for scene, locale in itertools.product(READY, ("en", "ar")):
        lingers = [LINGER, *[0] * (VISITS - 1)]
        visits = [await first_visit(server, browsers, scene, locale, linger) for linger in lingers]
        results.append(
            report(f"{scene}, {locale}: playable after", median(s for s, _ in visits), "s")
        )
        results.append(report(f"{scene}, {locale}: received", visits[0][1], "KB"))
    return results


async def measure_play(server: Server, browsers: Browsers) -> list[bool]:
    results = []
    for name, hands in ROUNDS.items():
        tasks = await tasks_in_play(server, browsers, hands)
        # On a busy machine the clock also counts the time that other programs had the processor.
        for clock, key in {"processor": "tdur", "clock": "dur"}.items():
            times = [task.get(key, 0) / 1000 for task in tasks]
            over = sum(time > BUDGET["ms"] for time in times)
            what = f"{name}: longest task by the {clock} ({over} of {len(times)} over)"
            results.append(report(what, max(times), "ms"))
    return results


async def main(parts: list[str]) -> bool:
    measures = {"visits": measure_visits, "play": measure_play}
    async with site_and_browsers(ONO_DELAY_COMPUTER=0.4) as (server, browsers):
        return all([all(await measures[part](server, browsers)) for part in parts or measures])


if __name__ == "__main__":
    sys.exit(not asyncio.run(main(sys.argv[1:])))
