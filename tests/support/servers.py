"""Real server processes, on loopback."""

import asyncio
import inspect
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

from games.store.redis import DURABLE_SETTINGS, RedisStore
from games.store.sqlite import SqliteStore
from ono_site.data_dir import DATABASE

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = Path(sys.executable).parent
PATIENCE = 40

# Computer players that do not dawdle, and room for a whole suite from one address.
BRISK = {
    "ONO_DELAY_COMPUTER": "0.02",
    "ONO_DELAY_HEAD_START": "0.02",
    "ONO_MAX_TABLES_PER_MINUTE": "100000",
    "ONO_MAX_UNKNOWN_CODES_PER_MINUTE": "100000",
    "ONO_MAX_COMMANDS_PER_SECOND": "100000",
}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


async def eventually(condition, patience=PATIENCE):
    """Waits until `condition()`, which may be async, gives something true, and returns that."""
    give_up = time.monotonic() + patience
    while True:
        result = condition()
        if inspect.isawaitable(result):
            result = await result
        if result:
            return result
        assert time.monotonic() < give_up, "the condition never came true"
        await asyncio.sleep(0.02)


def environment(**settings):
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("ONO_", "DJANGO_"))
    }
    return inherited | {name: str(value) for name, value in settings.items()}


class Process:
    """A program that listens on a port. It can be stopped and started again on the same one."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.settings = {}
        self.process = None

    @property
    def log(self):
        return (self.folder / f"{self.port}.log").read_text()

    async def start(self):
        with (self.folder / f"{self.port}.log").open("a") as log:
            self.process = await asyncio.to_thread(
                subprocess.Popen,
                list(map(str, self.command())),
                cwd=ROOT,
                env=environment(**self.settings),
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        await eventually(self._answers)
        return self

    async def stop(self, how=signal.SIGKILL):
        if self.process.poll() is None:
            os.killpg(self.process.pid, how)
        return await asyncio.to_thread(self.process.wait, PATIENCE)

    async def restart(self, how=signal.SIGKILL):
        await self.stop(how)
        await self.start()

    async def _answers(self):
        assert self.process.poll() is None, self.log
        try:
            reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
            writer.write(self.greeting)
            answer = await reader.readline()
            writer.close()
        except OSError:
            return False
        return answer.startswith(self.welcome)


class RedisServer(Process):
    greeting, welcome = b"PING\r\n", b"+PONG"
    options = DURABLE_SETTINGS

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    def command(self):
        options = {"bind": "127.0.0.1", "port": self.port, "dir": self.folder, **self.options}
        return ["redis-server", *(w for k, v in options.items() for w in (f"--{k}", v))]


class Server(Process):
    """ONO itself. `kind` is "serve", "daphne" or "runserver"; the settings are `ONO_…` variables."""

    greeting, welcome = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n", b"HTTP/1.1"

    def __init__(self, folder, kind="serve", arguments=(), **settings):
        super().__init__(folder)
        self.kind = kind
        self.arguments = arguments
        self.settings = {"ONO_DATA_DIR": self.folder, **BRISK, **settings}
        self.url = f"http://127.0.0.1:{self.port}"

    def command(self):
        return {
            "serve": [PROGRAMS / "ono", "serve", "--port", self.port, *self.arguments],
            "daphne": [PROGRAMS / "daphne", "-v0", "-p", self.port, "ono_site.asgi:application"],
            "runserver": [sys.executable, "manage.py", "runserver", "--noreload", self.port],
        }[self.kind]

    def open_store(self):
        url = self.settings.get("ONO_REDIS_URL")
        return RedisStore(url) if url else SqliteStore(self.folder / DATABASE)
