"""A fresh server and Chromium, for the scripts that look at pages."""

import shutil
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from tests.browser.table_page import Browsers
from tests.conftest import CHROMIUM_ARGUMENTS
from tests.support.servers import Server


@asynccontextmanager
async def site_and_browsers(**settings: object) -> AsyncIterator[tuple[Server, Browsers]]:
    with tempfile.TemporaryDirectory() as folder:
        server = await Server(folder, **settings).start()
        try:
            async with async_playwright() as playwright:
                chromium = await playwright.chromium.launch(
                    executable_path=shutil.which("chromium"), args=CHROMIUM_ARGUMENTS
                )
                browsers = Browsers(chromium)
                yield server, browsers
                await browsers.close()
                assert not browsers.faults, browsers.faults
        finally:
            await server.stop()
