"""The files in `deploy/`, as they are shipped, with Caddy's own local certificates."""

import asyncio
import re

import pytest

from games.store.redis import DURABLE_SETTINGS
from ono_site import identity
from tests.browser.table_page import TablePage
from tests.support.networks import NAME, TURN, Coturn, Inside, ServerInside, internet
from tests.support.servers import PROGRAMS, ROOT
from tests.support.tables import laid_out, store_table
from tests.support.voice import Talker, chromium_in

DEPLOY = ROOT / "deploy"
URL = f"https://{NAME}"


def settings_in(name, separator):
    return dict(re.findall(rf"(?m)^([\w-]+){separator}(.*)$", (DEPLOY / name).read_text()))


class Caddy(Inside):
    def __init__(self, network, folder):
        super().__init__(folder)
        self.network, self.port = network, 443
        self.settings = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], self.folder)
        self.authority = self.folder / "caddy/pki/authorities/local/root.crt"

    def program(self):
        file = self.folder / "Caddyfile"
        options = "{\nlocal_certs\nskip_install_trust\nadmin off\n}"
        file.write_text(f'{options}\nimport "{DEPLOY / "Caddyfile"}"\n')
        return ["caddy", "run", "--config", file]

    async def _answers(self):
        return await super()._answers() and "certificate obtained successfully" in self.log


class Unit(ServerInside):
    """What systemd would start."""

    def __init__(self, network, folder):
        own = {"ONO_TURN_SECRET": TURN["ONO_TURN_SECRET"], "ONO_METRICS_TOKEN": "sesame"}
        shipped = settings_in("ono.env", "=") | own | {"ONO_DATA_DIR": folder}
        super().__init__(network, folder, **shipped)
        self.port = 8000

    def program(self):
        _, *arguments = settings_in("ono.service", "=")["ExecStart"].split()
        return [PROGRAMS / "ono", *arguments]


@pytest.fixture(scope="module")
async def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deploy")
    async with (
        internet() as network,
        Coturn(network, folder / "coturn"),
        Caddy(network, folder / "caddy") as caddy,
        Unit(network, folder / "ono") as site,
    ):
        site.settings["SSL_CERT_FILE"] = caddy.authority
        yield site
    assert "Traceback" not in site.log


async def visitor_id(page):
    cookies = {cookie["name"]: cookie for cookie in await page.context.cookies()}
    assert cookies[identity.COOKIE]["secure"]
    return identity.visitor_id(cookies[identity.COOKIE]["value"])


def doctor(site, **changes):
    return site.network.attempt(PROGRAMS / "ono", "doctor", **site.settings | changes)


async def test_two_play_a_round_and_talk_through_caddy_and_coturn(site, playwright, tmp_path):
    async with (
        chromium_in(site.network, playwright, tmp_path) as browser,
        site.network.without_direct_paths(),
    ):
        sam, noor = both = [await Talker.arrive(browser, URL) for _ in range(2)]
        ids = [await visitor_id(talker.page) for talker in both]
        code = await store_table(site, laid_out(ids, ["R1 R2 R4", "R3 R6 R7"], "R5"))
        tables = [TablePage(talker.page, None) for talker in both]
        for talker in both:
            await talker.open(code)
            await talker.button.click()
        await sam.hears(1)

        views = await asyncio.gather(*(table.play_to_the_end() for table in tables))

        await noor.hears(1)
        token = {"headers": {"Authorization": "Bearer sesame"}}
        metrics = await sam.page.evaluate("async a => (await fetch('/metrics', a)).status", token)
    assert views[0]["winner"] == views[1]["winner"]
    assert metrics == 404


async def test_the_doctor_passes_it_and_names_a_wrong_relay_secret(site):
    status, findings = await doctor(site)
    assert status == 0, findings
    assert re.findall(r"(?m)^ok +(HTTPS|proxy|TURN)", findings) == [
        "HTTPS",
        "proxy",
        "TURN",
        "TURN",
    ]

    status, findings = await doctor(site, ONO_TURN_SECRET="another")
    assert status == 1
    assert re.search(r"FAIL  TURN: .*static-auth-secret", findings)


async def test_the_doctor_finds_a_proxy_that_is_not_trusted(site):
    site.settings["ONO_TRUSTED_PROXIES"] = "192.0.2.1"
    await site.restart()

    status, findings = await doctor(site)

    assert status == 1
    assert re.search(r"FAIL  proxy: .*ONO_TRUSTED_PROXIES", findings)


def test_the_redis_recipe_has_what_the_store_asks_for():
    assert settings_in("redis.conf", " ") == DURABLE_SETTINGS
