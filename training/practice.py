"""Many rounds played side by side, so that the learner's decisions go through numpy together."""

from collections import defaultdict
from random import Random

from games.bots.hard.situation import (
    PATIENCE,
    Situation,
    by_kind,
    sensible_actions,
    situation,
    watched_seats,
)
from games.bots.levels import LEVELS
from games.bots.round import Round
from games.engine.actions import with_call
from games.engine.scoring import winning_seats
from games.engine.views import seat_view
from training.opponents import OPPONENTS, opponent, pick, pick_rules
from training.recipe import Recipe

_RECENT_ROUNDS = 3000
_DRIFT = 1e-9
_DAMPING = 4e-5


class Practice(Round):
    """A round that stops whenever the learner has a real choice."""

    def __init__(self, recipe: Recipe, rng: Random) -> None:
        seats = rng.choices(list(recipe.seats), list(recipe.seats.values()))[0]
        self.variant = pick(recipe.variants, rng)
        self.against = pick(recipe.opponents, rng)
        rules = pick_rules(self.variant, seats, rng)
        self.learners = (
            list(range(seats))
            if self.against == "itself"
            else winning_seats(rules, rng.randrange(seats), seats)
        )
        players = [
            LEVELS["hard"] if seat in self.learners else opponent(self.against, rng)
            for seat in range(seats)
        ]
        super().__init__(rules, players, rng)
        self.waiting: dict[int, tuple[int, int]] = {}
        """By seat, its last decision in this batch and the effort spent before it."""

    @property
    def effort(self) -> int:
        """The moves so far. Late ones count more, as a very long round is the worst kind."""
        return self.actions + 2 * max(self.actions - PATIENCE * 3 // 4, 0)

    def next_decision(self) -> tuple[Situation, bytes] | None:
        """What the learner sees, and the hands that only the critic sees. None once it is over."""
        while self.state.winner is None:
            seat = self.state.current
            if self.offer_chances():
                continue
            if seat not in self.learners:
                self.take_turn()
                continue
            view = seat_view(self.state, seat)
            actions = sensible_actions(view, self.memory)
            if len(actions) > 1:
                hands = [by_kind(self.state.hands[other]) for other in watched_seats(view)]
                return situation(view, self.memory, actions), b"".join(hands)
            self.decide(actions[0])
        return None

    def decide(self, action: str) -> None:
        self.act(self.state.current, with_call(action))

    def won_by(self, seat: int) -> bool:
        state = self.state
        return state.winner in winning_seats(state.rules, seat, len(state.hands))


class Scoreboard:
    """Results since the last report, and the price of a move that keeps rounds short."""

    def __init__(self, recipe: Recipe) -> None:
        self.least_price, self.aim = recipe.move_price, recipe.actions_aim
        self.prices = dict.fromkeys(OPPONENTS, recipe.move_price)
        self.settled = dict(self.prices)
        self.lately = dict.fromkeys(OPPONENTS, 0.0)
        self.rounds = 0
        self.results: dict[str, list[tuple[bool, int]]] = defaultdict(list)

    def add(self, finished: Practice) -> None:
        self.rounds += 1
        against = finished.against
        if finished.variant != "ono" or len(finished.players) not in (2, 4):
            return
        self.results[against].append((finished.won_by(finished.learners[0]), finished.actions))
        if self.aim:
            self._reprice(against, finished.actions - self.aim)

    def _reprice(self, against: str, excess: float) -> None:
        """The price follows the excess summed over time, damped by the recent excess."""
        self.lately[against] += (excess - self.lately[against]) / _RECENT_ROUNDS
        self.settled[against] = max(self.settled[against] + _DRIFT * excess, self.least_price)
        price = self.settled[against] + _DAMPING * self.lately[against]
        self.prices[against] = max(price, self.least_price)

    def report(self) -> str:
        parts = [f"{self.rounds:,} rounds"]
        for against in OPPONENTS[:4]:
            if results := self.results.pop(against, None):
                wins, actions = (
                    sum(column) / len(results) for column in zip(*results, strict=True)
                )
                parts.append(f"{against} {wins:.1%} in {actions:.0f} at {self.prices[against]:.4f}")
        self.results.clear()
        return ", ".join(parts)
