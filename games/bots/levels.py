"""The levels that a table offers."""

from random import Random
from typing import Final, Literal

from games.bots.easy import easy_turn
from games.bots.medium import medium_turn
from games.bots.memory import Memory
from games.bots.player import Player
from games.engine.views import SeatView

Level = Literal["easy", "medium", "hard"]


def _hard_turn(view: SeatView, memory: Memory, rng: Random) -> str:
    # A server that never seats a hard player need not hold numpy in memory.
    from games.bots.hard.policy import best_action

    return best_action(view, memory)


LEVELS: Final[dict[Level, Player]] = {
    "easy": Player(easy_turn, alertness=0.2, forgetfulness=0.25),
    "medium": Player(medium_turn, alertness=0.6),
    "hard": Player(_hard_turn),
}


def choose(level: Level, view: SeatView, memory: Memory, rng: Random) -> str | None:
    """One of `view.legal`, a play perhaps with the call; or None to let a chance go by."""
    return LEVELS[level].choose(view, memory, rng)
