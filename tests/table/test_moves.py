from tests.support.rig import Rig

HANDS = {"ann": "R1 R1 R2 G9", "bob": "R3 Y4 Y5"}


def test_a_double_tap_neither_plays_two_cards_nor_draws_twice():
    rig = Rig.playing({"ann": "RS RS R2", "bob": "Y4"})
    for action in ("play RS", "draw"):
        turn = rig.table.turn
        rig.do("ann", "act", action=action, turn=turn)
        assert rig.refusal("ann", "act", action=action, turn=turn) == "stale"
    assert rig.view("ann")["counts"][0] == 3


def test_a_command_sent_again_is_not_applied_again():
    rig = Rig.playing(HANDS)
    assert rig.do("ann", "act", id="a", action="draw", turn=rig.table.turn)
    for number in range(15):
        rig.do("ann", "rename", id=f"a\n{number}", name="Ann")
    assert rig.do("ann", "act", id="a", action="pass", turn=rig.table.turn) is None
    rig.do("ann", "rename", id="b", name="Ann")
    assert rig.do("ann", "act", id="a", action="pass", turn=rig.table.turn)


def test_one_visitors_ids_are_not_anothers():
    rig = Rig.playing(HANDS)
    assert rig.do("ann", "act", id="a", action="play R1", turn=rig.table.turn)
    assert rig.do("bob", "act", id="a", action="play R3", turn=rig.table.turn)


def test_a_turn_number_never_repeats_across_rounds():
    rig = Rig.playing({"ann": "R1", "bob": "Y4"})
    turns = [rig.table.turn]
    rig.act("ann", "play R1")
    turns.append(rig.table.turn)
    rig.do("ann", "start")
    assert turns[0] < turns[1] < rig.table.turn


def test_the_timer_draws_and_passes_and_a_draw_does_not_renew_it():
    rig = Rig.playing(HANDS)
    rig.wait(59)
    assert rig.view("bob")["timer"] == 1000
    rig.wait(1)
    assert [event["type"] for event in rig.events] == ["timeout", "draw", "pass"]
    rig.wait(59)
    rig.act("bob", "draw")
    rig.wait(1)
    assert (rig.view("ann")["current"], rig.view("ann")["counts"]) == (0, [5, 4])


def test_the_timer_makes_the_first_legal_play_with_the_call_where_it_may_not_draw():
    rig = Rig.playing({"ann": "R1 R2", "bob": "Y4"}, preset="classic")
    rig.wait(60)
    assert [event["type"] for event in rig.events] == ["timeout", "play", "call"]


def test_the_timer_takes_a_penalty():
    rig = Rig.playing({"ann": "R+2 R2 R3", "bob": "Y+2"})
    rig.act("ann", "play R+2")
    rig.wait(60)
    assert (rig.view("ann")["current"], rig.view("ann")["counts"]) == (0, [2, 3])


def test_one_idle_player_does_not_freeze_the_table_and_a_tap_brings_them_back():
    rig = Rig.playing(HANDS)
    for _ in range(2):
        assert not rig.roster["seats"][0]["covered"]
        rig.wait(60)
        rig.act("bob", "draw")
        rig.act("bob", "pass")
    assert rig.roster["seats"][0]["covered"]
    rig.wait(3)
    assert rig.view("bob")["current"] == 1
    rig.do("ann", "contribute", commitment=rig.table.next_commitment, value="ab" * 16)
    assert rig.roster["seats"][0]["covered"]
    rig.do("ann", "back")
    assert not rig.roster["seats"][0]["covered"]


def test_a_move_between_two_timeouts_keeps_the_seat_uncovered():
    rig = Rig.playing(HANDS)
    for idle in (True, False, True):
        rig.wait(60) if idle else rig.act("ann", "play R1")
        rig.act("bob", "draw")
        rig.act("bob", "pass")
    assert not rig.happened("cover")


def test_a_computers_pace_does_not_depend_on_its_hand():
    def pause(hand):
        rig = Rig.playing({"ann": "R1 R2 R3", "medium": hand})
        rig.act("ann", "play R1")
        return rig.table.round.plan.at - rig.context.now

    assert 0.7 < pause("R4 G2") == pause("Y4 G2") < 1.5


def test_chatter_does_not_delay_a_computer():
    rig = Rig.playing({"ann": "R1 R2 R3", "medium": "R4 G2 G3"})
    rig.act("ann", "play R1")
    for _ in range(4):
        rig.wait(0.5)
        rig.do("ann", "rename", name="Ann")
    assert rig.view("ann")["top"] == "R4"
