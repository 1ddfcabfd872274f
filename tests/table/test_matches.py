from games.engine.record import verify
from games.limits import Limits
from games.table.matches import record_of
from tests.support.rig import Rig


def test_a_match_runs_to_its_target_and_new_rules_wait_for_the_rematch():
    rig = Rig.waiting("ann", "bob", "cy", target=200)
    rig.do("ann", "start")
    rig.do("ann", "configure", rules={"preset": "party"})
    totals, starters = [0, 0, 0], []
    while True:
        assert (rig.roster["rules"]["target"], rig.roster["next_preset"]) == (200, "party")
        starters.append(rig.table.round.starter)
        rig.finish_round()
        view = rig.view("ann")
        totals[view["winner"]] += view["points"]
        assert view["scores"] == totals
        assert rig.roster["sheet"]["ends_match"] == (max(totals) >= 200)
        rig.do("ann", "start")
        if max(totals) >= 200:
            break

    assert len(starters) > 1
    assert starters == [(starters[0] + n) % 3 for n in range(len(starters))]
    assert rig.roster["preset"] == "party"
    tally = [(seat["score"], seat["wins"]) for seat in rig.roster["seats"]]
    assert tally == [(0, int(total >= 200)) for total in totals]


def test_the_rounds_at_one_table_are_capped():
    rig = Rig.playing({"ann": "R1", "bob": "Y4"})
    rig.context.limits = Limits(rounds=1)
    rig.act("ann", "play R1")
    assert rig.refusal("ann", "start") == "too_many_rounds"


def test_a_newcomer_in_a_vacated_seat_starts_with_no_score():
    rig = Rig.playing({"ann": "R1", "bob": "Y4"}, target=500)
    rig.act("ann", "play R1")
    rig.do("ann", "leave")
    assert rig.view("bob")["scores"] == [4, 0]
    rig.arrive("cy")
    assert rig.view("bob")["scores"] == [0, 0]


def test_partners_share_a_score_and_a_win():
    rig = Rig.playing({"ann": "R1", "bob": "Y4", "cy": "W", "di": "Y6"}, teams=True)
    rig.act("ann", "play R1")
    assert rig.view("bob")["scores"] == [10, 0, 10, 0]
    assert [seat["wins"] for seat in rig.roster["seats"]] == [1, 0, 1, 0]


def test_a_round_is_dealt_from_the_commitment_shown_and_each_contribution():
    rig = Rig.waiting("ann", "bob")
    rig.do("ann", "add_bot", level="easy")
    seeds = set()
    for value in ("ab" * 16, "CD" * 32):
        shown = rig.view("bob")["next_commitment"]
        assert (
            rig.refusal("bob", "contribute", commitment="0" * 64, value=value) == "wrong_commitment"
        )
        rig.do("bob", "contribute", commitment=shown, value=value)
        assert (
            rig.refusal("bob", "contribute", commitment=shown, value=value) == "already_contributed"
        )
        rig.do("ann", "start")
        assert rig.view("bob")["next_commitment"] != shown
        assert record_of(rig.table.round) is None
        rig.finish_round()

        record = record_of(rig.table.round)
        verify(record)
        assert (record.commitment, record.contributions) == (shown, [None, value.lower(), None])
        seeds.add(record.seed)
    assert len(seeds) == 2
