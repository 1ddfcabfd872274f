"""Scores a seat's options with the trained weights."""

from functools import cache
from pathlib import Path
from typing import Final

from games.bots.hard.features import describe
from games.bots.hard.network import Network
from games.bots.hard.situation import sensible_actions, situation
from games.bots.memory import Memory
from games.engine.views import SeatView

WEIGHTS: Final = Path(__file__).with_name("weights")


def best_action(view: SeatView, memory: Memory) -> str:
    actions = sensible_actions(view, memory)
    if len(actions) == 1:
        return actions[0]
    scored = scores(view, memory, actions)
    return max(scored, key=scored.__getitem__)


def scores(view: SeatView, memory: Memory, actions: list[str]) -> dict[str, float]:
    """An action that scores 1 more than another was chosen e times as often in training."""
    network = _network("duel" if len(view.public.counts) == 2 else "table")
    features = describe([situation(view, memory, actions)]).features
    return dict(zip(actions, network(features).tolist(), strict=True))


@cache
def _network(name: str) -> Network:
    return Network.load(WEIGHTS / f"{name}.npz")
