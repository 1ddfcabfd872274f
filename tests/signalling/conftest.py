import pytest

from tests.support.networks import TURN, Coturn, ServerInside, internet
from tests.support.voice import Talker, chromium_in, seat_all


@pytest.fixture(scope="module")
async def network():
    async with internet() as network:
        yield network


@pytest.fixture(scope="module")
async def browser(network, playwright, tmp_path_factory):
    async with chromium_in(network, playwright, tmp_path_factory.mktemp("chromium")) as browser:
        yield browser


@pytest.fixture(scope="module")
async def site(network, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    async with ServerInside(network, folder, ["--host", "0.0.0.0"]) as site:
        yield site
    assert "Traceback" not in site.log


@pytest.fixture(scope="module")
async def relayed_site(network, tmp_path_factory):
    folder = tmp_path_factory.mktemp("relayed")
    async with Coturn(network, folder), ServerInside(network, folder, **TURN) as site:
        yield site
    assert "Traceback" not in site.log


@pytest.fixture
async def arrive(browser):
    """Opens the home page as a new visitor. No page may throw."""
    errors = []

    async def open_page(site, **options):
        talker = await Talker.arrive(browser, getattr(site, "url", site), **options)
        talker.page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        return talker

    yield open_page
    for context in browser.contexts:
        await context.close()
    assert not errors


@pytest.fixture
def talking(arrive):
    """Seats so many players, who join voice and hear each other."""

    async def join(site, count=2):
        talkers = await seat_all([await arrive(site) for _ in range(count)])
        for talker in talkers:
            await talker.button.click()
        for talker in talkers:
            await talker.hears(count - 1)
        return talkers

    return join
