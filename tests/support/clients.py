"""A visitor and their sockets, speaking the documented protocol to a real server."""

import asyncio
import itertools
import json
import ssl

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from ono_site import identity
from tests.support.servers import PATIENCE

_ids = itertools.count()
# Making one takes longer than most tests.
_TLS = ssl.create_default_context()


class Visitor:
    def __init__(self, server, headers=None):
        self.server = server
        self.token = identity.new_token()
        self.id = identity.visitor_id(self.token)
        csrf = identity.new_token()
        self.headers = {
            "Cookie": f"{identity.COOKIE}={self.token}; csrftoken={csrf}",
            "X-CSRFToken": csrf,
            **(headers or {}),
        }

    async def request(self, method, path, **options):
        headers = {"Origin": self.server.url, **self.headers}
        async with httpx.AsyncClient(verify=_TLS, trust_env=False, timeout=PATIENCE) as client:
            return await client.request(method, self.server.url + path, headers=headers, **options)

    async def get(self, path):
        return await self.request("GET", path)

    async def post(self, path, **body):
        return await self.request("POST", path, json=body)

    async def create(self, path="/api/tables/", **body):
        """Makes a table, or finds one by another of the ways in, and returns its code."""
        response = await self.post(path, **body)
        assert response.status_code == 201, response.text
        return response.json()["code"]

    async def open(self, path, server=None, origin=None):
        url = (server or self.server).url
        connection = await connect(
            url.replace("http", "ws", 1) + path,
            origin=origin or url,
            additional_headers=self.headers,
            open_timeout=PATIENCE,
            ping_interval=None,
            proxy=None,
        )
        return Socket(connection)

    async def connect(self, code, server=None):
        """Opens the table's socket and waits for the first state."""
        socket = await self.open(f"/ws/tables/{code}/", server)
        await socket.until(lambda: socket.view)
        return socket

    async def sit(self, code, name="Sam", server=None):
        socket = await self.connect(code, server)
        await socket.do("sit", name=name)
        return socket


class Socket:
    """Reads in the background, and keeps every message and the newest state."""

    def __init__(self, connection):
        self.connection = connection
        self.messages = []
        self.version = self.view = self.table = self.you = None
        self.closed = False
        self._news = asyncio.Condition()
        self._reading = asyncio.create_task(self._read())

    @property
    def events(self):
        return [event for message in self.messages for event in message.get("events", ())]

    async def send(self, type_, **fields):
        command = {"type": type_, "id": f"t{next(_ids)}", **fields}
        await self.connection.send(json.dumps(command))
        return command["id"]

    async def ask(self, type_, **fields):
        """Sends a command and returns the message that answers it."""
        start = len(self.messages)
        id_ = await self.send(type_, **fields)
        return await self.find(lambda m: id_ in (m.get("ack"), m.get("id")), start)

    async def do(self, type_, **fields):
        answer = await self.ask(type_, **fields)
        assert answer["type"] != "error", answer
        return answer

    async def act(self, action):
        return await self.do("act", action=action, turn=self.view["turn"])

    async def find(self, matches, start=0):
        return await self.until(lambda: next(filter(matches, self.messages[start:]), None))

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE), self._news:
            while not (result := condition()):
                if self.closed:
                    raise ConnectionError(f"closed after {self.messages[-1:]}")
                await self._news.wait()
        return result

    async def close(self):
        await self.connection.close()
        await self._reading

    async def _read(self):
        try:
            async for frame in self.connection:
                message = json.loads(frame)
                self.messages.append(message)
                if message["type"] == "state":
                    self.version, self.view = message["version"], message["view"]
                    self.table = message.get("table", self.table)
                    self.you = message.get("you", self.you)
                await self._tell()
        except ConnectionClosed:
            pass
        self.closed = True
        await self._tell()

    async def _tell(self):
        async with self._news:
            self._news.notify_all()


def plain_choice(legal):
    """The first play with the call, or else whatever ends the turn."""
    play = next((action for action in legal if action.startswith("play")), None)
    return f"{play} ono" if play else legal[0]


async def play_to_the_end(socket):
    """Plays this seat's turns until the round is over."""
    while True:
        await socket.until(lambda: socket.view["phase"] == "over" or socket.view.get("legal"))
        if socket.view["phase"] == "over":
            return socket.view
        view, version = socket.view, socket.version
        await socket.ask("act", action=plain_choice(view["legal"]), turn=view["turn"])
        await socket.until(lambda: socket.version != version)  # noqa: B023
