import asyncio
import resource
import signal
import sqlite3
import subprocess
from contextlib import closing

import pytest
from redis.asyncio import Redis

from ono_site.data_dir import DATABASE
from tests.support.clients import Visitor
from tests.support.fault_run import FaultRun
from tests.support.servers import PROGRAMS, RedisServer, environment, eventually, free_port
from tests.support.tables import laid_out, store_table


async def in_play(server, other=None):
    ann, bob = Visitor(server), Visitor(other or server)
    code = await store_table(server, laid_out([ann.id, bob.id], ["R1 R2 G9", "R3 Y4 Y5"], "R5"))
    return code, ann, bob


async def health_is(status, visitor):
    return (await visitor.get("/healthz")).status_code == status


@pytest.mark.parametrize("redis", [False, True], ids=["sqlite", "redis"])
async def test_no_acknowledged_move_is_lost_or_doubled_whatever_breaks(tmp_path, redis):
    found = await FaultRun(tmp_path, redis=redis, think=0.02).run(tables=6, faults=8)
    assert found["rounds"] >= 12
    assert [found[key] for key in ("lost", "doubled", "out_of_order", "tracebacks")] == [0] * 4


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM], ids=["kill", "term"])
async def test_a_restart_ends_no_game_and_a_repeated_command_is_still_known(serve, how):
    server = await serve()
    code, ann, bob = await in_play(server)
    socket, _ = await ann.connect(code), await bob.connect(code)
    command = {"id": "once", "action": "draw", "turn": socket.view["turn"]}
    before = (await socket.do("act", **command))["view"]

    await server.restart(how)

    socket = await ann.connect(code)
    assert (await socket.do("act", **command))["view"] | {"timer": 0} == before | {"timer": 0}
    assert [seat["present"] for seat in socket.table["seats"]] == [True, False]
    await socket.act("pass")


async def test_sigterm_tells_sockets_to_come_back_and_leaves_nothing_in_the_log(serve):
    server = await serve()
    code, ann, _ = await in_play(server)
    socket, started = await ann.connect(code), server.log
    await server.stop(signal.SIGTERM)
    await socket.until(lambda: socket.closed)
    assert (socket.connection.close_code, server.log) == (1012, started)


async def test_a_disk_that_takes_no_more_refuses_the_move_until_it_does(serve):
    server = await serve(ONO_DELAY_HEARTBEAT=0.1)
    code, ann, _ = await in_play(server)
    socket = await ann.connect(code)
    unlimited = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, unlimited[1]))
    refusal = await socket.ask("act", action="play R1", turn=socket.view["turn"])
    assert (refusal["code"], await health_is(503, ann)) == ("unavailable", True)
    assert (await ann.connect(code)).view["top"] == "R5"

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited)
    assert (await socket.act("play R1"))["view"]["top"] == "R1"
    assert await health_is(200, ann)


async def test_while_redis_is_down_moves_are_refused_and_afterwards_the_clock_starts_again(
    serve, redis
):
    one, two = [await serve(ONO_REDIS_URL=redis.url, ONO_DELAY_HEARTBEAT=0.2) for _ in range(2)]
    code, ann, bob = await in_play(one, two)
    mover, other = await ann.connect(code), await bob.connect(code)

    await redis.stop()
    refusal = await mover.ask("act", action="play R1", turn=mover.view["turn"])
    assert (refusal["code"], await health_is(503, ann)) == ("unavailable", True)
    version = other.version
    await redis.start()

    await other.until(lambda: other.version > version)
    assert other.table["running"]
    await mover.act("play R1")
    await other.until(lambda: other.view["top"] == "R1")


async def test_a_process_that_starts_before_redis_hears_the_others_once_it_is_up(serve, redis):
    await redis.stop()
    early = await serve(ONO_REDIS_URL=redis.url)
    await eventually(lambda: "note from another process" in early.log)
    await redis.start()
    async with Redis.from_url(redis.url) as client:
        await eventually(client.pubsub_channels)
    code, ann, bob = await in_play(await serve(ONO_REDIS_URL=redis.url), early)
    listener, mover = await bob.connect(code), await ann.connect(code)
    await mover.act("play R1")
    await listener.until(lambda: listener.events)


async def test_the_players_of_a_killed_worker_show_as_absent_and_are_covered(serve, redis):
    quick = {"ONO_REDIS_URL": redis.url, "ONO_DELAY_HEARTBEAT": 0.3, "ONO_DELAY_ABSENCE": 0.3}
    one, two = await serve(**quick), await serve(**quick)
    code, ann, bob = await in_play(one, two)
    _, survivor = await ann.connect(code), await bob.connect(code)
    await one.stop()
    await survivor.until(lambda: survivor.view["current"] == 1)
    assert survivor.table["seats"][0]["covered"]


async def test_one_damaged_table_harms_no_other(serve):
    server = await serve()
    (damaged, victim, _), (code, ann, _) = await in_play(server), await in_play(server)
    with closing(sqlite3.connect(server.folder / DATABASE, isolation_level=None)) as database:
        database.execute("update tables set document = x'9201c1' where code = ?", [damaged])

    socket = await victim.open(f"/ws/tables/{damaged}/")
    assert (await socket.find(bool))["code"] == "damaged"
    assert "damaged" in (await victim.get(f"/t/{damaged}/")).text
    await (await ann.connect(code)).act("play R1")


async def test_several_processes_without_redis_are_refused_with_the_reason(server, tmp_path):
    for folder, arguments in ((server.folder, []), (tmp_path, ["--workers", "2"])):
        second = await asyncio.to_thread(
            subprocess.run,
            [PROGRAMS / "ono", "serve", "--port", str(free_port()), *arguments],
            env=environment(ONO_DATA_DIR=folder),
            capture_output=True,
            text=True,
        )
        assert (second.returncode, second.stderr.count("\n")) == (1, 1)
        assert "ONO_REDIS_URL" in second.stderr


async def test_two_workers_share_a_port_and_warn_of_a_redis_that_can_lose_moves(serve, tmp_path):
    redis = RedisServer(tmp_path / "careless")
    redis.options = {}
    try:
        server = await serve(arguments=["--workers", "2"], ONO_REDIS_URL=(await redis.start()).url)
        await eventually(lambda: server.log.count("`appendfsync always`") == 2)
        code, ann, _ = await in_play(server)
        await (await ann.connect(code)).act("play R1")
    finally:
        await redis.stop()
