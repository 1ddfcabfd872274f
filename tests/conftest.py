import shutil

import pytest
from playwright.async_api import async_playwright

from games.delays import Delays
from games.limits import Limits
from games.service import current
from games.service.service import Service
from games.store.sqlite import SqliteStore
from tests.support.servers import RedisServer, Server

CHROMIUM_ARGUMENTS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


@pytest.fixture(scope="session")
async def server(tmp_path_factory):
    """One `ono serve` with brisk computer players, for every test that needs no settings of its own."""
    server = await Server(tmp_path_factory.mktemp("server")).start()
    yield server
    await server.stop()
    assert "Traceback" not in server.log


@pytest.fixture
async def serve(tmp_path):
    """Starts servers for one test: `await serve("daphne", ONO_DELAY_CALL=0.2)`."""
    started = []

    async def start(kind="serve", arguments=(), **settings):
        started.append(Server(tmp_path / f"server{len(started)}", kind, arguments, **settings))
        return await started[-1].start()

    yield start
    for server in started:
        await server.stop()
    for server in started:
        assert "Traceback" not in server.log


@pytest.fixture
async def redis(tmp_path):
    redis = await RedisServer(tmp_path / "redis").start()
    yield redis
    await redis.stop()


@pytest.fixture
async def service(tmp_path):
    """A service in this process, for Django's `async_client`."""
    store = SqliteStore(tmp_path / "ono.sqlite3")
    service = Service(store, None, Limits(), Delays(), sips_allowed=True)
    current.install(service)
    yield service
    await service.stop()


@pytest.fixture(scope="session")
async def playwright():
    async with async_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
async def chromium(playwright):
    path = shutil.which("chromium")
    assert path, "chromium is not on PATH"
    browser = await playwright.chromium.launch(executable_path=path, args=CHROMIUM_ARGUMENTS)
    yield browser
    await browser.close()
