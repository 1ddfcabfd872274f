"""A position as a computer player meets it."""

from random import Random

from games.bots.arena import PLAYERS
from games.bots.memory import Memory
from games.engine.actions import read_action, read_move
from games.engine.play import apply
from games.engine.position import Position
from games.engine.views import seat_view

PILE = "Y1 Y2 Y3 Y4 Y6 Y8 Y9 Y1 Y2 Y3 Y4 Y6"


class Scene:
    """`Scene("R1 G2 | B3 B4", "R5", "0 play R1")`: the hands, the top card, and moves made so far."""

    def __init__(self, hands, top, *moves, pile=PILE, **rules):
        held = [hand.split() for hand in hands.split("|")]
        self.state, events = Position(held, [top, *pile.split()], rules).opening()
        self.memory = Memory(self.state.rules, len(held))
        for move in moves:
            self.state, more = apply(self.state, *read_move(move))
            events += more
        for event in events:
            self.memory.observe(event)

    def choices(self, name, seat=None, times=60):
        """Everything that the player does over many tries."""
        view = seat_view(self.state, self.state.current if seat is None else seat)
        rng = Random(1)
        return [PLAYERS[name].choose(view, self.memory, rng) for _ in range(times)]

    def choice(self, name, seat=None):
        """The one thing that the player does whenever it acts, without the call."""
        actions = {read_action(action).listed for action in self.choices(name, seat) if action}
        assert len(actions) <= 1, actions
        return actions.pop() if actions else None
