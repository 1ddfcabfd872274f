"""A round among computer players on the real engine, with no table and no clock."""

from collections.abc import Sequence
from random import Random

from games.bots.memory import Memory
from games.bots.player import Player
from games.engine.actions import CATCH, TABLE, read_action, write
from games.engine.deal import deal
from games.engine.legal import legal_actions
from games.engine.play import apply
from games.engine.rules import Rules
from games.engine.shuffle import SEED_BYTES
from games.engine.views import seat_view


class Round:
    def __init__(self, rules: Rules, players: Sequence[Player], rng: Random) -> None:
        """Seat 0 starts."""
        self.players = players
        self.rng = rng
        self.actions = 0
        self.memory = Memory(rules, len(players))
        self.state, events = deal(rules, len(players), rng.randbytes(SEED_BYTES), 0)
        for event in events:
            self.memory.observe(event)

    def play_out(self) -> int:
        """Returns the winning seat."""
        while self.state.winner is None:
            if not self.offer_chances():
                self.take_turn()
        return self.state.winner

    def offer_chances(self) -> bool:
        """Lets seats act out of turn, the quickest drawn by lot. Says whether anything happened."""
        state = self.state
        if not (state.exposed or state.rules.jump_in):
            return False
        waiting = [
            seat
            for seat in range(len(self.players))
            if (seat != state.current or state.exposed) and legal_actions(state, seat)
        ]
        self.rng.shuffle(waiting)
        for seat in waiting:
            if action := self.players[seat].seize_chance(seat_view(state, seat), self.rng):
                self.act(seat, action)
                return True
        if state.exposed and state.rules.ono_call == "auto":
            self.act(TABLE, write(CATCH, state.exposed[0]))
            return True
        return False

    def take_turn(self) -> None:
        seat = self.state.current
        action = self.players[seat].choose(seat_view(self.state, seat), self.memory, self.rng)
        assert action is not None
        self.act(seat, action)

    def act(self, seat: int, action: str) -> None:
        self.state, events = apply(self.state, seat, read_action(action))
        self.actions += 1
        for event in events:
            self.memory.observe(event)
