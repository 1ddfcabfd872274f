import json
from pathlib import Path

import pytest

from games.engine.position import play_position

CASES = list(map(json.loads, Path(__file__).with_name("rule-cases.jsonl").read_text().splitlines()))


def in_any_order(value):
    if isinstance(value, list | tuple) and value and isinstance(value[0], list):
        return [sorted(each) for each in value]
    return sorted(value) if isinstance(value, list | tuple) else value


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_rule(case):
    outcome = play_position(case)

    found = {key: in_any_order(outcome.get(key)) for key in case["expect"]}
    assert found == {key: in_any_order(value) for key, value in case["expect"].items()}, outcome
