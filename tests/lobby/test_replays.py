import asyncio
import json

import msgspec
import pytest

from games.bots.review import review
from games.engine.record import Record, replay
from games.engine.rules import PRESETS, Rules
from games.service.gate import OverLimit
from lobby import pacing
from lobby.replays import MOST_REMARKS, STEPS_IN_A_PART
from tests.support.records import file_round, played_round

PARTY = played_round(PRESETS["party"], ["<b>Sam</b>", "مريم", "Falcon", "Cat"], 3)


@pytest.fixture(scope="module")
def record():
    """The start of a very long round, as all of it would only slow the tests."""
    whole = played_round(Rules(), ["Ann", "Bo"], idle=True)
    return msgspec.structs.replace(whole, actions=whole.actions[: 2 * STEPS_IN_A_PART])


async def test_a_replay_and_its_download_say_nothing_of_the_table(async_client, service):
    code, replay_id = await file_round(service.store, PARTY)
    page = await async_client.get(f"/r/{replay_id}/")
    file = await async_client.get(f"/api/replays/{replay_id}/")

    assert msgspec.json.decode(file.content, type=Record) == PARTY
    assert file["Content-Disposition"].startswith("attachment")
    assert code not in page.text + file.text + str(file.headers)
    assert "&lt;b&gt;Sam" in page.text
    assert "<b>Sam" not in page.text


async def test_a_live_round_has_no_replay_under_its_commitment(async_client, service):
    url = (await async_client.post("/play/practice/easy/", {"seats": 2})).url
    replay_id = await service.room(url.split("/")[2]).read(lambda t, _: t.next_commitment[:24])
    for path in ("/r/{}/", "/api/replays/{}/", "/api/replays/{}/steps/0/"):
        assert (await async_client.get(path.format(replay_id))).status_code == 404


async def test_the_parts_of_a_long_round_join_up_into_the_engines_states(
    async_client, service, record
):
    _, replay_id = await file_round(service.store, record)
    parts = len(record.actions) // STEPS_IN_A_PART + 1
    assert parts > 1
    *found, beyond = [
        await async_client.get(f"/api/replays/{replay_id}/steps/{part}/")
        for part in range(parts + 1)
    ]

    steps = [(step["hands"], step["events"]) for part in found for step in part.json()]
    expected = [(state.hands, events) for state, events in replay(record)]
    assert json.loads(json.dumps(steps)) == json.loads(msgspec.json.encode(expected))
    assert beyond.status_code == 404


async def test_a_review_marks_the_few_clearest_moves_of_that_seat(async_client, service, record):
    _, replay_id = await file_round(service.store, record)
    remarks = (await async_client.get(f"/api/replays/{replay_id}/review/1/")).json()["remarks"]

    margins = sorted(remark.margin for remark in review(record, 1) if remark)
    assert len(margins) > MOST_REMARKS
    assert sorted(remark["margin"] for remark in remarks) == margins[-MOST_REMARKS:]
    assert all(record.actions[r["action"]].startswith(f"1 {r['played']}") for r in remarks)
    assert (await async_client.get(f"/api/replays/{replay_id}/review/2/")).status_code == 404


async def test_long_work_lets_the_loop_run_after_each_slice(monkeypatch):
    order, clock = [], iter(range(100))
    monkeypatch.setattr(pacing.time, "perf_counter", lambda: next(clock))
    async for item in pacing.paced("ab"):
        order.append(item)
        asyncio.get_running_loop().call_soon(order.append, "a game")
    assert order == ["a", "a game", "b", "a game"]


async def test_a_full_lane_refuses_until_a_waiting_visitor_gives_up():
    lane, entered = pacing.Lane(places=2), []

    async def work(name):
        async with lane.turn():
            entered.append(name)

    async with lane.turn():
        waiting = asyncio.create_task(work("impatient"))
        await asyncio.sleep(0)
        with pytest.raises(OverLimit):
            await work("refused")
        waiting.cancel()
        await asyncio.wait([waiting])
        patient = asyncio.create_task(work("patient"))
        await asyncio.sleep(0)
        assert entered == []
    await patient
    assert entered == ["patient"]
