import pytest

from tests.browser.table_page import PHONE, Browsers


@pytest.fixture
async def browsers(chromium, serve):
    """Opens pages, and fails the test on any console error or request to another host.

    It asks for `serve` so that the pages are closed before a test's own servers stop.
    """
    browsers = Browsers(chromium)
    yield browsers
    await browsers.close()
    assert not browsers.faults


@pytest.fixture
async def page(browsers, server):
    """A new visitor's phone, with nothing loaded yet. `page.goto("/")` goes to the shared server."""
    return (await browsers.open(server, **PHONE)).page
