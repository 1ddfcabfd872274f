"""Many rounds between the same players, each taking every seat in turn."""

import multiprocessing
import os
import signal
from collections import Counter
from collections.abc import Iterator
from functools import partial
from random import Random
from statistics import NormalDist
from time import process_time
from typing import Final

from msgspec import Struct, field
from msgspec.structs import replace

from games.bots.levels import LEVELS
from games.bots.memory import Memory
from games.bots.player import Player
from games.bots.reference import REFERENCES
from games.bots.round import Round
from games.engine.rules import Rules
from games.engine.views import SeatView

PLAYERS: Final[dict[str, Player]] = dict([*LEVELS.items(), *REFERENCES.items()])
LONG_ROUND: Final = 400
CONFIDENCE: Final = 0.95

_ROUNDS_PER_TASK = 100
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


class Contest(Struct, frozen=True):
    players: tuple[str, ...]
    rules: Rules
    seed: int


class Tally(Struct):
    """Players are counted by their place in the contest's list."""

    rounds: int = 0
    actions: int = 0
    long_rounds: int = 0
    wins: Counter[int] = field(default_factory=Counter)
    turns: Counter[int] = field(default_factory=Counter)
    microseconds: Counter[int] = field(default_factory=Counter)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            *(getattr(self, name) + getattr(other, name) for name in self.__struct_fields__)
        )

    def decision_ms(self, place: int) -> float:
        return self.microseconds[place] / 1000 / max(self.turns[place], 1)

    def interval(self, place: int) -> tuple[float, float]:
        """Wilson's confidence interval for the share of rounds won."""
        wins, rounds = self.wins[place], self.rounds
        middle = wins + _Z**2 / 2
        spread = _Z * (wins * (rounds - wins) / rounds + _Z**2 / 4) ** 0.5
        scale = rounds + _Z**2
        return max((middle - spread) / scale, 0), min((middle + spread) / scale, 1)


def play_contest(contest: Contest, rounds: int) -> Iterator[Tally]:
    """Plays on every core, and yields the parts of the result as they come in."""
    tasks = [
        range(rounds)[start:][:_ROUNDS_PER_TASK] for start in range(0, rounds, _ROUNDS_PER_TASK)
    ]
    workers = min(len(tasks), os.cpu_count() or 1)
    # Ctrl-C is left to this process, which then ends the workers.
    deaf = (signal.SIGINT, signal.SIG_IGN)
    with multiprocessing.get_context("spawn").Pool(workers, signal.signal, deaf) as pool:
        yield from pool.imap_unordered(partial(play_rounds, contest), tasks)


def play_rounds(contest: Contest, numbers: range) -> Tally:
    """A round depends on the seed and its number alone, however the work is shared out."""
    tally, seats = Tally(), len(contest.players)
    players = [_timed(PLAYERS[name], place, tally) for place, name in enumerate(contest.players)]
    for number in numbers:
        starter = number % seats
        seated = players[starter:] + players[:starter]
        round_ = Round(contest.rules, seated, Random(f"arena {contest.seed} {number}"))
        tally.wins[(round_.play_out() + starter) % seats] += 1
        tally.rounds += 1
        tally.actions += round_.actions
        tally.long_rounds += round_.actions > LONG_ROUND
    return tally


def _timed(player: Player, place: int, tally: Tally) -> Player:
    def take_turn(view: SeatView, memory: Memory, rng: Random) -> str:
        start = process_time()
        action = player.take_turn(view, memory, rng)
        tally.microseconds[place] += round((process_time() - start) * 1e6)
        tally.turns[place] += 1
        return action

    return replace(player, take_turn=take_turn)
