from collections import Counter

import pytest

from tests.bots.scenes import Scene

LONG = "B1 B2 B3 B4"


@pytest.mark.parametrize(
    ("hands", "top", "expected"),
    [
        (f"R1 R9 G5 W | {LONG}", "R5", "play R9"),
        (f"R9 RV RS R+2 | {LONG}", "R5", "play R+2"),
        (f"R5 G5 G1 G2 | {LONG}", "Y5", "play G5"),
        (f"G1 B1 W W+4 | {LONG}", "R5", "play W G"),
        (f"B1 B2 G1 W+4 | {LONG}", "R5", "play W+4 B"),
        (f"G1 B1 | {LONG}", "R5", "draw"),
        ("RV RS W+4 G1 | B1 B2", "R5", "play RS"),
        ("RV W W+4 G1 G2 | B1 B2", "R5", "play W+4 G"),
        (f"R+2 W W+4 G1 G2 | {LONG} | B1", "R5", "play W G"),
    ],
)
def test_tips_plays_the_first_card_on_its_list(hands, top, expected):
    assert Scene(hands, top).choice("tips") == expected


def test_tips_answers_a_penalty_with_its_coloured_card_whoever_is_about_to_win():
    scene = Scene(f"R+2 {LONG} | G+2 W+4 Y1 | {LONG} | B1", "R5", "0 play R+2")
    assert scene.choice("tips") == "play G+2"


@pytest.mark.parametrize("name", ["random", "tips"])
def test_a_reference_opponent_plays_the_card_it_drew(name):
    assert Scene(f"G1 G2 | {LONG}", "Y5", "0 draw").choice(name) == "play Y1"


def test_random_counts_twins_twice_and_a_black_card_once():
    counts = Counter(Scene(f"R1 R1 R2 W G3 | {LONG}", "R5").choices("random", times=4000))
    expected = {"play R1 ono": 2000, "play R2 ono": 1000}
    expected |= {f"play W {colour} ono": 250 for colour in "RYGB"}
    assert counts == pytest.approx(expected, rel=0.15)
