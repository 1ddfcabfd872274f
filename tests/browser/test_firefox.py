"""A round in the system's Firefox, driven by WebDriver BiDi."""

import asyncio
import itertools
import json
import os
import signal
import subprocess

import pytest
from websockets.asyncio.client import connect

from ono_site import identity
from tests.browser.table_page import BETWEEN_TAPS
from tests.support.clients import Visitor
from tests.support.servers import eventually
from tests.support.tables import laid_out, store_table

# With no name ever looked up, nothing of Firefox's own can leave the machine.
QUIET = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "app.normandy.enabled": False,
    "dom.push.connection.enabled": False,
    "browser.startup.page": 0,
}


class Firefox:
    def __init__(self, connection):
        self.errors = []
        self.context = None
        self._connection = connection
        self._ids = itertools.count()

    async def send(self, method, **params):
        id_ = next(self._ids)
        await self._connection.send(json.dumps({"id": id_, "method": method, "params": params}))
        while (message := json.loads(await self._connection.recv())).get("id") != id_:
            if message["params"].get("level") == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    async def evaluate(self, expression):
        answer = await self.send(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self.context},
            awaitPromise=False,
        )
        return json.loads(answer["result"]["value"])

    async def find(self, selector):
        """Waits until the element shows, and returns its box."""
        visible = f"[...document.querySelectorAll({selector!r})].find(e => e.checkVisibility())"
        return await eventually(lambda: self.evaluate(f"{visible}?.getBoundingClientRect()"))

    async def click(self, selector):
        await self.find(selector)
        await asyncio.sleep(BETWEEN_TAPS)
        await eventually(
            lambda: self.evaluate(f"!document.querySelector({selector!r}).getAnimations().length")
        )
        box = await self.find(selector)
        steps = [
            {"type": "pointerMove", "x": int(box["x"] + 22), "y": int(box["y"] + 30)},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        await self.send("input.performActions", context=self.context, actions=[mouse])


@pytest.fixture
async def firefox(tmp_path):
    settings = (f"user_pref({json.dumps(name)}, {json.dumps(v)});\n" for name, v in QUIET.items())
    (tmp_path / "user.js").write_text("".join(settings))
    process = await asyncio.create_subprocess_exec(
        *("firefox-esr", "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"),
        env=os.environ | {"HOME": str(tmp_path)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        notice = tmp_path / "WebDriverBiDiServer.json"
        port = json.loads(await eventually(lambda: notice.exists() and notice.read_text(), 120))[
            "ws_port"
        ]
        async with connect(
            f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None, ping_interval=None
        ) as connection:
            firefox = Firefox(connection)
            await firefox.send("session.new", capabilities={})
            await firefox.send("session.subscribe", events=["log.entryAdded"])
            firefox.context = (await firefox.send("browsingContext.create", type="tab"))["context"]
            yield firefox
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        await process.wait()


async def test_a_round_is_played_in_firefox(firefox, server):
    visitor, friend = Visitor(server), Visitor(server)
    table = laid_out([visitor.id, friend.id], ["W G4", "G7 Y8 Y9"], "R5 G1")
    other = await friend.connect(await store_table(server, table))
    token = {"type": "string", "value": visitor.token}
    cookie = {"name": identity.COOKIE, "value": token, "domain": "127.0.0.1"}
    await firefox.send("storage.setCookie", cookie=cookie)
    url = f"{server.url}/t/{table.code}/"
    await firefox.send(
        "browsingContext.navigate", context=firefox.context, url=url, wait="complete"
    )

    for target in ("#pile", '.slot[data-card="W"][data-playable]', '[data-choice="G"]'):
        await firefox.click(target)
    await other.until(lambda: other.view["legal"])
    await other.act("play G7")
    for target in ("#call", '.slot[data-card="G1"][data-playable]'):
        await firefox.click(target)
    await other.until(lambda: other.view["legal"])
    await other.act("draw")
    await other.act("pass")
    await firefox.click('.slot[data-card="G4"][data-playable]')

    await firefox.find("#result")
    assert await firefox.evaluate("result.textContent") == "You win the round!"
    assert firefox.errors == []
    await other.close()
