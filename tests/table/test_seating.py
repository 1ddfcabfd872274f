import pytest

from tests.support.rig import Rig

TOKEN = "k" * 32


def test_a_seat_cannot_be_taken_twice_or_at_a_full_or_locked_table():
    rig = Rig.waiting("ann", size=2)
    assert rig.refusal("ann", "sit", name="Again") == "already_seated"
    rig.do("ann", "configure", locked=True)
    assert rig.refusal("bob", "sit", name="Bob") == "locked"
    rig.do("ann", "configure", locked=False)
    rig.do("ann", "add_bot", level="easy")
    assert rig.refusal("bob", "sit", name="Bob") == "table_full"
    assert not rig.state("bob")["you"]["can_sit"]


def test_starting_drops_empty_seats_and_renumbers_the_rest():
    rig = Rig.waiting("ann", "bob", "cy")
    rig.do("bob", "leave")
    assert rig.names == ["ann", None, "cy"]
    rig.do("ann", "start")
    assert (rig.view("cy")["seat"], rig.view("cy")["counts"]) == (1, [7, 7])


def test_a_computer_finishes_the_hand_of_someone_who_leaves():
    rig = Rig.playing({"ann": "R1", "bob": "Y4 Y5"})
    rig.do("ann", "leave")
    rig.wait(2)
    assert (rig.names, rig.view("bob")["winner"]) == (["medium", "bob"], 0)
    assert "hand" not in rig.view("ann")


def test_a_late_arrival_watches_and_then_takes_a_free_seat_before_a_computers():
    rig = Rig.playing({"ann": "R1", "easy": "Y4"})
    rig.do("ann", "configure", seats=3)
    for late in ("bob", "cy"):
        rig.arrive(late)
        assert (rig.view(late)["seat"], rig.view(late)["legal"]) == (None, [])
        assert "hand" not in rig.view(late)
    assert rig.refusal("di", "sit", name="Di") == "table_full"
    rig.act("ann", "play R1")
    rig.do("ann", "start")
    assert rig.names == ["ann", "cy", "bob"]


def test_a_late_arrival_does_not_make_teams_uneven():
    rig = Rig.playing({"ann": "R1", "easy": "Y4", "bob": "Y5", "cy": "Y6"}, teams=True)
    rig.do("ann", "configure", seats=6)
    rig.arrive("di")
    rig.act("ann", "play R1")
    rig.do("ann", "start")
    assert rig.names == ["ann", "di", "bob", "cy"]


def test_a_private_link_moves_a_seat_and_its_hosting_once():
    rig = Rig.playing({"ann": "R1 R2", "bob": "Y4"})
    rig.do("ann", "offer_seat", token=TOKEN)
    assert rig.refusal("phone", "claim_seat", token="x" * 32) == "link_expired"
    rig.do("phone", "claim_seat", token=TOKEN)
    assert (rig.view("phone")["hand"], rig.table.host) == (["R1", "R2"], "phone")
    assert rig.view("ann")["seat"] is None
    assert rig.refusal("thief", "claim_seat", token=TOKEN) == "link_expired"


def test_a_private_link_expires():
    rig = Rig.waiting("ann")
    rig.do("ann", "offer_seat", token=TOKEN)
    rig.wait(121)
    assert rig.refusal("phone", "claim_seat", token=TOKEN) == "link_expired"


def test_reactions_come_at_most_once_a_second():
    rig = Rig.waiting("ann")
    rig.do("ann", "react", reaction="clap")
    assert rig.refusal("ann", "react", reaction="clap") == "too_many_reactions"
    rig.wait(1)
    rig.do("ann", "react", reaction="wow")
    assert [event["reaction"] for event in rig.events] == ["clap", "wow"]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  Sam \t Lee\n", "Sam Lee"),
        ("\u202eمريم\u200f", "مريم"),
        ("<b>Sam</b>", "<b>Sam</b>"),
        ("مُ" * 24, "مُ" * 24),
        ("👨‍👩‍👧" * 10, "👨‍👩‍👧" * 10),
    ],
)
def test_a_name_is_tidied_and_counted_as_a_reader_would(typed, shown):
    rig = Rig.waiting("ann")
    rig.do("ann", "rename", name=typed)
    assert rig.roster["seats"][0]["name"] == shown


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        (" \u200b\u3164", "name_empty"),
        ("a" * 25, "name_too_long"),
        ("👨‍👩‍👧" * 12, "name_too_long"),
    ],
)
def test_an_empty_or_long_name_is_refused(typed, code):
    assert Rig.waiting("ann").refusal("bob", "sit", name=typed) == code
