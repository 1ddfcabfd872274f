"""Plays a batch of decisions with the learner's present policy, and works out how each one paid."""

from random import Random
from typing import NamedTuple

import numpy as np

from games.bots.hard.features import Options, describe
from games.bots.hard.network import Network
from games.bots.hard.shape import hand_shape
from games.bots.hard.situation import Situation
from games.bots.hard.tables import FITS, KINDS, Floats, Ints, side_by_side
from training.opponents import OPPONENTS
from training.practice import Practice, Scoreboard
from training.recipe import Recipe

_ROUND_OVER = -1
_UNFINISHED = -2


class Step(NamedTuple):
    """One decision at every table."""

    features: Floats
    decision: Ints
    chosen: Ints
    """The row of each decision's option."""
    chances: Floats
    """The chance that the policy gave it."""
    overview: Floats
    """What the critic sees."""


def softmax(scores: Floats, decision: Ints) -> tuple[Floats, Ints]:
    """Each row's chance within its decision, and each decision's first row."""
    starts = np.flatnonzero(np.diff(decision, prepend=-1))
    odds = np.exp(np.maximum(scores - np.maximum.reduceat(scores, starts)[decision], -20))
    return odds / np.add.reduceat(odds, starts)[decision], starts


class Experience:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.rng = Random(f"training {recipe.name} {recipe.seed}")
        self.noise = np.random.default_rng(self.rng.getrandbits(64))
        self.scoreboard = Scoreboard(recipe)
        self.tables = [Practice(recipe, self.rng) for _ in range(recipe.tables)]
        self.rewards: list[float] = []
        self.successors: list[int] = []
        """For each decision of the batch, the same seat's next one."""

    def start_batch(self) -> None:
        self.rewards, self.successors = [], []
        for table in self.tables:
            table.waiting.clear()

    def step(self, policy: Network | None) -> Step:
        """With no policy, every option is as likely."""
        situations, hands = zip(*map(self._advance, range(len(self.tables))), strict=True)
        options = describe(situations)
        scores = policy(options.features) if policy else np.zeros_like(options.features[:, 0])
        chances, starts = softmax(scores, options.decision)
        # The best score after adding Gumbel noise is a fair draw from the softmax.
        noisy = scores + self.noise.gumbel(size=len(scores))
        chosen = np.lexsort((-noisy, options.decision))[starts]
        overview = self._overview(options, chances, starts, b"".join(hands))
        for table, seen, place in zip(
            self.tables, situations, (chosen - starts).tolist(), strict=True
        ):
            table.decide(seen.actions[place])
        return Step(options.features, options.decision, chosen, chances[chosen], overview)

    def advantages(self, values: Floats) -> tuple[Floats, Floats]:
        """How much better than the critic expected each decision paid, and 1 where that is known."""
        expected, gains = values.tolist(), [0.0] * len(values)
        for number in reversed(range(len(gains))):
            after = self.successors[number]
            if after != _UNFINISHED:
                future = expected[after] + self.recipe.trace * gains[after] if after >= 0 else 0
                gains[number] = self.rewards[number] + future - expected[number]
        known = np.array(self.successors) != _UNFINISHED
        return np.array(gains, np.float32), known.astype(np.float32)

    def _advance(self, place: int) -> tuple[Situation, bytes]:
        table = self.tables[place]
        while (decision := table.next_decision()) is None:
            for seat in table.waiting:
                self._settle(table, seat, _ROUND_OVER, table.won_by(seat))
            self.scoreboard.add(table)
            table = self.tables[place] = Practice(self.recipe, self.rng)
        seat, number = table.state.current, len(self.rewards)
        if seat in table.waiting:
            self._settle(table, seat, number, won=False)
        table.waiting[seat] = number, table.effort
        self.rewards.append(0)
        self.successors.append(_UNFINISHED)
        return decision

    def _settle(self, table: Practice, seat: int, successor: int, won: bool) -> None:
        number, effort = table.waiting[seat]
        self.rewards[number] = won - self.scoreboard.prices[table.against] * (table.effort - effort)
        self.successors[number] = successor

    def _overview(self, options: Options, chances: Floats, starts: Ints, hands: bytes) -> Floats:
        """The option that the policy expects to take, the watched hands, and who holds them."""
        size = len(starts)
        hidden = np.frombuffer(hands, np.uint8).astype(np.float32).reshape(size, -1, KINDS)
        likeliest = np.lexsort((-chances, options.decision))[starts]
        tops = options.tops[likeliest]
        shapes = hand_shape(hidden.reshape(-1, KINDS), np.repeat(tops, hidden.shape[1]))
        follows = np.vecdot(hidden, FITS.T[tops][:, None]) > 0
        against = [OPPONENTS.index(table.against) for table in self.tables]
        return side_by_side(
            [
                options.features[likeliest],
                chances[likeliest, None],
                shapes.reshape(size, -1),
                follows,
                np.eye(len(OPPONENTS))[against],
            ]
        )
