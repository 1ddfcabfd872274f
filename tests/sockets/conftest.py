from contextlib import AsyncExitStack

import pytest

from tests.support.servers import RedisServer, Server

LIMITED = {
    "ONO_MAX_TABLES_PER_MINUTE": "60",
    "ONO_MAX_UNKNOWN_CODES_PER_MINUTE": "60",
    "ONO_MAX_COMMANDS_PER_SECOND": "20",
    "ONO_MAX_SOCKETS_PER_ADDRESS": "30",
    "ONO_MAX_WATCHERS": "4",
    "ONO_DELAY_SILENCE": "0.5",
}


async def start_site(kind, folder, **settings):
    """Yields two servers of one site: the same one twice, or two processes that share Redis."""
    redis = RedisServer(folder / "redis") if kind == "redis" else None
    running = [Server(folder, kind, **settings)]
    if redis:
        running = [
            Server(folder / each, each, ONO_REDIS_URL=redis.url, **settings)
            for each in ("serve", "daphne")
        ]
    async with AsyncExitStack() as started:
        for process in filter(None, [redis, *running]):
            started.push_async_callback(process.stop)
            await process.start()
        yield running[0], running[-1]
    assert not any("Traceback" in server.log for server in running), [s.log for s in running]


@pytest.fixture(scope="module", params=["serve", "redis"])
async def site(request, tmp_path_factory):
    delays = {"ONO_DELAY_CALL": "0.3", "ONO_DELAY_CONTRIBUTION": "0.2"}
    async for servers in start_site(request.param, tmp_path_factory.mktemp("site"), **delays):
        yield servers


@pytest.fixture(scope="module", params=["serve", "daphne", "redis"])
async def limited_site(request, tmp_path_factory):
    async for servers in start_site(request.param, tmp_path_factory.mktemp("site"), **LIMITED):
        yield servers
