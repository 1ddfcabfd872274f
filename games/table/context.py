"""All that a table needs from outside itself."""

from collections.abc import Collection
from dataclasses import dataclass, field
from random import Random

from games.bots.memory import Memory
from games.delays import Delays
from games.engine.actions import read_move
from games.engine.events import Event
from games.engine.play import apply
from games.limits import Limits
from games.table.model import Round


class Onlooker:
    """Follows a round by replaying its moves, so computer players remember as much after a restart."""

    def __init__(self, round_: Round) -> None:
        self._seed = round_.seed
        self._moves = ""
        self._state, events = round_.opening()
        self._memory = Memory(self._state.rules, len(self._state.hands))
        self._observe(events)

    def follows(self, round_: Round) -> bool:
        return round_.seed == self._seed and round_.moves.startswith(self._moves)

    def catch_up(self, round_: Round) -> Memory:
        for move in round_.moves[len(self._moves) :].splitlines():
            self._state, events = apply(self._state, *read_move(move))
            self._observe(events)
        self._moves = round_.moves
        return self._memory

    def _observe(self, events: list[Event]) -> None:
        for event in events:
            self._memory.observe(event)


@dataclass(slots=True)
class Context:
    delays: Delays
    limits: Limits
    sips_allowed: bool
    rng: Random
    """The system's own source outside tests, as seeds come from it."""
    worker: str
    now: float = 0
    connected: Collection[str] | None = None
    """The visitors connected to this worker, or None if it has no socket at the table."""
    _onlooker: Onlooker | None = field(default=None, init=False)

    def memory_of(self, round_: Round) -> Memory:
        if not (self._onlooker and self._onlooker.follows(round_)):
            self._onlooker = Onlooker(round_)
        return self._onlooker.catch_up(round_)
