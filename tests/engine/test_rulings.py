"""Positions that `rule-cases.jsonl` does not hold."""

import pytest
from msgspec.structs import replace

from games.engine.actions import read_move
from games.engine.play import apply
from games.engine.position import Position, play_position
from games.engine.rules import MAX_TURNS
from tests.support.tables import PILE


def position(hands, draw, moves="", **rules):
    return {
        "rules": rules,
        "hands": [hand.split() for hand in hands],
        "draw": draw.split() + ([] if draw.endswith(" ") else PILE),
        "actions": [move for move in moves.split(", ") if move],
    }


def play(*arguments, **rules):
    return play_position(position(*arguments, **rules))


def sips_after(hands, draw, moves, **rules):
    state, _ = Position(**position(hands, draw, **rules)).opening()
    state = replace(state, rules=replace(state.rules, sips=True), sips=(0,) * len(hands))
    for move in moves.split(", "):
        state, _ = apply(state, *read_move(move))
    return state.sips


def test_draw_to_match_goes_past_a_plus_four_that_strict_forbids():
    outcome = play(
        ["R1 G2", "Y3"], "R5 W+4 B1 R9", "0 draw", draw_to_match=True, plus_four="strict"
    )
    assert outcome["hands"][0] == ["B1", "G2", "R1", "R9", "W+4"]


def test_cards_from_a_catch_do_not_change_guilt():
    moves = "0 play W+4 G, 2 catch 0, 1 challenge"
    outcome = play(["W+4 B1", "Y3 Y4", "Y5 Y6"], "R5 R1 R2", moves, preset="party")
    assert (outcome["counts"], outcome["current"]) == ([3, 8, 2], 2)


def test_nobody_is_guilty_on_an_opening_colour_card():
    outcome = play(["W+4 W B1", "Y3 Y4"], "W", "0 play W+4 G, 1 challenge", preset="party")
    assert outcome["counts"] == [2, 8]


def test_an_exposed_seat_may_catch_another_and_stay_exposed():
    moves = "0 play R1, 1 play R2, 0 catch 1"
    outcome = play(["R1 G2", "R2 Y4", "Y5 Y6"], "R5", moves, preset="classic")
    assert outcome["exposed"] == (0,)


def test_a_swap_ends_the_exposure_of_the_seat_that_it_names():
    moves = "0 play R1, 1 play R7 0"
    outcome = play(["R1 G2", "R7 Y4", "Y5 Y6"], "R5", moves, preset="party")
    assert (outcome["hands"][:2], outcome["exposed"]) == ([["Y4"], ["G2"]], ())


def test_a_jump_on_a_plus_two_that_was_drawn_starts_a_new_total():
    moves = "0 play R+2, 1 draw, 0 play R+2"
    outcome = play(["R+2 R+2 G1 G2", "Y3", "Y5"], "R5", moves, preset="party")
    assert (outcome["pending"], outcome["current"]) == (2, 1)


def test_a_last_reverse_leaves_the_direction():
    assert play(["RV", "Y3", "Y4"], "R5", "0 play RV")["direction"] == 1


def test_a_pile_with_no_card_that_may_stay_is_dealt_again():
    outcome = play(["R1 GS", "W YV"], "W+4 BS ")
    assert (outcome["top"], outcome["counts"]) == ("R1", [2, 2])


def test_a_round_that_reaches_the_most_turns_ends_as_blocked():
    state, _ = Position(**position(["R1 G9 G8", "Y3"], "R5")).opening()
    state, events = apply(replace(state, turns=MAX_TURNS - 1), *read_move("0 play R1"))
    assert (state.winner, state.points, events[-1].blocked) == (1, 17, True)


def test_each_card_drawn_is_a_sip_and_a_caught_call_is_three():
    moves = "0 play R+2, 1 catch 0, 2 draw"
    assert sips_after(["R+2 G1", "Y3", "Y4"], "R5", moves, preset="classic") == (3, 2, 1)


def test_a_forgiven_card_is_no_sip():
    assert sips_after(["R+2 G1 G2", "Y3"], "R5 ", "0 play R+2, 1 draw") == (0, 1)


def test_letter_case_spacing_and_arabic_digits_do_not_matter():
    typed = play(["r٧ w g1", "Y3 Y4"], "r5", " ٠  PLAY r٧ , 1 Draw, 1 pass, 0 play w g ONO")
    assert typed == play(["R7 W G1", "Y3 Y4"], "R5", "0 play R7, 1 draw, 1 pass, 0 play W G ono")
    assert typed["colour"] == "G"


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ([], "object"),
        ({"hands": [["R1"], ["R2"]]}, "draw"),
        (position(["R1"], "R5"), "2 to 10"),
        (position(["R1"] * 11, "R5"), "2 to 10"),
        (position(["R1", ""], "R5"), "at least one card"),
        (position(["R1", "X9"], "R5"), "'X9' is not a card"),
        (position(["W", "RS"], "W+4 "), "turned up"),
        (position(["R1", "R2"], " "), "turned up"),
        (position(["R1 " * 2000, "R2"], "R5"), "at most 1080"),
        (position(["R1", "R2", "R3"], "R5", teams=True), "even"),
        (position(["R1", "R2"], "R5", preset="wild"), "preset"),
        (position(["R1", "R2"], "R5", stacking="yes"), "stacking"),
        (position(["R1", "R2"], "R5", stackng="off"), "stackng"),
        (position(["R1", "R2"], "R5", "0 dance"), "'dance' is not an action"),
        (position(["R1", "R2"], "R5", "draw"), "seat's number"),
    ],
)
def test_a_position_that_is_not_valid_names_the_cause(written, cause):
    assert cause in play_position(written)["error"]
