from itertools import pairwise, permutations
from random import Random

import numpy as np

from games.bots.hard.features import describe
from games.bots.hard.runs import GAPS, START_OF_TOP, SYMBOLS
from games.bots.hard.situation import PATIENCE, sensible_actions, situation
from games.bots.hard.tables import top_number
from games.engine.cards import COLOURS
from games.engine.legal import fitting
from games.engine.views import seat_view
from tests.bots.scenes import Scene

LONG = "B1 B2 B3 B4"


def seen(scene):
    view = seat_view(scene.state, scene.state.current)
    return situation(view, scene.memory, sensible_actions(view, scene.memory))


def test_the_gaps_in_a_run_are_the_fewest_over_every_order():
    rng = Random(1)
    for _ in range(100):
        top, cards = rng.choice([*SYMBOLS, "R5", "B0"]), rng.sample(SYMBOLS, rng.randint(0, 5))
        end = rng.randrange(len(COLOURS))
        fewest = min(
            sum(card not in fitting(last, last[0]) for last, card in pairwise(run))
            + (run[-1][0] != COLOURS[end])
            for run in ((top, *order) for order in permutations(cards))
        )
        held = sum(1 << SYMBOLS.index(card) for card in cards)
        assert GAPS[held, START_OF_TOP[top_number(top, top[0])], end] == fewest


def test_decisions_look_the_same_alone_as_in_a_training_batch():
    situations = [
        seen(Scene(f"R1 W GS | {LONG}", "R5")),
        seen(Scene(f"W+4 {LONG} | G+2 G7", "R5", "0 play W+4 B", preset="party")),
        seen(Scene(f"R7 R0 G1 | {LONG}", "R5", "0 draw", seven_zero=True)),
    ]
    alone = np.concatenate([describe([each]).features for each in situations])
    np.testing.assert_allclose(describe(situations).features, alone, atol=1e-5)


def test_hard_starts_the_run_that_empties_its_hand():
    assert Scene("RS R+2 G+2 G4 | B1 B2", "R5").choice("hard") == "play RS"


def test_hard_names_the_colour_that_a_rival_could_not_follow():
    for lacked, other in ("RG", "GR"):
        moves = (f"0 play {lacked}9", "1 draw", "1 pass")
        hands = f"{lacked}9 W {lacked}3 {other}3 | B7"
        scene = Scene(hands, f"{lacked}5", *moves, must_play=True)
        assert scene.choice("hard") in (f"play W {lacked}", f"play {lacked}3")


def test_hard_stops_drawing_by_choice_once_a_round_is_long():
    scene = Scene(f"W+4 G1 Y2 B3 G4 | {LONG} G5 G6 G7", "R5")
    assert scene.choice("hard") == "draw"
    scene.memory.moves = PATIENCE + 1
    assert scene.choice("hard").startswith("play W+4")
