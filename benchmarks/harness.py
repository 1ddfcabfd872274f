"""What `benchmarks.breadth` measures with: a server with default settings, and a probe of its loop."""

import asyncio
import os
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median

from tests.support.clients import Visitor
from tests.support.servers import BRISK, Server

_PROBE_SECONDS = 0.06  # Within the limit on commands.


@asynccontextmanager
async def default_server(kind: str = "serve", **settings: object) -> AsyncIterator[Server]:
    """Not yet started. It will run on core 0, and this process on core 1."""
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder, kind, **dict.fromkeys(BRISK, "") | settings)
        command = server.command
        server.command = lambda: ["taskset", "-c", 0, *command()]
        os.sched_setaffinity(0, {1})
        try:
            yield server
        finally:
            await server.stop()


def from_address(server: Server, number: int) -> Visitor:
    """A visitor with an address of its own, as the local proxy would report it."""
    return Visitor(server, {"X-Forwarded-For": f"2001:db8:{number >> 16:x}:{number & 65535:x}::1"})


async def http(visitor: Visitor, method: str, path: str, body: str = "") -> bytes:
    """One request on a new connection. A full client would cost more than the server does."""
    server = visitor.server
    headers = visitor.headers | {
        "Host": f"127.0.0.1:{server.port}",
        "Origin": server.url,
        "Content-Length": len(body),
        "Connection": "close",
    }
    head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(f"{method} {path} HTTP/1.1\r\n{head}\r\n{body}".encode())
    answer = await reader.read()
    writer.close()
    assert answer[9:10] == b"2", answer[:300]
    return answer


async def median_ms(work: Callable[[], Awaitable[object]], times: int = 100) -> float:
    taken = []
    for _ in range(times):
        began = time.perf_counter()
        await work()
        taken.append(time.perf_counter() - began)
    return round(median(taken) * 1000, 2)


def cpu_seconds(server: Server) -> float:
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().split(") ")[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@asynccontextmanager
async def watching_the_loop(server: Server, figures: dict[str, object]) -> AsyncIterator[None]:
    """Adds the longest that another table's ping waited meanwhile, sampled from eight sockets."""
    visitor = from_address(server, 1 << 20)
    code = await visitor.create()
    sockets = [await visitor.connect(code) for _ in range(8)]
    longest = 0.0

    async def probe() -> None:
        nonlocal longest
        while True:
            for socket in sockets:
                began = time.perf_counter()
                socket.messages.clear()
                await socket.send("ping")
                await socket.find(bool)
                longest = max(longest, time.perf_counter() - began)
                await asyncio.sleep(_PROBE_SECONDS / len(sockets))

    probing = asyncio.create_task(probe())
    yield
    probing.cancel()
    figures["longest_wait_of_another_table_ms"] = round(longest * 1000, 1)
