from games.bots.tells import KIND
from tests.bots.scenes import Scene

EAGER, BY_THE_TIPS, LOYAL = range(3)


def could_be(scene, seat, card, habit=EAGER):
    """How many of the seat's cards could be that card."""
    reading = scene.memory.hands[seat].readings[habit]
    return min(reading[KIND[card]], len(scene.state.hands[seat]))


def test_after_a_draw_only_the_new_card_could_fit():
    scene = Scene("G1 G2 G3 | B1 B2", "R5", "0 draw")
    assert [could_be(scene, 0, card) for card in ("R9", "B5", "W", "G1")] == [1, 1, 1, 4]


def test_after_a_pass_no_card_could_fit():
    scene = Scene("G1 G2 G3 | B1 B2", "R5", "0 draw", "0 pass")
    assert [could_be(scene, 0, card) for card in ("R9", "B5", "W", "G1")] == [0, 0, 0, 4]


def test_drawing_to_match_shows_that_only_the_last_card_fits():
    scene = Scene("G1 G2 | B1 B2", "R5", "0 draw", pile="Y1 Y2 R3 Y4", draw_to_match=True)
    assert (could_be(scene, 0, "R9"), could_be(scene, 0, "Y9")) == (1, 5)


def test_playing_the_drawn_card_leaves_none_that_fitted():
    scene = Scene("G1 G2 G3 | B1 B2", "Y5", "0 draw", "0 play Y1")
    assert could_be(scene, 0, "Y9") == 0


def test_taking_a_penalty_shows_that_the_old_cards_could_not_answer():
    scene = Scene("R+2 G2 G3 | B1 B2 B3", "R5", "0 play R+2", "1 draw")
    assert [could_be(scene, 1, card) for card in ("G+2", "W+4", "W")] == [2, 2, 5]


def test_a_low_card_rules_out_higher_ones_only_for_a_player_of_the_tips():
    scene = Scene("R3 G2 G3 | B1 B2", "R5", "0 play R3")
    assert [could_be(scene, 0, "R9", habit) for habit in range(3)] == [2, 0, 2]
    assert could_be(scene, 0, "R1", BY_THE_TIPS) == 2


def test_naming_a_colour_asks_for_it_and_leaves_the_old_one():
    scene = Scene("W G2 G3 | B1 B2", "R5", "0 play W G")
    assert scene.memory.hands[0].named == "G"
    assert could_be(scene, 0, "R1", LOYAL) == 0


def test_a_seat_that_held_a_card_back_is_found_out():
    moves = ("0 draw", "0 pass", "1 play R1", "0 play R9")
    assert Scene("R9 G2 G3 | R1 B2 B3", "R5", *moves).memory.hands[0].surprises == [1, 1, 1]


def test_what_is_known_of_a_hand_follows_it_through_a_swap():
    moves = ("0 draw", "0 pass", "1 play R7 0")
    scene = Scene("G1 G2 | R7 B2 B3 | B4 B5", "R5", *moves, seven_zero=True)
    assert [could_be(scene, seat, "R9") for seat in range(3)] == [2, 0, 2]


def test_what_is_known_of_a_hand_follows_it_round_the_table():
    moves = ("0 draw", "0 pass", "1 play RV", "0 draw", "0 pass", "2 play R0")
    scene = Scene("G1 G2 | RV B2 B3 | R0 B4 B5", "R5", *moves, seven_zero=True)
    assert "G1" in scene.state.hands[2]
    assert [could_be(scene, seat, "R9") for seat in range(3)] == [2, 2, 0]


def test_discards_are_counted_until_they_are_shuffled_back():
    moves = ("0 play R0", "1 play R1")
    before = Scene("R0 G2 G3 | R1 B2 B3", "R5", *moves, pile="")
    after = Scene("R0 G2 G3 | R1 B2 B3", "R5", *moves, "0 draw", pile="")
    assert [before.memory.out[KIND[card]] for card in ("R0", "R5", "R1")] == [0, 1, 1]
    assert [after.memory.out[KIND[card]] for card in ("R0", "R5", "R1")] == [1, 2, 1]
    assert could_be(after, 1, "R0") == 0
