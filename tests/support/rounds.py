"""Random variants and random play, from a seed."""

import msgspec

from games.engine.actions import TABLE, read_action, with_call
from games.engine.deal import deal
from games.engine.legal import legal_actions
from games.engine.play import apply
from games.engine.rules import MAX_SEATS, MIN_SEATS, Rules, why_not_seats


def random_variant(rng):
    """Any rules, read off the engine's own types, and a number of seats that suits them."""
    options = {}
    for field in msgspec.inspect.type_info(Rules).fields:
        match field.type:
            case msgspec.inspect.LiteralType(values=values):
                options[field.name] = rng.choice(values)
            case msgspec.inspect.IntType(ge=least, le=most):
                options[field.name] = rng.randint(least, most)
            case _:
                options[field.name] = rng.random() < 0.5
    rules = Rules(**options)
    sizes = [n for n in range(MIN_SEATS, MAX_SEATS + 1) if not why_not_seats(rules, n)]
    return rules, rng.choice(sizes)


def every_move(state):
    seats = [*range(len(state.hands)), TABLE]
    return [(seat, action) for seat in seats for action in legal_actions(state, seat)]


def random_round(rng, longest=400):
    """Yields each state of a round, with the move that is made from it, or None at the end."""
    rules, seats = random_variant(rng)
    state, _ = deal(rules, seats, rng.randbytes(32), rng.randrange(seats))
    eagerness = rng.choice([0.1, 0.9, 0.9])
    for _ in range(longest):
        moves = every_move(state)
        if not moves:
            break
        plays = [move for move in moves if move[1].startswith("play")]
        seat, text = rng.choice(plays if plays and rng.random() < eagerness else moves)
        action = read_action(with_call(text) if rng.random() < 0.5 else text)
        yield state, (seat, action)
        state, _ = apply(state, seat, action)
    yield state, None
