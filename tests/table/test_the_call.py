from tests.support.rig import Rig

HANDS = {"ann": "R1 R2", "bob": "R3 Y4 Y5", "cy": "G1 G2 G3"}


def exposed(preset, hands=HANDS, card="R1"):
    rig = Rig.playing(hands, preset=preset)
    rig.act("ann", f"play {card}")
    return rig


def test_the_table_catches_three_seconds_after_the_play_and_not_before():
    rig = exposed("ono")
    rig.wait(2.9)
    assert rig.view("ann")["legal"] == ["ono"]
    rig.wait(0.2)
    assert rig.happened("catch") == [{"type": "catch", "seat": 0, "by": None}]
    assert rig.view("ann")["counts"][0] == 3


def test_a_late_call_in_time_stops_the_tables_catch():
    rig = exposed("ono")
    rig.wait(2.9)
    rig.do("ann", "act", action="ono")
    rig.wait(10)
    assert not rig.happened("catch")


def test_a_slow_line_cannot_lose_a_call_that_goes_with_the_play():
    rig = Rig.playing(HANDS, preset="classic")
    rig.wait(50)
    rig.act("ann", "play R1 ono")
    rig.wait(5)
    assert rig.act_refusal("bob", "catch 0") == "not_exposed"


def test_hammering_the_catch_button_gains_nothing_and_punishes_once():
    rig = exposed("classic")
    for _ in range(14):
        rig.wait(0.1)
        assert "catch 0" not in rig.view("bob")["legal"]
        assert rig.act_refusal("bob", "catch 0") == "too_soon"
    rig.wait(0.11)
    assert rig.view("cy")["legal"] == ["catch 0"]
    outcomes = [rig.act_refusal(who, "catch 0") for who in ("cy", "bob", "cy")]
    assert outcomes == [None, "not_exposed", "not_exposed"]
    assert rig.view("ann")["counts"][0] == 3


def test_an_exposed_seat_cannot_outrun_a_catch_by_playing_again_at_once():
    rig = exposed("classic", {"ann": "RS R2", "bob": "Y4 Y5"}, "RS")
    rig.wait(2.9)
    assert rig.view("ann")["legal"] == ["ono"]
    assert rig.act_refusal("ann", "play R2") == "call_first"
    rig.wait(0.2)
    assert rig.view("ann")["legal"] == ["play R2", "ono"]


def test_the_waits_end_with_the_exposure():
    rig = exposed("classic", {"ann": "RS R2", "bob": "Y4 Y5"}, "RS")
    rig.act("ann", "ono")
    assert rig.view("ann")["legal"] == ["play R2"]


def test_each_exposure_has_its_own_wait():
    rig = exposed("classic", {"ann": "R1 R2", "bob": "R3 Y4", "cy": "G1 G2"})
    rig.wait(1)
    rig.act("bob", "play R3")
    rig.wait(0.6)
    assert rig.view("cy")["legal"] == ["draw", "catch 0"]


def test_a_computer_leaves_people_a_second_to_catch_first():
    rig = exposed("classic", {"ann": "R1 R2", "bob": "Y4 Y5", "hard": "G1 G2"})
    rig.wait(2.49)
    assert not rig.happened("catch")
    rig.wait(0.5)
    assert rig.happened("catch") == [{"type": "catch", "seat": 0, "by": 2}]
