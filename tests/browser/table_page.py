"""A visitor's browser, and the table as they see and tap it."""

import asyncio
import json
import math
import time
from urllib.parse import urlsplit

from playwright.async_api import expect

from ono_site import identity
from tests.support.clients import Visitor
from tests.support.servers import PATIENCE, ROOT, eventually
from tests.support.tables import laid_out, store_table

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
COMPUTERS = ("easy", "medium", "hard")
# Two taps on one spot that come any faster are one double tap.
BETWEEN_TAPS = 0.4
AXE = ROOT / "node_modules/axe-core/axe.min.js"

expect.set_options(timeout=PATIENCE * 1000)


class Browsers:
    def __init__(self, chromium):
        self.chromium = chromium
        self.faults = []
        self.expected = []
        """Parts of console errors that a test provokes, such as "404" or "WebSocket"."""
        self._contexts = []

    async def open(self, server, visitor=None, **options):
        """A browser of its own for one visitor. The options are those of Playwright's context."""
        visitor = visitor or Visitor(server)
        options = {"base_url": server.url, "reduced_motion": "reduce", **options}
        context = await self.chromium.new_context(**options)
        self._contexts.append(context)
        context.set_default_timeout(PATIENCE * 1000)
        home = options["base_url"]
        await context.add_cookies([{"name": identity.COOKIE, "value": visitor.token, "url": home}])
        context.on("console", self._check_console)
        context.on("weberror", lambda error: self.faults.append(error.error.stack or error.error))
        context.on("request", lambda request: self._check_host(request.url, home))
        page = await context.new_page()
        page.on("websocket", lambda socket: self._check_host(socket.url, home))
        return TablePage(page, visitor)

    async def deal(self, server, seats, hands, draw, rules=None, kind="private", **options):
        """Lays out a round and returns who sits at each seat, ready to play.

        A seat is "page" for a person in a browser, "socket" for one who speaks the protocol,
        "absent" for one who is not connected, or a computer's level.
        """
        visitors = [None if seat in COMPUTERS else Visitor(server) for seat in seats]
        ids = [
            visitor.id if visitor else seat for seat, visitor in zip(seats, visitors, strict=True)
        ]
        code = await store_table(server, laid_out(ids, hands, draw, rules, kind))
        players = []
        for seat, visitor in zip(seats, visitors, strict=True):
            if seat == "page":
                players.append(await self.open(server, visitor, **options))
                await players[-1].visit(code)
            elif seat == "socket":
                players.append(await visitor.connect(code))
                self._contexts.append(players[-1])
        return players

    async def close(self):
        for context in self._contexts:
            await context.close()

    def _check_console(self, message):
        if message.type == "error" and not any(part in message.text for part in self.expected):
            self.faults.append(f"{message.text} ({message.location['url']})")

    def _check_host(self, url, home):
        parts = urlsplit(url)
        if parts.scheme not in ("data", "blob") and parts.netloc != urlsplit(home).netloc:
            self.faults.append(f"a request to {url}")


class TablePage:
    """Plays by tapping what the page offers. It listens to the socket only to know when to look."""

    def __init__(self, page, visitor):
        self.page = page
        self.visitor = visitor
        self.code = None
        self.received = []
        self.sent = []
        self._last_tap = (0, (0, 0))
        page.on("websocket", self._listen)

    @property
    def states(self):
        return [message for message in self.received if message["type"] == "state"]

    @property
    def view(self):
        return self.states[-1]["view"] if self.states else {}

    @property
    def events(self):
        return [event for state in self.states for event in state["events"]]

    @property
    def actions(self):
        return [command["action"] for command in self.sent if command["type"] == "act"]

    async def visit(self, code):
        self.code = code
        await self.page.goto(f"/t/{code}/")
        await self.page.locator("body[data-loaded]").wait_for()

    def card(self, card):
        return self.page.locator(f'#hand .slot[data-card="{card}"]').first

    def seat(self, seat):
        return self.page.locator(f'.seat[data-seat="{seat}"]')

    async def hand(self):
        return await self.page.locator(".slot").evaluate_all("all => all.map(s => s.dataset.card)")

    async def tap(self, target):
        """Taps as a person would: on the part that shows, and not twice in a flash on one spot."""
        if isinstance(target, str):
            target = self.page.locator(target)
        await target.scroll_into_view_if_needed()
        box = await target.bounding_box()
        point = {"x": min(22, box["width"] / 2), "y": min(22, box["height"] / 2)}
        spot = (box["x"] + point["x"], box["y"] + point["y"])
        when, where = self._last_tap
        if math.dist(spot, where) < 60:
            await asyncio.sleep(when + BETWEEN_TAPS - time.monotonic())
        touch = await self.page.evaluate("navigator.maxTouchPoints > 0")
        await (target.tap if touch else target.click)(position=point)
        self._last_tap = (time.monotonic(), spot)

    async def play(self, card, choice=None):
        """Plays a card once it is marked playable. `choice` is a colour's letter or a seat."""
        await self.page.locator("#play:not([data-sending])").wait_for(state="attached")
        await self.tap(self.card(card).and_(self.page.locator("[data-playable]")))
        if choice is not None:
            await self.tap(f'#choices [data-choice="{choice}"]')

    async def take_turn(self):
        """Makes the first move on offer, with the call when it is due, and waits for the answer."""
        view = self.view
        plays = [action.split() for action in view["legal"] if action.startswith("play")]
        if "ono" in view["legal"]:
            await self.tap("#call[data-due]")
            await eventually(lambda: "ono" not in self.view["legal"])
            return
        if plays:
            _, card, *choice = plays[0]
            if len(view["hand"]) == 2:
                await self.tap("#call")
            several = sum(play[1] == card for play in plays) > 1
            await self.play(card, choice[0] if several else None)
        elif "draw" in view["legal"]:
            await self.tap("#draw:not([aria-disabled])")
        else:
            # Forced, because the page may pass by itself first.
            await self.page.locator("#pass").click(force=True)
        await eventually(lambda: self.view["turn"] != view["turn"])

    async def play_to_the_end(self):
        """Takes this seat's turns until the round is over, and returns the last view."""
        await eventually(lambda: self.view.get("phase") == "playing")
        while True:
            await eventually(lambda: self.view["phase"] == "over" or self._is_to_move())
            if self.view["phase"] == "over":
                return self.view
            await self.take_turn()

    def _is_to_move(self):
        view = self.view
        return "ono" in view["legal"] or (view["legal"] and view["current"] == view["seat"])

    def _listen(self, socket):
        if "/ws/tables/" in socket.url:
            socket.on("framereceived", lambda frame: self.received.append(json.loads(frame)))
            socket.on("framesent", lambda frame: self.sent.append(json.loads(frame)))


async def axe_violations(page):
    """Each rule that axe-core finds broken, with the elements that break it."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text())
    found = await page.evaluate("axe.run({resultTypes: ['violations']}).then(r => r.violations)")
    return [(rule["id"], [node["html"] for node in rule["nodes"]]) for rule in found]
