"""A move that need not wait is made at once, and gives way whenever that would not be safe."""

import asyncio
import time
from functools import partial

import pytest

from games.store.base import Snapshot
from games.table import changes, document
from games.table.commands import Act, Leave
from tests.support.rig import Rig
from tests.support.tables import laid_out

PLAY = Act("first", "play R1", turn=1)
play = partial(changes.obey, "ann", PLAY)


class Ann:
    attendee = "ann"

    def __init__(self):
        self.acks = []

    def show(self, update, ack):
        if ack:
            self.acks.append((ack, update.table.round.state.hands[0]))


@pytest.fixture
async def seated(service):
    table = laid_out(["ann", "bob"], ["R1 R2 R3", "Y4 Y5"], "R5")
    await service.store.create(table.code, document.dump(table), time.time())
    room, ann = service.room(table.code), Ann()
    await room.enter(ann, [])
    yield room, ann
    await room.exit(ann)


async def saved_table(service, room):
    return document.load(*await service.store.load(room.code))


async def test_a_move_made_at_once_is_saved_and_is_only_acknowledged_if_sent_again(service, seated):
    room, ann = seated
    assert room.change_at_once(play, ann, PLAY)
    assert room.change_at_once(play, ann, PLAY)

    assert ann.acks == [("first", ("R2", "R3"))] * 2
    assert (await saved_table(service, room)).round.moves == "0 play R1\n"


async def test_a_move_waits_while_the_store_does(service, seated):
    room, ann = seated
    service.store._db.rewinding = rewinding = asyncio.Event()
    assert not room.change_at_once(play, ann, PLAY)
    moving = asyncio.create_task(room.change(play, ann, PLAY))
    await asyncio.sleep(0)

    service.store._db.rewinding = None
    assert not room.change_at_once(play, ann, PLAY)
    assert ann.acks == []
    rewinding.set()
    await moving
    assert ann.acks == [("first", ("R2", "R3"))]


async def test_a_move_on_a_table_that_was_restored_meanwhile_is_made_on_that_one(service, seated):
    room, ann = seated
    restored = await saved_table(service, room)
    restored.round.state.hands = (("G1", "G2", "R1"), ("Y4", "Y5"))
    restored.version += 1
    await service.store.write(Snapshot(room.code, restored.version, document.dump(restored), 0))

    assert not room.change_at_once(play, ann, PLAY)
    assert ann.acks == []
    await room.change(play, ann, PLAY)
    assert ann.acks == [("first", ("G1", "G2"))]


async def test_other_tables_get_turns_while_a_computer_learns_a_very_long_round(service):
    table = Rig.stalled(3000).table
    await service.store.create(table.code, document.dump(table), time.time())
    leaver = table.seats[table.round.state.current].visitor
    leaving = asyncio.create_task(
        service.room(table.code).change(partial(changes.obey, leaver, Leave("bye")))
    )
    turns = 0
    while not leaving.done():
        turns += 1
        await asyncio.sleep(0)

    assert turns > 5
    assert (await saved_table(service, service.room(table.code))).round.plan
