import pytest

from tests.browser.table_page import PHONE, Browsers


@pytest.fixture
async def browsers(chromium):
    """Opens pages, and fails the test on any console error or request to another host."""
    browsers = Browsers(chromium)
    yield browsers
    await browsers.close()
    assert not browsers.faults


@pytest.fixture
async def page(browsers, server):
    """A new visitor's phone, with nothing loaded yet. `page.goto("/")` goes to the shared server."""
    return (await browsers.open(server, **PHONE)).page
