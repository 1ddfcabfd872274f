import asyncio
import os
import sqlite3
from contextlib import closing

import pytest

from games.store import backups
from games.store.sqlite import SqliteStore
from ono_site.data_dir import DATABASE
from tests.support.clients import Visitor
from tests.support.ono_command import ono
from tests.support.tables import laid_out, store_table


async def succeed(*arguments, **settings):
    status, output = await ono(*arguments, **settings)
    assert status == 0, output
    return output


async def test_a_backup_made_in_play_is_restored_into_a_running_server(server, serve, tmp_path):
    sam, file = Visitor(server), tmp_path / "backup"
    playing = await store_table(server, laid_out([sam.id, "absent"], ["R1 R2 R3", "G1"], "R5"))
    over = await store_table(server, laid_out([sam.id, "absent"], ["R1", "G1"], "R5"))
    seat = await sam.connect(playing)
    await seat.act("play R1")
    await (await sam.connect(over)).act("play R1")
    await succeed("backup", file, **server.settings)

    sam.server = other = await serve()
    await succeed("restore", file, **other.settings)

    assert (await sam.connect(playing)).view["hand"] == ["R2", "R3"]
    assert (await sam.get(f"/api/tables/{over}/rounds/1/")).json()["result"]["winner"] == 0
    assert file.stat().st_mode & 0o077 == 0


async def test_a_mistaken_restore_loses_nothing_and_mends_a_damaged_table(server, tmp_path):
    sam, file = Visitor(server), tmp_path / "backup"
    played, damaged = [
        await store_table(server, laid_out([sam.id, "absent"], ["R1 R2 R3", "G1"], "R5"))
        for _ in range(2)
    ]
    await succeed("backup", file, **server.settings)
    await (await sam.connect(played)).act("play R1")
    newer = await sam.create()
    with closing(sqlite3.connect(server.folder / DATABASE)) as db, db:
        db.execute("update tables set document = x'00' where code = ?", [damaged])

    output = await succeed("restore", file, **server.settings)

    assert "brought back: 1." in output
    assert (await sam.connect(played)).view["hand"] == ["R2", "R3"]
    assert (await sam.connect(damaged)).view["hand"] == ["R1", "R2", "R3"]
    assert (await sam.connect(newer)).you["host"]


@pytest.fixture
async def folder(tmp_path):
    """A data folder that holds one table, and a backup of it."""
    store = SqliteStore(tmp_path / DATABASE)
    await store.create("CODE", b"a table", 0)
    await store.close()
    await succeed("backup", tmp_path / "backup", ONO_DATA_DIR=tmp_path)
    return tmp_path


async def test_a_ruined_database_is_set_aside_and_replaced(folder):
    (folder / DATABASE).write_text("ruined" * 1000)

    await succeed("restore", folder / "backup", ONO_DATA_DIR=folder)

    (kept,) = folder.glob("before-restore-*.sqlite3")
    store = SqliteStore(folder / DATABASE)
    assert kept.read_text() == "ruined" * 1000
    assert await store.load("CODE") == [b"a table"]
    await store.close()


async def test_what_cannot_be_done_is_said_in_one_line_and_changes_nothing(folder):
    whole = (folder / "backup").read_bytes()
    (folder / "half").write_bytes(whole[: len(whole) // 2])
    (folder / "empty").touch()
    before = (folder / DATABASE).read_bytes()
    mistakes = {
        "exists already": ono("backup", folder / "backup", ONO_DATA_DIR=folder),
        "No such file": ono("backup", folder / "nowhere/new", ONO_DATA_DIR=folder),
        "no database": ono("backup", folder / "new", ONO_DATA_DIR=folder / "other"),
        "in Redis": ono("backup", folder / "new", ONO_REDIS_URL="redis://127.0.0.1:1"),
        "half is not a whole": ono("restore", folder / "half", ONO_DATA_DIR=folder),
        "empty is not a whole": ono("restore", folder / "empty", ONO_DATA_DIR=folder),
    }

    answers = await asyncio.gather(*mistakes.values())

    for cause, (status, output) in zip(mistakes, answers, strict=True):
        assert (status, cause in output, output.count("\n")) == (1, True, 1), output
    assert (folder / "backup").read_bytes() == whole
    assert (folder / DATABASE).read_bytes() == before


async def test_a_folder_may_have_any_name_that_the_system_allows(tmp_path):
    folder = tmp_path / os.fsdecode(b"caf\xe9 ?#%20")
    folder.mkdir()
    store = SqliteStore(folder / DATABASE)
    await store.create("CODE", b"a table", 0)
    await store.close()

    backups.back_up(folder / DATABASE, folder / "backup")
    assert backups.count_tables(folder / "backup") == 1
