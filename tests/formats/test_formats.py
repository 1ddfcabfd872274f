"""What a released version stored must open, whole, in every later one. Never regenerate these files."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from games.engine import record
from games.engine.errors import Refused
from games.store.sqlite import SqliteStore
from games.table import document
from games.table.matches import record_of
from tests.support.rig import Rig
from tests.support.tables import new_context

HERE = Path(__file__).parent
CODE = "ACDK3479"


@pytest.mark.parametrize("number", range(1, record.FORMAT + 1))
def test_a_saved_round_of_each_format_verifies(number):
    saved = msgspec.json.decode((HERE / f"round-{number}.json").read_bytes(), type=record.Record)
    record.verify(saved)
    assert saved.names[1] == "مريم"


@pytest.mark.parametrize("number", range(1, document.FORMAT + 1))
async def test_a_stored_table_of_each_format_opens_and_plays_on(number, tmp_path):
    with closing(sqlite3.connect(tmp_path / "db")) as database:
        database.executescript((HERE / f"store-{number}.sql").read_text())
    store = SqliteStore(tmp_path / "db")
    rig = Rig(document.load(*await store.load(CODE)), new_context(now=10_000))
    first_round = json.loads(await store.load_round(CODE, 1))
    assert await store.noted_seats("ann") == [CODE]
    await store.close()

    assert first_round == json.loads((HERE / "round-1.json").read_bytes())
    view = rig.view("ann")
    assert (view["hand"], view["top"], view["legal"]) == (["RV"], "B1", ["ono"])
    assert (view["counts"], view["drew"]) == ([1, 5, 3, 4], True)
    assert [(seat["name"], seat["score"]) for seat in rig.roster["seats"]] == [
        ("Ann", 0),
        ("مريم", 115),
        ("Cat", 123),
        ("cy", 149),
    ]
    assert rig.do("ann", "leave", id="last") is None
    assert rig.do("bob", "leave", id="moved") is None
    rig.connect("ann", "bob", "cy")
    rig.finish_round()
    record.verify(record_of(rig.table.round))


def test_a_table_from_a_later_version_is_refused_by_its_format():
    with pytest.raises(Refused, match="format 99"):
        document.load(msgspec.msgpack.encode([99, []]))
