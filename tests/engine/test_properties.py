"""What holds in every variant, over seeded random rounds."""

import copy
from collections import Counter
from itertools import chain
from random import Random

import pytest
from msgspec.structs import replace

from games.engine.actions import TABLE, read_action
from games.engine.cards import BLACK, CARDS, COLOURS, DECK
from games.engine.errors import Refused
from games.engine.events import Challenged, Drew, Won
from games.engine.legal import legal_actions
from games.engine.play import apply
from games.engine.state import Suspect
from games.engine.views import seat_view
from tests.support.rounds import every_move, random_round


def states(seed, rounds):
    rng = Random(seed)
    return chain.from_iterable(random_round(rng) for _ in range(rounds))


def candidates(state, rng):
    """Each kind of action, right or wrong, with the cards that matter here and a few that do not."""
    seats = range(len(state.hands) + 1)
    yield from ("draw", "pass", "challenge", "ono", *(f"catch {seat}" for seat in seats))
    for card in sorted({*state.hands[state.current], state.discards[-1], *rng.sample(CARDS, 2)}):
        yield f"play {card}"
        yield f"play {card} {rng.choice(COLOURS)} {rng.choice(seats)}"
        yield from (f"play {card} {colour}" for colour in (COLOURS if card in BLACK else "R"))
        yield from (f"play {card} {seat}" for seat in (seats if "7" in card else [0]))


def reshuffle_the_unseen(state, seat, rng, keep_hand=None):
    kept = {seat, keep_hand}
    unseen = [*state.pile, *chain(*(h for s, h in enumerate(state.hands) if s not in kept))]
    rng.shuffle(unseen)
    hands = tuple(
        hand if other in kept else tuple(sorted(unseen.pop() for _ in hand))
        for other, hand in enumerate(state.hands)
    )
    suspect = state.suspect and Suspect(state.suspect.seat, rng.random() < 0.5)
    drawn = state.drawn
    if drawn and state.current not in kept:
        drawn = rng.choice(hands[state.current])
    changes = {"pile": tuple(unseen), "key": rng.randbytes(32), "suspect": suspect, "drawn": drawn}
    return replace(state, hands=hands, **changes)


def test_all_108_cards_are_always_there():
    deck = Counter(DECK)
    assert deck.total() == 108
    for state, _ in states(1, 150):
        assert Counter(chain(state.pile, state.discards, *state.hands)) == deck


def test_someone_can_act_until_the_round_ends_and_nobody_after():
    ended = 0
    for state, _ in states(2, 300):
        assert bool(every_move(state)) == (state.winner is None)
        ended += state.winner is not None
    assert ended > 100


def test_exactly_the_listed_actions_are_accepted_and_none_changes_the_state_it_was_given():
    rng = Random(3)
    for state, _ in states(3, 120):
        if rng.random() > 0.04 and not state.exposed and not state.suspect:
            continue
        before = copy.deepcopy(state)
        for seat in {state.current, rng.randrange(len(state.hands)), *state.exposed, TABLE}:
            listed = legal_actions(state, seat)
            assert len(listed) == len(set(listed))
            for text in {*candidates(state, rng), *listed}:
                if text in listed:
                    apply(state, seat, read_action(text))
                else:
                    with pytest.raises(Refused):
                        apply(state, seat, read_action(text))
        assert state == before


def test_shuffling_what_a_seat_cannot_see_leaves_its_view_and_refusals_the_same():
    def refusal(state, seat, text):
        try:
            apply(state, seat, read_action(text))
        except Refused as refused:
            return refused.code

    rng = Random(4)
    for state, _ in states(4, 40):
        seat = rng.randrange(len(state.hands))
        other = reshuffle_the_unseen(state, seat, rng)
        assert seat_view(other, seat) == seat_view(state, seat)
        text = rng.choice(list(candidates(state, rng)))
        assert refusal(other, seat, text) == refusal(state, seat, text)


def test_shuffling_what_a_seat_cannot_see_leaves_the_events_the_same():
    rng, compared = Random(5), 0
    for state, move in states(5, 60):
        if move is None:
            continue
        other = reshuffle_the_unseen(state, rng.randrange(len(state.hands)), rng, move[0])
        events = apply(state, *move)[1]
        # By the rules, these three tell everyone something about hidden cards.
        to_match = state.rules.draw_to_match and any(isinstance(e, Drew) for e in events)
        if not (to_match or any(isinstance(event, Challenged | Won) for event in events)):
            assert apply(other, *move)[1] == events
            compared += 1
    assert compared > 3000
