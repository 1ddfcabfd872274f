from games.table import changes
from games.table.deadlines import next_deadline
from tests.support.rig import Rig

HANDS = {"ann": "R1 R2 G9", "bob": "R3 Y4 Y5"}
DAY = 86_400


def test_a_computer_covers_after_thirty_seconds_away_until_the_owner_reconnects():
    rig = Rig.playing(HANDS)
    rig.disconnect("ann")
    rig.wait(29)
    assert not rig.roster["seats"][0]["present"]
    assert not rig.happened("cover")
    rig.wait(4)
    assert rig.view("bob")["current"] == 1
    rig.connect("ann")
    assert rig.roster["seats"][0]["present"]
    assert not rig.roster["seats"][0]["covered"]
    assert rig.view("ann")["seat"] == 0


def test_a_table_that_nobody_attends_costs_nothing_and_resumes_with_full_time():
    rig = Rig.playing(HANDS)
    rig.wait(50)
    rig.disconnect("ann", "bob")
    assert next_deadline(rig.table, rig.context.delays) is None
    rig.wait(13 * DAY)
    rig.connect("bob")
    assert rig.view("bob")["timer"] == 60_000
    rig.wait(29)
    assert not rig.events
    assert rig.table.host == "ann"


def test_a_table_pauses_when_everyone_connected_is_covered():
    rig = Rig.playing({"ann": "R1 R2 G9", "medium": "Y1 Y2 Y3 Y4 Y6 Y7 Y8"})
    rig.wait(DAY)
    assert len(rig.happened("timeout")) == 2
    assert next_deadline(rig.table, rig.context.delays) is None


def test_a_watcher_does_not_keep_the_clocks_running():
    rig = Rig.playing(HANDS)
    rig.connect("watcher")
    rig.disconnect("ann", "bob")
    assert next_deadline(rig.table, rig.context.delays) is None


def test_computers_play_on_for_a_late_arrival_only_once_no_person_has_a_seat():
    rig = Rig.playing({"ann": "R1 R2 G9", "easy": "R3 Y4 Y5"})
    rig.arrive("late")
    rig.disconnect("ann")
    rig.wait(100)
    assert not rig.events
    rig.do("ann", "leave")
    rig.wait(2)
    assert rig.events


def test_nobody_is_penalised_for_the_time_that_a_process_was_dead():
    rig = Rig.playing(HANDS)
    rig.context.now += 600
    rig.context.worker, rig.context.connected = "restarted", {"bob"}
    rig.change(lambda table, context: changes.attend(table, context, lost_workers=["here"]))
    rig.wait(29)
    assert not rig.events
    assert [seat["present"] for seat in rig.roster["seats"]] == [False, True]


def test_a_socket_closing_on_one_process_does_not_mark_absent_a_player_who_is_on_another():
    rig = Rig.playing(HANDS)
    rig.context.worker, rig.context.connected = "other", None
    rig.connect("ann")
    rig.context.worker, rig.context.connected = "here", {"ann", "bob"}
    rig.disconnect("ann")
    assert rig.roster["seats"][0]["present"]


def test_hosting_passes_on_after_two_minutes_even_while_paused():
    rig = Rig.playing(HANDS)
    rig.do("ann", "pause", paused=True)
    rig.disconnect("ann")
    rig.wait(119)
    assert rig.table.host == "ann"
    rig.wait(1)
    assert rig.state("bob")["you"]["host"]


def test_when_the_host_leaves_someone_present_can_start_the_next_round():
    rig = Rig.waiting("ann", "bob", "cy")
    rig.disconnect("bob")
    rig.do("ann", "leave")
    rig.do("cy", "start")
    assert rig.names == ["bob", "cy"]


def test_a_pause_stops_play_and_every_clock():
    rig = Rig.playing(HANDS)
    rig.wait(59)
    rig.do("ann", "pause", paused=True)
    rig.wait(600)
    assert rig.act_refusal("ann", "play R1") == "paused"
    assert rig.view("ann")["legal"] == []
    rig.do("ann", "pause", paused=False)
    assert (rig.events, rig.view("ann")["timer"]) == ([], 60_000)
