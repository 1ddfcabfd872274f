import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from ono_site.cli import main

SAVED = (Path(__file__).parents[1] / "formats" / "round-1.json").read_text(encoding="utf-8")
POSITION = {"hands": [["R1", "G2"], ["Y3"]], "draw": ["R5", "B1"]}


def ono(*arguments, given):
    return CliRunner().invoke(main, [*arguments, "-"], input=given)


def changed(**changes):
    saved = json.loads(SAVED)
    return json.dumps(saved | {key: change(saved[key]) for key, change in changes.items()})


def test_every_line_is_played_and_the_worst_sets_the_exit_status():
    fine, refused = json.dumps(POSITION), json.dumps(POSITION | {"actions": ["1 draw"]})
    for lines, status in (([fine, fine], 0), ([refused, fine], 1), (["{oops", refused, fine], 2)):
        result = ono("replay", "--json", given="\ufeff" + "\r\n\r\n".join(lines))
        printed = list(map(json.loads, result.stdout.splitlines()))
        assert (result.exit_code, len(printed), printed[-1]["top"]) == (status, len(lines), "R5")
    assert printed[1] == {"refused": 0, "reason": "It is not your turn."}


def test_a_position_may_span_lines_and_is_told_in_words():
    result = ono("replay", given=json.dumps(POSITION, indent=2))
    assert "Seat 0: G2 R1  (may: play R1, draw)" in result.stdout


def test_a_saved_round_is_told_move_by_move_and_its_names_stay_text():
    saved = json.loads(SAVED)
    told = ono("replay", given=changed(names=lambda names: ["\x1b[2JSam\n", *names[1:]])).stdout
    assert len(told.splitlines()) == 2 + len(saved["actions"]) + 2 * len(saved["names"])
    assert "[2JSam plays" in told
    assert "\x1b" not in told
    outcome = json.loads(ono("replay", "--json", given=SAVED).stdout)
    assert {key: outcome[key] for key in saved["result"]} == saved["result"]


def test_a_round_saved_again_by_an_editor_still_verifies():
    resaved = json.dumps(json.loads(SAVED), indent="\t", sort_keys=True).replace("\n", "\r\n")
    assert ono("verify", given=resaved.encode("utf-8-sig")).exit_code == 0


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"seed": lambda seed: seed[::-1]}, "commitment"),
        ({"contributions": lambda values: ["00" * 16, *values[1:]]}, "deal"),
        ({"contributions": lambda values: values[:1]}, "seats"),
        ({"starter": lambda _: 9}, "starter"),
        ({"actions": lambda moves: [moves[0], "0 pass", *moves[1:]]}, "Action"),
        ({"actions": lambda moves: moves[:-1]}, "end before"),
        ({"actions": lambda moves: [*moves, "0 draw"]}, "round is over"),
        ({"result": lambda result: result | {"points": 1}}, "points"),
        ({"result": lambda result: result | {"winner": result["winner"] + 1}}, "winner"),
    ],
)
def test_verify_names_the_first_thing_that_does_not_hold(changes, named):
    result = ono("verify", given=changed(**changes))
    assert (result.exit_code, named in result.stderr) == (1, True), result.stderr


BAD_FILES = {
    "empty": "",
    "truncated": SAVED[:500],
    "too large": SAVED + " " * 2**21,
    "UTF-8": SAVED.encode("utf-16"),
    "nested": "[" * 100_000,
    "not a saved ONO round": json.dumps(POSITION),
    "its format is 2": changed(format=lambda _: 2),
    "seed": changed(seed=lambda seed: seed[2:]),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_file_that_is_no_round_gets_one_clear_line(cause):
    result = ono("verify", given=BAD_FILES[cause])
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert cause in result.stderr
