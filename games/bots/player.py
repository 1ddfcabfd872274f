"""What a computer player is made of: a way to take a turn, and an eye for chances between turns."""

from collections.abc import Callable
from random import Random

from msgspec import Struct

from games.bots.memory import Memory
from games.bots.seat import (
    cards_gained,
    is_rival,
    play,
    playable_cards,
    turn_actions,
)
from games.engine.actions import CALL, CATCH, with_call, write
from games.engine.views import SeatView


class Player(Struct, frozen=True):
    take_turn: Callable[[SeatView, Memory, Random], str]
    alertness: float = 1
    """The chance of noticing a catch, a jump-in or its own missing call, each time it is offered."""
    forgetfulness: float = 0
    """The chance of leaving out the call."""

    def choose(self, view: SeatView, memory: Memory, rng: Random) -> str | None:
        if action := self.seize_chance(view, rng):
            return action
        return self._calling(self.take_turn(view, memory, rng), rng) if turn_actions(view) else None

    def seize_chance(self, view: SeatView, rng: Random) -> str | None:
        action = _chance(view)
        return self._calling(action, rng) if action and rng.random() < self.alertness else None

    def _calling(self, action: str, rng: Random) -> str:
        forgets = self.forgetfulness and rng.random() < self.forgetfulness
        return action if forgets else with_call(action)


def _chance(view: SeatView) -> str | None:
    if CALL in view.legal:
        return CALL
    for seat in view.public.exposed:
        if is_rival(view, seat) and (catch := write(CATCH, seat)) in view.legal:
            return catch
    return None if view.seat == view.public.current else _jump_in(view)


def _jump_in(view: SeatView) -> str | None:
    top, current = view.public.top, view.public.current
    if current is None or top not in playable_cards(view) or cards_gained(view, top) > 0:
        return None
    partner_is_ahead = not is_rival(view, current) and view.public.counts[current] < len(view.hand)
    return None if partner_is_ahead else play(view, top, None)
