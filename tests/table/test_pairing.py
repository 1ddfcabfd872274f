import pytest

from games.engine.errors import Refused
from games.table import changes, computers
from tests.support.rig import Rig


def quick(*people, size=2):
    return Rig.waiting(*people, size=size, kind="quick")


def contribute(rig, visitor):
    rig.do(visitor, "contribute", commitment=rig.table.next_commitment, value="ab" * 16)


def test_a_full_table_deals_as_soon_as_everyone_has_contributed():
    rig = quick("ann", "bob")
    for visitor in ("ann", "bob"):
        assert rig.table.phase == "waiting"
        contribute(rig, visitor)
        rig.wait(0)
    assert (rig.view("ann")["timer"], rig.table.host) == (30_000, None)


def test_a_full_table_waits_two_seconds_for_a_client_that_adds_no_randomness():
    rig = quick("ann", "bob")
    rig.wait(1.9)
    assert rig.table.phase == "waiting"
    rig.wait(0.2)
    assert rig.table.phase == "playing"


def test_computers_fill_the_empty_seats_after_eight_seconds():
    rig = quick("ann", size=4)
    contribute(rig, "ann")
    rig.wait(7.9)
    assert rig.names == ["ann"]
    rig.wait(0.2)
    assert (rig.names, rig.table.phase) == (["ann", *["medium"] * 3], "playing")


@pytest.mark.parametrize("how", ["cancels", "closes the page"])
def test_nobody_is_matched_after_leaving(how):
    rig = quick("ann")
    rig.do("ann", "leave") if how == "cancels" else rig.disconnect("ann")
    rig.wait(5)
    rig.arrive("bob")
    assert rig.names == ["bob"]
    assert rig.roster["fills_in"] == 8000


def test_a_place_whose_page_never_opens_lapses():
    rig = quick()
    rig.change(lambda table, context: changes.join("ann", "Ann", None, table, context))
    rig.wait(8)
    rig.arrive("bob")
    assert rig.names == ["bob"]


def test_someone_who_goes_just_before_the_deal_is_not_dealt_in():
    rig = quick("ann", "bob")
    rig.disconnect("ann")
    rig.wait(11)
    assert rig.names == ["medium", "bob"]


def test_joining_twice_gives_one_seat():
    assert quick("ann", "ann").names == ["ann"]


def test_computers_that_came_for_someone_who_left_make_way_for_people():
    rig = quick("ann", size=4)
    rig.wait(8)
    rig.disconnect("ann")
    rig.arrive("bob")
    assert (rig.names, rig.roster["fills_in"]) == (["bob"], 8000)


def test_a_rematch_does_not_deal_in_someone_who_tapped_and_went():
    rig = Rig.playing({"ann": "R1", "bob": "Y4"}, kind="quick")
    rig.act("ann", "play R1")
    rig.do("ann", "start")
    rig.disconnect("ann")
    rig.do("bob", "start")
    rig.wait(32)
    assert (rig.names, rig.roster["round"]) == (["medium", "bob"], 2)


def test_a_rematch_needs_each_persons_tap():
    rig = Rig.playing({"ann": "R1", "bob": "Y4", "medium": "Y5"}, kind="quick")
    rig.act("ann", "play R1")
    rig.do("ann", "start")
    rig.wait(600)
    assert rig.table.phase == "over"
    rig.do("bob", "start")
    rig.wait(2)
    assert rig.roster["round"] == 2


def test_a_rematch_does_not_wait_for_ever_on_someone_who_has_gone():
    rig = Rig.playing({"ann": "R1", "bob": "Y4"}, kind="quick")
    rig.act("ann", "play R1")
    rig.do("ann", "start")
    rig.disconnect("bob")
    rig.wait(32)
    assert (rig.names, rig.roster["round"]) == (["ann", "medium"], 2)


def test_practice_has_hints_and_no_timer():
    rig = Rig.playing({"ann": "R1", "hard": "Y4 Y5"}, kind="practice")
    rig.wait(3600)
    assert not rig.events
    assert computers.hint(rig.table, "ann", rig.context) == "play R1"


def test_other_tables_have_no_hints():
    rig = Rig.playing({"ann": "R1", "hard": "Y4 Y5"})
    with pytest.raises(Refused, match="only for practice"):
        computers.hint(rig.table, "ann", rig.context)
