import asyncio

import pytest

from tests.support.clients import Visitor, play_to_the_end


@pytest.mark.parametrize("kind", ["serve", "daphne", "runserver"])
async def test_two_people_and_a_computer_play_a_round_to_its_saved_file(serve, kind):
    server = await serve(kind)
    host = Visitor(server)
    code = await host.create(seats=3)
    sockets = [await host.sit(code), await Visitor(server).sit(code)]
    await sockets[0].do("add_bot", level="medium")
    await sockets[0].do("start")

    one, other = await asyncio.gather(*map(play_to_the_end, sockets))

    saved = (await host.get(f"/api/tables/{code}/rounds/1/")).json()
    assert one["winner"] == other["winner"] == saved["result"]["winner"]
    assert one["scores"][one["winner"]] == one["points"] == saved["result"]["points"]
