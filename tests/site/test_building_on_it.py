import asyncio
import json
import sys
from subprocess import PIPE

from jsonschema import Draft202012Validator

from scripts import protocol_schema
from tests.support.clients import Visitor, play_to_the_end
from tests.support.servers import PATIENCE, ROOT, environment

SCHEMA = json.loads(protocol_schema.FILE.read_text())


def shape(name):
    return Draft202012Validator({**SCHEMA, "$ref": f"#/$defs/{name}"})


async def test_the_example_bot_joins_by_the_link_and_plays_a_round_out(server):
    host = Visitor(server)
    table = (await host.post("/api/tables/", seats=2)).json()
    seat = await host.sit(table["code"])

    bot = await asyncio.create_subprocess_exec(
        sys.executable,
        *("-u", ROOT / "examples/bot.py", table["url"]),
        stdout=PIPE,
        env=environment(no_proxy="*"),
    )
    try:
        await seat.until(lambda: len(list(filter(None, seat.table["seats"]))) == 2)
        await seat.do("start")
        view = await play_to_the_end(seat)
        said = await asyncio.wait_for(bot.stdout.readline(), PATIENCE)
    finally:
        bot.kill()
        await bot.wait()

    assert said == (b"I won!\n" if view["winner"] == 1 else b"Well played.\n")
    assert not any(event["type"] in ("timeout", "cover") for event in seat.events)


def test_the_schema_is_current():
    assert json.loads(json.dumps(protocol_schema.schema())) == SCHEMA, "run `make schema`"


async def test_real_frames_and_bodies_follow_the_schema(server):
    sam, noor = Visitor(server), Visitor(server)
    created = (await sam.post("/api/tables/", seats=2)).json()
    code = created["code"]
    seats = [await sam.sit(code), await noor.sit(code)]
    voices = [await each.open(f"/ws/voice/{code}/") for each in (sam, noor)]
    for voice in voices:
        await voice.send("join", call="a")
    (peer,) = (await voices[0].find(lambda message: message.get("peers")))["peers"]
    signal = {"to": peer["player"], "call": "a", "link": "a", "candidates": ["candidate:1"]}
    await voices[0].send("signal", **signal)
    await voices[0].send("hang_up")
    await voices[1].find(lambda message: message["type"] == "left")
    await seats[0].do("start")
    await asyncio.gather(*map(play_to_the_end, seats))
    await seats[0].ask("nonsense")

    for frame in seats[0].messages:
        shape("TableMessage").validate(frame)
    for frame in voices[1].messages:
        shape("VoiceMessage").validate(frame)
    shape("VoiceRequest").validate({"type": "signal", **signal})
    shape("TableRequest").validate({"type": "act", "id": "a", "action": "draw", "turn": 1})
    shape("Created").validate(created)
    shape("Refusal").validate((await sam.post("/api/tables/", seats=11)).json())
    shape("Record").validate((await sam.get(f"/api/tables/{code}/rounds/1/")).json())
    assert not shape("NewTable").is_valid({"seats": 11})
    assert not shape("TableMessage").is_valid({**seats[0].messages[0], "view": {}})
