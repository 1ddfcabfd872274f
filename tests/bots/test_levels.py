import subprocess
import sys
from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from games.bots.levels import LEVELS, choose
from games.bots.memory import Memory
from games.bots.round import Round
from games.engine.actions import TURN_VERBS, read_action
from games.engine.cards import CARDS
from games.engine.legal import legal_actions
from games.engine.views import seat_view
from tests.bots.scenes import Scene
from tests.support.rounds import random_variant

LONG = "B1 B2 B3 B4"
every_level = pytest.mark.parametrize("level", LEVELS)
careful_levels = pytest.mark.parametrize("level", ["medium", "hard"])


def moments(seed):
    """A round of any variant among mixed levels, before each of its actions."""
    rng = Random(seed)
    rules, seats = random_variant(rng)
    round_ = Round(rules, rng.choices(list(LEVELS.values()), k=seats), rng)
    while round_.state.winner is None:
        yield round_
        if not round_.offer_chances():
            round_.take_turn()


def assert_answers_properly(level, view, memory):
    action = choose(level, view, memory, Random(len(view.hand)))
    if action is not None:
        assert read_action(action).listed in view.legal
    elif view.seat == view.public.current:
        assert not any(read_action(legal).verb in TURN_VERBS for legal in view.legal)


@every_level
def test_every_variant_gets_legal_answers_whatever_the_table_withholds(level):
    for seed in range(25):
        for round_ in islice(moments(seed), 100):
            for seat in range(len(round_.players)):
                view = seat_view(round_.state, seat)
                no_catch = [action for action in view.legal if not action.startswith("catch")]
                only_the_call = [action for action in view.legal if action == "ono"]
                for legal in {tuple(view.legal), tuple(no_catch), tuple(only_the_call)} - {()}:
                    assert_answers_properly(level, replace(view, legal=list(legal)), round_.memory)


@every_level
@pytest.mark.filterwarnings("error")
def test_hands_of_any_cards_are_played(level):
    rng = Random(2)
    for size in (1, 2, 30, 300):
        for kinds in (["W"], ["R7", "R0"], ["W+4", "R+2"], CARDS):
            hands = " | ".join(
                " ".join(rng.choices(kinds, k=size)) for _ in range(rng.choice([2, 3]))
            )
            scene = Scene(hands, "R7", preset="party")
            assert_answers_properly(level, seat_view(scene.state, 0), scene.memory)


@every_level
def test_the_choice_does_not_change_when_hidden_cards_do(level):
    rng, changed = Random(3), 0
    for seed in range(12):
        for round_ in islice(moments(seed), 60):
            state, seat = round_.state, round_.state.current
            others = [hand for other, hand in enumerate(state.hands) if other != seat]
            hidden = [card for cards in (*others, state.pile) for card in cards]
            rng.shuffle(hidden)
            hands = [tuple(sorted(hidden.pop() for _ in hand)) for hand in others]
            hands.insert(seat, state.hands[seat])
            suspect = state.suspect and replace(state.suspect, guilty=not state.suspect.guilty)
            other = replace(state, hands=tuple(hands), pile=tuple(hidden), key=b"", suspect=suspect)
            changed += other.hands != state.hands
            first, second = (
                choose(level, seat_view(each, seat), round_.memory, Random(seed))
                for each in (state, other)
            )
            assert first == second
    assert changed > 300


def test_a_memory_rebuilt_after_a_restart_gives_the_same_choices(monkeypatch):
    history, observe = [], Memory.observe
    monkeypatch.setattr(Memory, "observe", lambda *seen: (history.append(seen[1]), observe(*seen)))
    for seed in range(5):
        history.clear()
        for round_ in islice(moments(seed), 60):
            rebuilt = Memory(round_.state.rules, len(round_.players))
            for event in history:
                observe(rebuilt, event)
            view = seat_view(round_.state, round_.state.current)
            assert choose("hard", view, rebuilt, Random(1)) == choose(
                "hard", view, round_.memory, Random(2)
            )


def test_numpy_is_not_loaded_before_a_hard_player_needs_it():
    modules = "games.bots.levels, games.bots.memory, games.bots.review, ono_site.commands.arena"
    program = f"import sys, {modules}; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_only_easy_forgets_the_call():
    scene = Scene(f"R1 G2 | {LONG}", "R5", must_play=True)
    assert set(scene.choices("easy")) == {"play R1", "play R1 ono"}
    assert set(scene.choices("medium") + scene.choices("hard")) == {"play R1 ono"}


@every_level
def test_a_rival_is_caught_and_a_partner_is_spared(level):
    scene = Scene(
        f"R1 G2 | {LONG} | {LONG} | {LONG}", "R5", "0 play R1", teams=True, ono_call="catch"
    )
    assert scene.choice(level, seat=3) == "catch 0"
    assert scene.choice(level, seat=2) is None


@every_level
def test_a_late_call_is_made(level):
    assert Scene(f"R1 G2 | {LONG}", "R5", "0 play R1").choice(level, seat=0) == "ono"


@every_level
def test_a_twin_jumps_in_unless_that_robs_a_partner_who_is_ahead(level):
    hands = f"G1 G2 | {LONG} | R5 {LONG} | R5 {LONG}"
    scene = Scene(hands, "R5", jump_in=True, teams=True)
    assert legal_actions(scene.state, 2) == ["play R5"]
    assert (scene.choice(level, seat=2), scene.choice(level, seat=3)) == (None, "play R5")


@every_level
def test_nobody_jumps_in_with_a_seven_to_get_a_longer_hand(level):
    assert Scene(f"{LONG} | R7 G1", "R7", preset="party").choice(level, seat=1) is None


@careful_levels
def test_a_long_hand_is_swapped_for_the_shortest(level):
    hands = f"R7 G1 G2 G3 Y4 Y5 B6 B8 | {LONG} G4 G5 | B9 | {LONG} G6 G8"
    assert Scene(hands, "R5", preset="party").choice(level) == "play R7 2"


@careful_levels
def test_a_short_hand_is_not_swapped_away(level):
    assert Scene(f"R7 R1 R2 | {LONG} {LONG}", "R5", preset="party").choice(level) != "play R7 1"


@careful_levels
def test_a_large_penalty_is_passed_on(level):
    scene = Scene(f"R+2 {LONG} | G+2 {LONG} | Y+2 Y1 Y2", "R5", "0 play R+2", "1 play G+2")
    assert scene.choice(level) == "play Y+2"


def test_medium_challenges_only_a_long_hand():
    for held, expected in ((f"{LONG} {LONG}", "challenge"), ("B1 B2", "draw")):
        scene = Scene(f"W+4 {held} | G1 G2", "R5", "0 play W+4 B", preset="party")
        assert scene.choice("medium") == expected


def test_medium_names_the_colour_that_its_partner_asked_for():
    hands = f"W G1 | G9 {LONG} | W {LONG} | {LONG}"
    scene = Scene(hands, "R5", "0 play W G ono", "1 play G9", teams=True)
    assert scene.choice("medium") == "play W G"
