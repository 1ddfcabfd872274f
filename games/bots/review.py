"""Goes through a finished round with the hard player, which sees only what one seat saw."""

from collections.abc import Iterator
from typing import Final

from msgspec import Struct

from games.bots.memory import Memory
from games.bots.seat import turn_actions
from games.engine.actions import read_move
from games.engine.record import Record, replay
from games.engine.views import SeatView, seat_view

# Sensible play falls this far short only once or twice in a round.
CLEAR_MARGIN: Final = 12


class Remark(Struct, frozen=True):
    action: int
    """The place in the record's actions."""
    played: str
    better: str
    """Both are written as in a list of legal actions."""
    margin: float
    """How much higher hard scores the better one. It ranks remarks, and is not a chance of winning."""


def review(record: Record, seat: int) -> Iterator[Remark | None]:
    """Yields once for each action, so that a server can do other work between them."""
    memory = Memory(record.rules, len(record.contributions))
    moves = enumerate(map(read_move, record.actions))
    for (number, (actor, action)), (state, events) in zip(moves, replay(record), strict=False):
        for event in events:
            memory.observe(event)
        yield (
            _remark(number, action.listed, seat_view(state, seat), memory)
            if actor == seat
            else None
        )


def _remark(number: int, played: str, view: SeatView, memory: Memory) -> Remark | None:
    from games.bots.hard.policy import best_action, scores

    if played not in turn_actions(view) or (better := best_action(view, memory)) == played:
        return None
    scored = scores(view, memory, [played, better])
    margin = scored[better] - scored[played]
    return Remark(number, played, better, round(margin, 1)) if margin >= CLEAR_MARGIN else None
