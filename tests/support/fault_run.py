"""Plays many tables on real processes while things break, then audits every saved round."""

import asyncio
import itertools
import json
import signal
from collections import Counter, defaultdict
from contextlib import suppress
from random import Random

from websockets.exceptions import WebSocketException

from tests.support.clients import Visitor, plain_choice
from tests.support.servers import RedisServer, Server

PEOPLE_AT_A_TABLE = 3
# Nobody is covered or loses the hosting, so each person's moves in a round are all their own.
SETTINGS = {"ONO_DELAY_ABSENCE": 3600, "ONO_DELAY_HOST_ABSENCE": 3600, "ONO_DELAY_HEARTBEAT": 0.5}
BROKEN = (OSError, WebSocketException, TimeoutError)


class Person:
    """Behaves as the page does: reconnects anywhere, and sends again what was not answered."""

    def __init__(self, run, code, visitor, socket):
        self.run, self.code, self.visitor, self.socket = run, code, visitor, socket
        self.acknowledged = defaultdict(list)
        self.last = None
        self._ids = itertools.count()

    async def play(self):
        while True:
            try:
                command = await self.socket.until(self._next_command)
            except BROKEN:
                await self._reconnect()
                continue
            if command["type"] == "stop":
                return
            number = self.socket.table["round"]
            await asyncio.sleep(self.run.rng.uniform(0, self.run.think))
            command["id"] = f"p{next(self._ids)}"
            answer = await self.deliver(command)
            assert answer["type"] == "state", (command, answer)
            self.last = command
            if command["type"] == "act":
                self.acknowledged[number].append(f"{self.socket.view['seat']} {command['action']}")

    async def deliver(self, command):
        while True:
            socket = self.socket
            try:
                start = len(socket.messages)
                await socket.connection.send(json.dumps(command))
                answer = await socket.find(
                    lambda m: command["id"] in (m.get("ack"), m.get("id")), start
                )
            except BROKEN:
                await self._reconnect()
                continue
            if answer.get("code") != "unavailable":
                return answer
            await asyncio.sleep(0.1)

    def _next_command(self):
        view, table = self.socket.view, self.socket.table
        if view.get("legal"):
            return {"type": "act", "action": plain_choice(view["legal"]), "turn": view["turn"]}
        if view["phase"] != "playing":
            if self.run.last_rounds.get(self.code) == table["round"]:
                return {"type": "stop"}
            if self.socket.you["host"]:
                if self.run.ending:
                    self.run.last_rounds[self.code] = table["round"] + 1
                return {"type": "start"}
        return None

    async def _reconnect(self):
        self.socket.connection.transport.abort()
        while True:
            with suppress(*BROKEN):
                server = self.run.rng.choice(self.run.servers)
                self.socket = await self.visitor.connect(self.code, server)
                return
            await asyncio.sleep(0.2)


class FaultRun:
    def __init__(self, folder, *, redis, seed=0, think=0.05):
        self.folder, self.think, self.rng = folder, think, Random(seed)
        self.redis = RedisServer(folder / "redis") if redis else None
        self.servers, self.people, self.last_rounds = [], [], {}
        self.ending = False
        self.faults = Counter()

    async def run(self, tables, faults):
        """Returns the counts of faults, rounds and moves, and of moves lost or doubled."""
        try:
            await self._set_up(tables)
            async with asyncio.TaskGroup() as group:
                for person in self.people:
                    group.create_task(person.play())
                await self._break_things(faults)
                self.ending = True
            return {"faults": dict(self.faults), **await self._audit()}
        finally:
            for process in filter(None, [*self.servers, self.redis]):
                await process.stop()

    async def _set_up(self, tables):
        shared = {"ONO_REDIS_URL": (await self.redis.start()).url} if self.redis else {}
        for number in range(2 if self.redis else 1):
            server = Server(self.folder / str(number), **SETTINGS, **shared)
            self.servers.append(await server.start())
        for _ in range(tables):
            visitors = [Visitor(self.rng.choice(self.servers)) for _ in range(PEOPLE_AT_A_TABLE)]
            code = await visitors[0].create(seats=PEOPLE_AT_A_TABLE + 1)
            seated = [Person(self, code, each, await each.sit(code)) for each in visitors]
            await seated[0].socket.do("add_bot", level="medium")
            await seated[0].socket.do("configure", turn_seconds=None)
            self.people += seated

    async def _break_things(self, count):
        kinds = [self.kill_a_worker, self.cut_sockets, self.repeat_commands]
        kinds += [self.restart_redis] if self.redis else []
        order = (kinds * count)[:count]
        self.rng.shuffle(order)
        for fault in order:
            await asyncio.sleep(self.rng.uniform(0.1, 0.8))
            self.faults[fault.__name__] += 1
            await fault()

    async def kill_a_worker(self):
        await self.rng.choice(self.servers).restart(signal.SIGKILL)

    async def restart_redis(self):
        await self.redis.restart(signal.SIGKILL)

    async def cut_sockets(self):
        for person in self.rng.sample(self.people, len(self.people) // 2):
            person.socket.connection.transport.abort()

    async def repeat_commands(self):
        for person in self.people:
            with suppress(*BROKEN):
                if person.last:
                    await person.socket.connection.send(json.dumps(person.last))

    async def _audit(self):
        found = Counter(rounds=0, moves=0, lost=0, doubled=0, out_of_order=0)
        for person in self.people:
            seat = person.socket.view["seat"]
            for number in range(1, self.last_rounds[person.code] + 1):
                file = await person.visitor.get(f"/api/tables/{person.code}/rounds/{number}/")
                saved = [move for move in file.json()["actions"] if move.startswith(f"{seat} ")]
                made = person.acknowledged[number]
                found["rounds"] += seat == 0
                found["moves"] += len(made)
                found["lost"] += (Counter(made) - Counter(saved)).total()
                found["doubled"] += (Counter(saved) - Counter(made)).total()
                found["out_of_order"] += saved != made
        return {**found, "tracebacks": sum(each.log.count("Traceback") for each in self.servers)}
