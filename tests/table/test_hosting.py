import pytest

from tests.support.rig import Rig


@pytest.mark.parametrize(
    "command",
    [
        {"type_": "start"},
        {"type_": "add_bot", "level": "easy"},
        {"type_": "remove", "player": "x"},
        {"type_": "hand_over", "player": "x"},
        {"type_": "swap_seats", "player": "x", "other": "y"},
        {"type_": "configure", "locked": True},
        {"type_": "pause", "paused": True},
    ],
)
def test_only_the_host_may(command):
    assert Rig.waiting("ann", "bob").refusal("bob", **command) == "not_host"


def test_the_host_hands_over():
    rig = Rig.waiting("ann", "bob")
    rig.do("ann", "hand_over", player=rig.id_of("bob"))
    assert [seat["host"] for seat in rig.roster["seats"]] == [False, True]


def test_removing_an_opponent_in_mid_round_earns_the_host_nothing():
    rig = Rig.playing({"ann": "R1", "bob": "W W"})
    rig.do("ann", "remove", player=rig.id_of("bob"))
    rig.act("ann", "play R1")
    assert rig.view("ann")["scores"] == [0, 0]
    assert [seat["wins"] for seat in rig.roster["seats"]] == [0, 0]
    assert not rig.roster["sheet"]["counted"]
    assert rig.refusal("bob", "sit", name="Bob") == "removed"


def test_computers_come_and_go_only_between_rounds():
    rig = Rig.playing({"ann": "R1", "easy": "Y4"})
    computer = rig.table.seats[1].id
    assert rig.refusal("ann", "remove", player=computer) == "round_in_play"
    assert rig.refusal("ann", "add_bot", level="hard") == "round_in_play"
    rig.act("ann", "play R1")
    rig.do("ann", "remove", player=computer)
    rig.do("ann", "add_bot", level="hard")
    assert rig.names == ["ann", "hard"]
    assert rig.roster["sheet"]["rows"][1]["level"] == "easy"


def test_a_round_cannot_start_alone_or_with_uneven_teams():
    assert Rig.waiting("ann").refusal("ann", "start") == "seat_count"
    assert Rig.waiting("ann", "bob", "cy", teams=True).refusal("ann", "start") == "uneven_teams"


def test_the_host_chooses_teams_by_swapping_seats():
    rig = Rig.waiting("ann", "bob", "cy", "di", teams=True)
    rig.do("ann", "swap_seats", player=rig.id_of("bob"), other=rig.id_of("cy"))
    sides = {seat["name"]: seat["side"] for seat in rig.roster["seats"]}
    assert sides == {"ann": 0, "bob": 0, "cy": 1, "di": 1}


def test_a_refused_setting_leaves_the_others_unset():
    rig = Rig.waiting("ann", "bob", "cy")
    assert rig.refusal("ann", "configure", rules={"preset": "party"}, seats=2) == "seats_taken"
    assert rig.roster["preset"] == "ono"


def test_sips_needs_adults_a_private_table_and_a_site_that_offers_it():
    sips = {"rules": {"sips": True}, "adults": True}
    rig = Rig.waiting("ann")
    assert rig.refusal("ann", "configure", rules={"sips": True}) == "adults_only"
    rig.context.sips_allowed = False
    assert rig.refusal("ann", "configure", **sips) == "no_sips"
    rig.context.sips_allowed = True
    assert rig.refusal("ann", "configure", **sips) is None
    practice = Rig.playing({"ann": "R1", "easy": "Y4"}, kind="practice")
    assert practice.refusal("ann", "configure", **sips) == "no_sips"
