"""Times all but the plain move, small and large: python -m benchmarks.breadth [NAME...]"""

import asyncio
import gc
import json
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import count
from pathlib import Path

import msgspec

from benchmarks.harness import (
    cpu_seconds,
    default_server,
    from_address,
    http,
    median_ms,
    watching_the_loop,
)
from games.engine.rules import MAX_TURNS
from games.table import document, matches
from tests.signalling.test_consumer import Caller, in_voice
from tests.support.clients import Socket, play_to_the_end
from tests.support.rig import Rig
from tests.support.servers import PROGRAMS, Server
from tests.support.tables import laid_out, store_table

Figures = dict[str, object]
UNTHROTTLED = {"ONO_MAX_COMMANDS_PER_SECOND": 100_000}


async def pages(figures: Figures) -> None:
    async with default_server(**UNTHROTTLED) as server:
        visitor, numbers = from_address(await server.start(), 0), count(1)
        code, sockets = await _seat_people(server, 2)
        await _play_round(sockets)
        replay = sockets[0].table["sheet"]["replay_id"]
        paths = {"home": "/", "rules": "/rules/", "table": f"/t/{code}/", "replay": f"/r/{replay}/"}
        for name, path in paths.items():
            figures[f"{name}_ms"] = await median_ms(partial(http, visitor, "GET", path))
        figures["create_ms"] = await median_ms(
            lambda: http(from_address(server, next(numbers)), "POST", "/api/tables/")
        )
        codes = [await from_address(server, next(numbers)).create() for _ in range(100)]
        figures["connect_and_sit_ms"] = await median_ms(lambda: visitor.sit(codes.pop()))


async def quick_match(figures: Figures) -> None:
    async with default_server() as server:
        await server.start()

        async def arrive(number: int) -> float:
            await asyncio.sleep(number / 2000)
            began = time.perf_counter()
            await http(from_address(server, number), "POST", "/api/quick-match/")
            return time.perf_counter() - began

        async with watching_the_loop(server, figures):
            began = time.perf_counter()
            waits = await asyncio.gather(*map(arrive, range(2000)))
        figures["all_2000_seated_s"] = round(time.perf_counter() - began, 2)
        figures["longest_wait_s"] = round(max(waits), 2)


async def hard_bots(figures: Figures) -> None:
    async def keep_playing(socket: Socket) -> None:
        await socket.until(lambda: socket.view["phase"] == "playing")
        while await play_to_the_end(socket):
            await socket.do("start")

    async with default_server() as server:
        await server.start()
        sockets, playing = [], []
        for number in range(1000):
            visitor = from_address(server, number)
            code = await visitor.create("/api/practice/", seats=4, level="hard")
            sockets.append(await visitor.connect(code))
            playing.append(asyncio.create_task(keep_playing(sockets[-1])))
        await asyncio.sleep(5)
        cpu, versions = cpu_seconds(server), sum(socket.version for socket in sockets)
        async with watching_the_loop(server, figures):
            await asyncio.sleep(10)
        cpu, moves = cpu_seconds(server) - cpu, sum(each.version for each in sockets) - versions
        figures |= {"moves_per_s": moves // 10, "cpu_us_per_move": round(cpu / moves * 1e6)}
        for task in playing:
            task.cancel()


async def crowd(figures: Figures) -> None:
    async with default_server(**UNTHROTTLED) as server:
        code, sockets = await _seat_people(await server.start(), 10)
        watchers = [await from_address(server, 100 + n).connect(code) for n in range(50)]
        cpu, version = cpu_seconds(server), sockets[0].version
        for _ in range(20):
            await _play_round(sockets)
            for socket in watchers:
                socket.messages.clear()
        moves = sockets[0].version - version
        figures["cpu_us_per_move"] = round((cpu_seconds(server) - cpu) / moves * 1e6)


async def long_evening(figures: Figures) -> None:
    async with default_server(**UNTHROTTLED) as server:
        _, sockets = await _seat_people(await server.start(), 2)
        for hundred in range(5):
            cpu, version = cpu_seconds(server), sockets[0].version
            for _ in range(100):
                await _play_round(sockets)
            cost = (cpu_seconds(server) - cpu) / (sockets[0].version - version)
            figures[f"cpu_us_per_move_to_round_{hundred + 1}00"] = round(cost * 1e6)


async def idle_tables(figures: Figures) -> None:
    for stored in (0, 100_000):
        async with default_server(**UNTHROTTLED) as server:
            await server.start()  # The first start compresses the static files.
            await server.stop()
            store, saved = server.open_store(), document.dump(laid_out("abcd", ["R1"] * 4, "R5"))
            for number in range(stored):
                await store.create(f"idle{number}", saved, time.time())
            await store.close()

            start_ms = await median_ms(server.restart, 5)
            cpu = cpu_seconds(server)
            await asyncio.sleep(10)
            idle_ms = (cpu_seconds(server) - cpu) * 1000
            _, sockets = await _seat_people(server, 4)
            cpu, version = cpu_seconds(server), sockets[0].version
            for _ in range(100):
                await _play_round(sockets)
            cost = (cpu_seconds(server) - cpu) / (sockets[0].version - version)
            figures[f"with_{stored}"] = {
                "start_ms": round(start_ms),
                "idle_cpu_ms_in_10_s": round(idle_ms),
                "cpu_us_per_move": round(cost * 1e6),
            }


async def longest_round(figures: Figures) -> None:
    """A computer takes a seat in a round at its limit, which this process has not followed."""
    async with default_server() as server:
        await server.start()
        leaver = from_address(server, 0)
        table = Rig.stalled(MAX_TURNS - 1).table
        table.player_at(table.round.state.current).visitor = leaver.id
        code = await store_table(server, table)
        async with watching_the_loop(server, figures):
            await (await leaver.connect(code)).do("leave")
            await asyncio.sleep(0.1)


async def signalling(figures: Figures) -> None:
    offer = {"type": "offer", "sdp": "v=0\r\n" + "a=x\r\n" * 460}

    async def signal(sender: Caller, receiver: Caller) -> None:
        start = len(receiver.voice.messages)
        await sender.voice.send("signal", **sender.signal(receiver, description=offer))
        await receiver.next("signal", start)

    async with default_server(**UNTHROTTLED) as server:
        await server.start()
        for seats in (2, 10):
            pair = (await in_voice(*[server] * seats))[:2]
            if not pair[0].peers[pair[1].id]["you_offer"]:
                pair.reverse()
            figures[f"offer_among_{seats}_ms"] = await median_ms(partial(signal, *pair))


async def verify(figures: Figures) -> None:
    for turns in (0, MAX_TURNS):
        rig = Rig.stalled(turns)
        rig.finish_round()
        record = matches.record_of(rig.table.round)
        assert record
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / "round.json"
            file.write_bytes(msgspec.json.encode(record))
            command = [PROGRAMS / "ono", "verify", file]
            run = partial(asyncio.to_thread, subprocess.check_output, command)
            figures[f"{len(record.actions)}_actions_ms"] = round(await median_ms(run, 5))


async def _seat_people(server: Server, seats: int) -> tuple[str, list[Socket]]:
    visitors = [from_address(server, number) for number in range(seats)]
    code = await visitors[0].create(seats=seats)
    return code, [await visitor.sit(code) for visitor in visitors]


async def _play_round(sockets: list[Socket]) -> None:
    version = (await sockets[0].do("start"))["version"]
    for socket in sockets:
        await socket.until(lambda: socket.version >= version)  # noqa: B023
        socket.messages.clear()
    await asyncio.gather(*map(play_to_the_end, sockets))


async def main() -> None:
    gc.disable()  # Its pauses here would be taken for the server's.
    for measure in (
        pages,
        quick_match,
        hard_bots,
        crowd,
        long_evening,
        longest_round,
        idle_tables,
        signalling,
        verify,
    ):
        if measure.__name__ in (sys.argv[1:] or [measure.__name__]):
            figures: Figures = {}
            await measure(figures)
            print(measure.__name__, json.dumps(figures), flush=True)


if __name__ == "__main__":
    asyncio.run(main())
