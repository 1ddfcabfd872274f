from random import Random

from games.bots.arena import PLAYERS
from games.bots.memory import Memory
from games.bots.review import review
from games.engine.actions import read_action, read_move, write_move
from games.engine.play import apply
from games.engine.record import FORMAT, Record, Result, open_round
from games.engine.rules import PRESETS
from games.engine.shuffle import commitment_to
from games.engine.views import seat_view


def recorded(names, number, preset="ono"):
    """A saved round, and what hard would have done in place of each of its actions."""
    rng, rules, nobody = Random(number), PRESETS[preset], [None] * len(names)
    seed, memory = rng.randbytes(32), Memory(rules, len(names))
    state, events = open_round(rules, seed, nobody, 0)
    dealt, actions, hints = list(map(list, state.hands)), [], []
    while state.winner is None:
        for event in events:
            memory.observe(event)
        seat, view = state.current, seat_view(state, state.current)
        action = read_action(PLAYERS[names[seat]].choose(view, memory, rng))
        hints.append(read_action(PLAYERS["hard"].choose(view, memory, rng)).listed)
        actions.append(write_move(seat, action))
        state, events = apply(state, seat, action)
    secret = commitment_to(seed), seed.hex(), nobody
    return Record(FORMAT, rules, names, *secret, 0, dealt, actions, Result.of(state)), hints


def remarks_per_round(names):
    records = (recorded(names, number)[0] for number in range(25))
    return sum(remark is not None for record in records for remark in review(record, 0)) / 25


def test_a_remark_names_the_seats_move_and_what_hard_would_have_done():
    remarked = 0
    for number in range(10):
        record, hints = recorded(["tips", "random", "tips"], number, "party")
        remarks = list(review(record, 1))
        assert len(remarks) == len(record.actions)
        for remark in filter(None, remarks):
            seat, action = read_move(record.actions[remark.action])
            assert (seat, action.listed) == (1, remark.played)
            assert remark.better == hints[remark.action] != remark.played
            remarked += 1
    assert remarked


def test_hard_finds_no_fault_with_itself():
    assert remarks_per_round(["hard", "tips"]) == 0


def test_sensible_play_draws_few_remarks_and_careless_play_more():
    for others in (["tips"], ["tips"] * 3):
        sensible = remarks_per_round(["medium", *others])
        assert 0 < sensible < 3
        assert sensible < remarks_per_round(["random", *others])
