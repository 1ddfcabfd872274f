"""Play over real sockets. With Redis, the two players are always on different processes."""

import asyncio
import json
from collections import Counter

from tests.support.clients import Visitor, play_to_the_end
from tests.support.tables import laid_out, store_table


async def two_at_a_table(site, hands=("R1 R2 G9", "R3 Y4 Y5")):
    ann, bob = map(Visitor, site)
    code = await store_table(site[0], laid_out([ann.id, bob.id], hands, "R5"))
    sockets = await ann.connect(code), await bob.connect(code)
    await sockets[0].until(lambda: sockets[0].table["seats"][1]["present"])
    return code, (ann, bob), sockets


async def test_everyone_gets_each_version_and_only_the_sender_its_ack(site):
    _, _, (ann, bob) = await two_at_a_table(site)
    mine = await ann.act("play R1")
    theirs = await bob.find(lambda message: message.get("version") == mine["version"])

    assert "ack" not in theirs
    assert mine["events"] == theirs["events"] != []
    assert (mine["view"]["hand"], theirs["view"]["hand"]) == (["G9", "R2"], ["R3", "Y4", "Y5"])
    assert "table" not in mine


async def test_people_and_a_computer_play_two_rounds_and_no_secret_is_shown_or_logged(site):
    ann, bob, watcher = Visitor(site[0]), Visitor(site[1]), Visitor(site[1])
    code = await ann.create(seats=3, rules={"preset": "party"})
    seats = [await ann.sit(code), await bob.sit(code)]
    watching = await watcher.connect(code)
    await seats[0].do("add_bot", level="hard")
    for number in (1, 2):
        await seats[0].do("start")
        path = f"/api/tables/{code}/rounds/{number}/"
        assert (await bob.get(path)).status_code == 404
        await seats[1].until(lambda: seats[1].table["round"] == number)  # noqa: B023
        await asyncio.gather(*map(play_to_the_end, seats))
        saved = await bob.get(path)

        secrets = [saved.json()["seed"], ann.token, ann.id, bob.token, bob.id]
        everything = json.dumps([each.messages for each in (*seats, watching)])
        for text in (everything, site[0].log, site[1].log):
            assert not any(secret in text for secret in secrets)
        assert not any(secret in saved.text for secret in [code, *secrets[1:]])
    assert not any("hand" in message["view"] for message in watching.messages)


async def test_two_tabs_share_one_seat_and_closing_the_old_one_leaves_the_player_present(site):
    code, (ann, _), (old_tab, bob) = await two_at_a_table(site)
    new_tab = await ann.connect(code, site[1])
    await old_tab.close()

    played = await new_tab.act("play R1")
    await bob.until(lambda: bob.version >= played["version"])
    assert all(seat["present"] for seat in bob.table["seats"])
    await new_tab.close()
    await bob.until(lambda: not bob.table["seats"][0]["present"])


async def test_one_command_sent_on_two_sockets_at_once_is_applied_once(site):
    code, (ann, _), (tab, _) = await two_at_a_table(site)
    tabs = [tab, await ann.connect(code, site[1])]
    command = {"id": "same", "action": "draw", "turn": tab.view["turn"]}

    answers = await asyncio.gather(*(tab.do("act", **command) for tab in tabs))

    assert [answer["view"]["counts"] for answer in answers] == [[4, 3], [4, 3]]


async def test_the_table_catches_a_missed_call_once(site):
    _, _, (ann, bob) = await two_at_a_table(site, ["R1 R2", "R3 Y4 Y5"])
    await ann.act("play R1")
    await bob.until(lambda: bob.view["counts"] == [3, 3])
    await bob.act("play R3")
    assert [event["type"] for event in bob.events].count("catch") == 1
    assert bob.view["counts"] == [3, 2]


async def test_a_removed_person_is_cut_off_and_cannot_come_back(site):
    code, (_, removed), (ann, bob) = await two_at_a_table(site)
    await ann.do("remove", player=bob.you["player"])

    for socket in (bob, await removed.open(f"/ws/tables/{code}/")):
        await socket.until(lambda: socket.closed)  # noqa: B023
        assert (socket.messages[-1]["code"], socket.connection.close_code) == ("removed", 4400)


async def test_a_link_preview_or_a_connection_takes_no_seat(site):
    code = await Visitor(site[0]).create(seats=2)
    assert (await Visitor(site[1]).get(f"/t/{code}/")).status_code == 200
    socket = await Visitor(site[1]).connect(code.lower())
    assert (socket.view["seat"], socket.table["seats"]) == (None, [])


async def test_practice_begins_on_connecting_and_gives_a_hint(site):
    visitor = Visitor(site[0])
    code = await visitor.create("/api/practice/", seats=4, level="hard")
    socket = await visitor.connect(code, site[1])
    await socket.until(lambda: socket.view.get("legal"))

    assert (await socket.do("hint"))["action"] in socket.view["legal"]
    assert [seat["level"] for seat in socket.table["seats"]] == [None, "hard", "hard", "hard"]


async def test_a_seat_stays_on_the_home_page_through_many_quick_matches(server):
    visitor = Visitor(server)
    code = await visitor.create()
    await visitor.sit(code)
    for size in (2, 4) * 12:
        last = await visitor.create("/api/quick-match/", seats=size)
    await (await visitor.connect(last)).do("leave")
    home = (await visitor.get("/")).text
    assert (code in home, last in home) == (True, False)


async def test_200_simultaneous_arrivals_are_each_seated_exactly_once(site):
    visitors = [Visitor(site[number % 2]) for number in range(200)]
    codes = await asyncio.gather(*(each.create("/api/quick-match/", seats=4) for each in visitors))
    assert set(Counter(codes).values()) == {4}

    sockets = await asyncio.gather(*map(Visitor.connect, visitors, codes))
    seats = {(code, socket.view["seat"]) for code, socket in zip(codes, sockets, strict=True)}
    assert seats == {(code, seat) for code in codes for seat in range(4)}
    await asyncio.gather(*(socket.close() for socket in sockets))


async def test_nobody_is_matched_with_themselves_or_at_two_tables(site):
    ann, twin = Visitor(site[0]), Visitor(site[1])
    twin.headers = ann.headers
    asks = (each.create("/api/quick-match/", seats=2) for each in (ann, twin) * 3)
    (code,) = set(await asyncio.gather(*asks))

    assert await Visitor(site[1]).create("/api/quick-match/", seats=2) == code
    assert await ann.create("/api/quick-match/", seats=2) == code
    socket = await ann.connect(code)
    await socket.until(lambda: socket.view["phase"] == "playing")
    assert await ann.create("/api/quick-match/", seats=4) != code
    await socket.until(lambda: socket.view["seat"] is None)
