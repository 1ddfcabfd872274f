"""Arbitrary orders of commands, comings, goings and waits. The rig checks each refusal changes nothing."""

from contextlib import suppress
from random import Random

import msgspec
import pytest

from games.engine.errors import Refused
from games.engine.record import verify
from games.table.deadlines import next_deadline
from games.table.matches import record_of
from tests.support.commands import random_command
from tests.support.rig import Rig

PEOPLE = ["ann", "bob", "cy", "di", "ed"]


def evening(seed, steps=400):
    rng = Random(seed)
    kind = rng.choice(["private", "private", "quick"])
    rig = Rig.waiting(*PEOPLE[:3], size=rng.choice([4, 6]), kind=kind, hand_size=3)
    for _ in range(steps):
        visitor, roll = rng.choice(PEOPLE), rng.random()
        if roll < 0.15:
            rig.wait(rng.choice([0.5, 2, 40, 130]))
        elif roll < 0.18 and rig.context.connected:
            rig.disconnect(visitor)
        else:
            rig.connect(visitor)
            with suppress(Refused):
                command = random_command(rng, rig.state(visitor))
                rig.do(visitor, command.pop("type"), **command)
        yield rig


@pytest.mark.parametrize("seed", range(30))
def test_a_table_is_never_stuck_and_every_finished_round_verifies(seed):
    verified = set()
    for rig in evening(seed):
        table, round_ = rig.table, rig.table.round
        visitors = [player.visitor for player in table.people()]
        assert len(visitors) == len(set(visitors))
        assert len(table.seated()) <= table.size
        if table.live_round and table.running:
            person_can_act = any(rig.view(visitor)["legal"] for visitor in visitors)
            assert person_can_act or next_deadline(table, rig.context.delays)
        if table.phase == "over" and round_.number not in verified:
            verify(record_of(round_))
            verified.add(round_.number)


def test_no_frame_holds_a_secret_or_depends_on_what_its_reader_cannot_see():
    rng, compared = Random(0), 0
    for rig in (rig for seed in range(4) for rig in evening(seed)):
        round_ = rig.table.live_round
        if round_ is None:
            continue
        visitor = rng.choice([*PEOPLE, "watcher"])
        seat, real, frame = rig.table.seat_of(visitor), round_.state, rig.state(visitor)
        for secret in (round_.seed, rig.table.next_seed, real.key):
            assert secret.hex() not in str(frame)
        hands = [hand if s == seat else ("W",) * len(hand) for s, hand in enumerate(real.hands)]
        pile = ("W",) * len(real.pile)
        round_.state = msgspec.structs.replace(real, hands=tuple(hands), pile=pile)
        assert rig.state(visitor) == frame
        round_.state = real
        compared += 1
    assert compared > 200
