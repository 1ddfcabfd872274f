"""The levels that a table offers."""

from random import Random
from typing import Literal

from games.bots.memory import Memory
from games.engine.actions import with_call
from games.engine.views import SeatView

Level = Literal["easy", "medium", "hard"]


def choose(level: Level, view: SeatView, memory: Memory, rng: Random) -> str | None:
    """One of `view.legal`, a play perhaps with the call; or None to let a chance go by."""
    return with_call(view.legal[0])
