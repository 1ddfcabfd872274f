"""The browser's own SHA-256 and deal, against the standard library and the server's engine."""

from hashlib import sha256
from random import Random

import msgspec
import pytest

from games.engine.record import open_round
from games.engine.shuffle import commitment_to
from tests.support.records import DEAL_VECTORS
from tests.support.rounds import random_variant

CHECK = """async ([folder, cases]) => {
  const { checkDeal } = await import(`${folder}js/fair/check.js`);
  return cases.map(([record, remembered]) => checkDeal(record, remembered));
}"""
HASH = """async ([folder, inputs]) => {
  const { sha256 } = await import(`${folder}js/fair/sha256.js`);
  return inputs.map((bytes) => [...sha256(bytes)]);
}"""


@pytest.fixture
async def run(page):
    await page.goto("/privacy/")
    icon = await page.locator("link[rel=icon]").get_attribute("href")
    folder = icon.removesuffix("art/icon.svg")
    return lambda script, cases: page.evaluate(script, [folder, cases])


def random_deal(rng):
    rules, seats = random_variant(rng)
    seed, starter = rng.randbytes(32), rng.choice([None, rng.randrange(seats)])
    added = [rng.choice([None, rng.randbytes(rng.randint(16, 32))]) for _ in range(seats)]
    return {
        "rules": msgspec.to_builtins(rules),
        "commitment": commitment_to(seed),
        "seed": seed.hex(),
        "contributions": [value and value.hex() for value in added],
        "starter": starter,
        "dealt": open_round(rules, seed, added, starter)[0].hands,
    }


async def test_the_browser_hashes_and_deals_as_the_server_does(run):
    rng = Random(1)
    inputs = [list(rng.randbytes(length)) for length in (*range(130), 372)]
    assert await run(HASH, inputs) == [list(sha256(bytes(each)).digest()) for each in inputs]

    deals = [*DEAL_VECTORS, *(random_deal(rng) for _ in range(200))]
    verdicts = await run(CHECK, [[deal, {"commitment": deal["commitment"]}] for deal in deals])
    assert {(each["commitment"], each["deal"]) for each in verdicts} == {("passed", "passed")}


async def test_each_check_fails_for_its_own_reason_and_is_unknown_without_its_fact(run):
    deal = DEAL_VECTORS[1]
    added, hands = deal["contributions"], deal["dealt"]
    seen = {
        "commitment": deal["commitment"],
        "contribution": added[2],
        "seat": 2,
        "hand": hands[2][::-1],
    }
    cases = [
        (deal, seen, "passed passed passed passed"),
        (deal, {}, "unknown unknown unknown passed"),
        (deal, seen | {"seat": None}, "passed passed passed passed"),
        (deal, seen | {"commitment": "0" * 64}, "failed passed passed passed"),
        (deal, seen | {"contribution": added[0]}, "passed failed passed passed"),
        (deal, seen | {"hand": hands[0]}, "passed passed failed passed"),
        (deal | {"dealt": hands[::-1]}, seen, "passed passed passed failed"),
        (deal | {"seed": "0" * 64}, {}, "failed unknown unknown failed"),
        (deal | {"contributions": [None] * 4}, seen, "passed failed failed failed"),
    ]
    verdicts = await run(CHECK, [case[:2] for case in cases])
    assert [" ".join(each.values()) for each in verdicts] == [case[2] for case in cases]
