"""What only the SQLite store has to get right: its log, and other programs on the same file."""

import asyncio
import itertools
from contextlib import closing

import apsw
import pytest

from games.store.base import FinishedRound, Move, Snapshot, Unavailable
from games.store.sqlite import SqliteStore
from tests.support.servers import eventually


@pytest.fixture
async def store(tmp_path):
    store = SqliteStore(tmp_path / "db")
    await store.start()
    await store.create("A", b"0", 0)
    yield store
    await store.close()


@pytest.fixture
def outsider(store, tmp_path):
    with closing(apsw.Connection(str(tmp_path / "db"))) as connection:
        yield connection


async def test_each_move_of_a_series_is_committed_before_it_is_acknowledged(store, outsider):
    for version in range(1, 4):
        assert await store.write(Move("A", version, b"move"))
        assert outsider.execute("select version from heads").get == version


async def test_a_series_of_moves_goes_on_from_what_another_program_wrote(store, outsider):
    await store.write(Move("A", 1, b"move"))
    outsider.execute("update tables set version = 7, document = x'37'")
    assert not await store.write(Move("A", 2, b"stale"))
    assert await store.write(Move("A", 8, b"next"))
    assert await store.load("A") == [b"7", b"next"]

    await store.write(Move("A", 9, b"move"))
    outsider.execute("update tables set version = 20, document = x'38'")
    assert await store.load("A") == [b"8"]


async def test_a_move_is_refused_while_another_program_holds_the_write_lock(store, outsider):
    await store.write(Move("A", 1, b"first"))
    outsider.execute("begin immediate")
    with pytest.raises(Unavailable):
        await store.write(Move("A", 2, b"second"))
    outsider.execute("commit")
    assert await store.write(Move("A", 2, b"second"))


async def test_the_last_moves_before_a_lull_reach_the_database_file(store, tmp_path):
    await store.write(Move("A", 1, b"the first move"))
    await store.write(Move("A", 2, b"the last move"))
    await eventually(lambda: b"the last move" in (tmp_path / "db").read_bytes())


async def test_a_full_database_refuses_the_whole_save_and_recovers(store):
    store._db.run("pragma max_page_count = 1")
    with pytest.raises(Unavailable, match="disk is full"):
        await store.write(Snapshot("A", 1, b"1", 0, FinishedRound(1, "r1", bytes(100_000))))
    assert await store.load("A") == [b"0"]
    store._db.run("pragma max_page_count = 1000")
    assert await store.write(Snapshot("A", 1, b"1", 0, FinishedRound(1, "r1", bytes(100_000))))


@pytest.mark.parametrize("whole", [True, False], ids=["documents", "moves"])
async def test_the_log_is_rewound_under_play_that_never_pauses(store, tmp_path, whole):
    rewinds = set()

    async def play():
        for version in itertools.count(1):
            if whole:
                assert await store.write(Snapshot("A", version, bytes([version % 256]) * 2000, 0))
            else:
                assert await store.write(Move("A", version, b"move"))
            await asyncio.sleep(0)

    def rewound_twice():
        with (tmp_path / "db-wal").open("rb") as log:
            rewinds.add(log.read(16)[12:])
        return len(rewinds) > 2

    playing = asyncio.create_task(play())
    await eventually(rewound_twice)
    assert playing.cancel()
