"""Follows a round by replaying its moves, so computer players remember as much after a restart."""

from games.bots.memory import Memory
from games.engine.actions import read_move
from games.engine.events import Event
from games.engine.play import apply
from games.engine.state import State
from games.table.model import Round

# Of `Round.moves`: some 350 moves, which take 2.5 ms. The longest round takes 70 ms.
_STRIDE_CHARACTERS = 4000


class Onlooker:
    __slots__ = ("_memory", "_moves", "_seed", "_state")

    _state: State
    _memory: Memory

    def __init__(self) -> None:
        self._seed = b""
        self._moves = ""

    def memory_of(self, round_: Round) -> Memory:
        self._turn_to(round_)
        self._follow(round_.moves)
        return self._memory

    def gain_on(self, round_: Round) -> bool:
        """Follows a stride of the round if it is further behind than that, and says if it did."""
        if len(round_.moves) <= _STRIDE_CHARACTERS:
            return False
        self._turn_to(round_)
        end = round_.moves.find("\n", len(self._moves) + _STRIDE_CHARACTERS)
        if end < 0:
            return False
        self._follow(round_.moves[: end + 1])
        return True

    def _turn_to(self, round_: Round) -> None:
        if round_.seed != self._seed or not round_.moves.startswith(self._moves):
            self._seed, self._moves = round_.seed, ""
            self._state, events = round_.opening()
            self._memory = Memory(self._state.rules, len(self._state.hands))
            self._observe(events)

    def _follow(self, moves: str) -> None:
        for move in moves[len(self._moves) :].splitlines():
            self._state, events = apply(self._state, *read_move(move))
            self._observe(events)
        self._moves = moves

    def _observe(self, events: list[Event]) -> None:
        for event in events:
            self._memory.observe(event)
