"""Scores a seat's options with the trained weights."""

from functools import cache
from pathlib import Path
from typing import Final

from games.bots.hard.features import describe
from games.bots.hard.network import Network
from games.bots.hard.situation import sensible_actions, situation
from games.bots.memory import Memory
from games.bots.seat import without_playing
from games.engine.views import SeatView

WEIGHTS: Final = Path(__file__).with_name("weights")

# Taken off the score of drawing or passing by choice with two seats. Always taking the best option
# hoards more than training's sampling did; this brings rounds back under 80 actions.
HASTE: Final = 2.5


def best_action(view: SeatView, memory: Memory) -> str:
    actions = sensible_actions(view, memory)
    if len(actions) == 1:
        return actions[0]
    scored = scores(view, memory, actions)
    return max(scored, key=scored.__getitem__)


def scores(view: SeatView, memory: Memory, actions: list[str]) -> dict[str, float]:
    duel = len(view.public.counts) == 2
    features = describe([situation(view, memory, actions)]).features
    scored = _network("duel" if duel else "table")(features).tolist()
    waiting = without_playing(view) if duel and not view.public.pending else None
    return {
        action: score - HASTE * (action == waiting)
        for action, score in zip(actions, scored, strict=True)
    }


@cache
def _network(name: str) -> Network:
    return Network.load(WEIGHTS / f"{name}.npz")
