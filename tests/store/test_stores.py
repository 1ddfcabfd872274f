"""One suite for both stores."""

import asyncio

import pytest

from games.store.base import FinishedRound, Move, Snapshot
from games.store.redis import RedisStore
from games.store.sqlite import SqliteStore
from games.table.document import MAX_MOVE_BYTES, MAX_MOVES
from tests.support.servers import RedisServer


@pytest.fixture(params=["sqlite", "redis"])
async def store(request, tmp_path):
    redis = await RedisServer(tmp_path).start() if request.param == "redis" else None
    store = RedisStore(redis.url) if redis else SqliteStore(tmp_path / "db")
    await store.start()
    yield store
    await store.close()
    if redis:
        await redis.stop()


async def test_a_code_is_taken_once(store):
    assert await store.create("A", b"first", 0)
    assert not await store.create("A", b"second", 0)
    assert (await store.load("A"), await store.load("B")) == ([b"first"], [])
    assert await store.count_tables() == 1


async def test_of_two_saves_over_one_version_only_the_first_is_kept_with_its_round(store):
    await store.create("A", b"0", 0)
    assert await store.write(Snapshot("A", 1, b"won", 0, FinishedRound(1, "r1", b"file")))
    assert not await store.write(Snapshot("A", 1, b"lost", 0, FinishedRound(2, "r2", b"other")))
    assert not await store.write(Snapshot("B", 1, b"nowhere", 0))

    assert await store.load("A") == [b"won"]
    assert await store.versions(["B", "A"]) == [None, 1]
    assert await store.load_round("A", 1) == await store.load_replay("r1") == b"file"
    assert await store.load_round("A", 2) is await store.load_replay("r2") is None


async def test_moves_are_appended_in_turn_until_a_whole_save_replaces_them(store):
    await store.create("A", b"0", 0)
    tries = [(1, b"\0\xff"), (1, b"stale"), (2, b"b")]
    assert [await store.write(Move("A", *each)) for each in tries] == [True, False, True]
    assert not await store.write(Snapshot("A", 2, b"stale", 0))
    assert (await store.load("A"), await store.versions(["A"])) == ([b"0", b"\0\xff", b"b"], [2])

    assert await store.write(Snapshot("A", 3, b"3", 0))
    assert not await store.write(Move("A", 3, b"stale"))
    assert not await store.write(Move("B", 1, b"nowhere"))
    assert await store.load("A") == [b"3"]


async def test_the_most_and_the_longest_moves_are_all_kept(store):
    await store.create("A", b"0", 0)
    moves = [bytes([200 + number]) * MAX_MOVE_BYTES for number in range(MAX_MOVES)]
    for version, move in enumerate(moves, 1):
        assert await store.write(Move("A", version, move))
    assert await store.load("A") == [b"0", *moves]


async def test_a_sweep_takes_untouched_tables_with_all_that_is_theirs(store):
    for code in ("old", "played"):
        await store.create(code, b"0", 10)
        await store.note_seat("ann", code, 10)
    await store.count_tables()
    await store.write(Snapshot("old", 1, b"1", 20, FinishedRound(1, "r1", b"file")))
    await store.write(Move("old", 2, b"move"))
    await store.write(Snapshot("played", 1, b"1", 200))

    assert not await store.sweep(100)

    assert (await store.load("old"), await store.load("played")) == ([], [b"1"])
    assert await store.load_replay("r1") is None
    assert (await store.noted_seats("ann"), await store.count_tables()) == (["played"], 1)


async def test_a_sweep_goes_a_little_at_a_time(store):
    for number in range(120):
        await store.create(str(number), b"0", 0)
    sweeps = 1
    while await store.sweep(1):
        sweeps += 1
    assert sweeps > 2
    assert await store.count_tables() == 0


async def test_seats_are_recalled_newest_first(store):
    for now, code in enumerate("ABA"):
        await store.create(code, b"0", now)
        await store.note_seat("ann", code, now)
    assert await store.noted_seats("ann") == ["A", "B"]
    assert await store.noted_seats("bob") == []


async def test_the_queue_lets_one_through_at_a_time(store):
    async def arrive():
        async with store.lock_queue():
            before = int(await store.filling(4) or 0)
            await asyncio.sleep(0)
            await store.set_filling(4, str(before + 1))

    await asyncio.gather(*(arrive() for _ in range(20)))
    assert (await store.filling(4), await store.filling(2)) == ("20", None)


async def test_tallies_add_up_by_key(store):
    steps = [("a", 0), ("a", 1), ("b", 1), ("a", 1), ("a", 0)]
    assert [await store.tally(*step) for step in steps] == [0, 1, 1, 2, 2]


async def test_a_dead_workers_sockets_stop_counting(redis):
    store = RedisStore(redis.url)
    await store.renew_lease("one", 60)
    await store.sockets_elsewhere("address", "one", 5)
    assert await store.renew_lease("two", 60) == {"one", "two"}
    assert await store.sockets_elsewhere("address", "two", 1) == 5
    assert await store.renew_lease("one", 0) == {"two"}
    assert await store.sockets_elsewhere("address", "two", 1) == 0
    await store.close()
