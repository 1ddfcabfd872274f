"""Saved rounds made by the engine from a seed, and filed in a store as a table would file them."""

import json
import time
from random import Random

import msgspec

from games.codes import new_code
from games.engine.actions import read_action, with_call, write_move
from games.engine.play import apply
from games.engine.record import FORMAT, Record, Result, open_round
from games.engine.shuffle import commitment_to
from games.store.base import FinishedRound, Snapshot
from games.table.matches import REPLAY_ID_LENGTH
from tests.support.rounds import every_move
from tests.support.servers import ROOT

_VECTORS = (ROOT / "tests/engine/deal-vectors.jsonl").read_text()
DEAL_VECTORS = [json.loads(line) for line in _VECTORS.splitlines()]


def played_round(rules, names, number=0, *, idle=False):
    """Played at random. `idle` players keep their hands large, so the round is as long as can be."""
    rng = Random(number)
    seed, contributions = rng.randbytes(32), [rng.randbytes(16) for _ in names]
    opening, _ = open_round(rules, seed, contributions, None)
    state, actions = opening, []
    while moves := every_move(state):
        plays = [move for move in moves if move[1].startswith("play")]
        if idle and len(state.hands[state.current]) < 20:
            plays = []
        seat, text = rng.choice(plays) if plays else moves[-1]
        action = read_action(with_call(text))
        actions.append(write_move(seat, action))
        state, _ = apply(state, seat, action)
    return Record(
        format=FORMAT,
        rules=rules,
        names=names,
        commitment=commitment_to(seed),
        seed=seed.hex(),
        contributions=[value.hex() for value in contributions],
        starter=None,
        dealt=[list(hand) for hand in opening.hands],
        actions=actions,
        result=Result.of(state),
    )


async def file_round(store, record):
    """Returns the table's code and the replay's id."""
    code, replay_id = new_code(), record.commitment[:REPLAY_ID_LENGTH]
    finished = FinishedRound(1, replay_id, msgspec.json.encode(record))
    assert await store.create(code, b"", time.time())
    assert await store.write(Snapshot(code, 1, b"", time.time(), finished))
    return code, replay_id
