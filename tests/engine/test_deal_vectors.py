"""The deals that the browser's checker is tested on too, and the example in the docs."""

import json
import re
from itertools import islice

import msgspec
import pytest

from games.engine import shuffle
from games.engine.cards import DECK, NUMBERS
from games.engine.record import Record, open_round, verify
from games.engine.rules import read_rules
from tests.support.records import DEAL_VECTORS
from tests.support.servers import ROOT


def secrets_of(written):
    contributions = [value and bytes.fromhex(value) for value in written["contributions"]]
    return bytes.fromhex(written["seed"]), contributions


@pytest.mark.parametrize("vector", DEAL_VECTORS, ids=lambda vector: vector["name"])
def test_the_server_deals_each_vector(vector):
    seed, contributions = secrets_of(vector)
    state, _ = open_round(read_rules(vector["rules"]), seed, contributions, vector["starter"])

    assert shuffle.commitment_to(seed) == vector["commitment"]
    assert [list(hand) for hand in state.hands] == vector["dealt"]
    assert (state.discards[-1], state.current) == (vector["top"], vector["current"])
    assert state.shuffles == vector["shuffles"]


def test_one_vector_has_a_pile_with_no_card_that_may_stay():
    vector = DEAL_VECTORS[-1]
    deck = shuffle.shuffled(DECK, shuffle.round_key(*secrets_of(vector)), 1)
    assert NUMBERS.isdisjoint(deck[sum(map(len, vector["dealt"])) :])


def test_the_worked_example_verifies_and_each_step_is_as_the_docs_say():
    page = (ROOT / "docs/fair-deals.md").read_text(encoding="utf-8")
    example = json.loads(re.search(r"```json\n(.*?)```", page, re.DOTALL)[1])
    verify(msgspec.convert(example, Record))

    key = shuffle.round_key(*secrets_of(example))
    words = list(islice(shuffle._words(key, 1), 3))
    deck = shuffle.shuffled(DECK, key, 1)
    steps = [
        [key.hex()],
        [next(shuffle._words(key, 0))],
        [shuffle.draw_lot(key, 2)],
        words,
        [word % (len(DECK) - swaps) for swaps, word in enumerate(words)],
        deck[:8],
        shuffle.shuffled(deck[6:], key, 2)[:4],
    ]
    written = re.findall(r"\| `([^`]+)` \|$", page.partition("| step |")[2], re.MULTILINE)
    assert written == [" ".join(map(str, step)) for step in steps]
