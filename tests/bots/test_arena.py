import json
import subprocess
from collections import Counter
from random import Random

import pytest
from click.testing import CliRunner

from games.bots.arena import Contest, Tally, play_rounds
from games.bots.levels import LEVELS
from games.bots.round import Round
from games.engine.rules import PRESETS
from ono_site.commands.arena import arena
from tests.support.rounds import random_variant
from tests.support.servers import PROGRAMS


def contest(players, preset="ono", seed=0):
    return Contest(tuple(players.split(",")), PRESETS[preset], seed)


@pytest.mark.parametrize(
    ("players", "preset", "least"),
    [
        ("medium,easy", "ono", 0.55),
        ("hard,medium", "ono", 0.68),
        ("hard,random", "ono", 0.78),
        ("hard,tips", "party", 0.57),
        ("hard,tips,tips,tips", "ono", 0.3),
    ],
)
def test_the_stronger_player_wins_more_without_stalling(players, preset, least):
    tally = play_rounds(contest(players, preset), range(400))
    assert tally.wins[0] / tally.rounds >= least
    assert tally.actions / tally.rounds < 90


@pytest.mark.parametrize("level", LEVELS)
def test_a_table_of_one_level_plays_any_variant_to_an_empty_hand(level):
    rng = Random(4)
    for _ in range(30):
        rules, seats = random_variant(rng)
        round_ = Round(rules, [LEVELS[level]] * seats, rng)
        winner = round_.play_out()
        assert not round_.state.hands[winner]
        assert round_.actions < 1000


def test_the_interval_is_wilsons():
    assert Tally(rounds=100, wins=Counter({0: 80})).interval(0) == pytest.approx(
        (0.7112, 0.8666), abs=1e-4
    )


def test_all_cores_together_play_the_same_rounds_as_one():
    command = "--players Tips,easy,random --rounds 250 --preset PARTY --seed 7 --json"
    result = json.loads(subprocess.check_output([PROGRAMS / "ono", "arena", *command.split()]))
    alone = play_rounds(contest("tips,easy,random", "party", seed=7), range(250))
    assert result["win_rates"] == [alone.wins[place] / 250 for place in range(3)]
    assert result["mean_actions"] == alone.actions / 250
    assert alone.actions != play_rounds(contest("tips,easy,random", "party"), range(250)).actions


def test_the_table_shows_each_player_with_its_interval():
    lines = (
        CliRunner().invoke(arena, "--players medium,easy --rounds 20 --timing").output.splitlines()
    )
    assert [line.split()[0] for line in lines] == ["player", "medium", "easy", "Rounds"]
    assert lines[1].count("%") == 3
    assert lines[1].endswith(" ms")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--players hard,expert", "'expert' is not one of easy, medium, hard, random, tips."),
        ("--players hard", "2 to 10 players"),
        ("--players " + ",".join(["easy"] * 11), "2 to 10 players"),
        ("--players hard,tips --rounds 0", "--rounds"),
        ("--players hard,tips --preset poker", "--preset"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    result = CliRunner().invoke(arena, options)
    assert result.exit_code == 2
    assert cause in result.output.splitlines()[-1]
