"""A line to a server that can go dead without either end being told."""

import asyncio
from contextlib import suppress


class FaultyLine:
    """A TCP proxy on loopback."""

    def __init__(self, server):
        self._server = server
        self._connections = []
        self._carrying = set()
        self._down = False

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        for pair in self._connections:
            for writer in pair:
                writer.close()

    def lose_answers(self):
        """From now on, what the server sends on the present connections is lost."""
        self._carrying -= {to_browser for to_browser, _ in self._connections}

    def go_dead(self):
        self._carrying.clear()
        self._down = True

    def come_back(self):
        """New connections work. The old ones stay dead."""
        self._down = False

    async def _accept(self, from_browser, to_browser):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server.port)
        self._connections.append((to_browser, to_server))
        if not self._down:
            self._carrying |= {to_browser, to_server}
        await asyncio.gather(
            self._pump(from_browser, to_server), self._pump(from_server, to_browser)
        )

    async def _pump(self, reader, writer):
        with suppress(OSError):
            while chunk := await reader.read(65536):
                if writer in self._carrying:
                    writer.write(chunk)
        if writer in self._carrying:
            writer.close()
