"""Bad input and limits. Each test comes from an address of its own, as a local proxy reports it."""

import asyncio
import itertools
import json
import socket as sockets
from random import Random

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from tests.support.clients import Visitor
from tests.support.commands import random_command
from tests.support.servers import eventually
from tests.support.tables import laid_out, store_table

_addresses = (f"2001:db8:{number:x}::" for number in itertools.count(1))


def neighbours(site, count=2):
    """Visitors in one IPv6 /64, spread over the site's processes."""
    network = next(_addresses)
    return [Visitor(site[n % 2], {"X-Forwarded-For": f"{network}{n + 1}"}) for n in range(count)]


async def seated(site):
    ann, bob = neighbours(site)
    code = await store_table(site[0], laid_out([ann.id, bob.id], ["R1 R2 G9", "R3 Y4"], "R5"))
    return await ann.connect(code)


async def answer_to(socket, frame):
    start = len(socket.messages)
    await socket.connection.send(frame)
    return await socket.find(lambda message: message["type"] != "state" or "ack" in message, start)


BAD_FRAMES = [
    ("{", None, "malformed", "truncated"),
    ("[]", None, "malformed", "object"),
    (b"{}", None, "malformed", "text frame"),
    ('{"id": "a"}', "a", "malformed", "type"),
    ('{"id": 7, "type": "start"}', 7, "malformed", "$.id"),
    ('{"id": "%s", "type": "start"}' % ("a" * 41), "a" * 41, "malformed", "40"),
    ('{"id": "a", "type": "websocket.disconnect"}', "a", "malformed", "type"),
    ('{"id": "a", "type": "act", "action": "fly", "turn": 1}', "a", "malformed", "'fly'"),
    ('{"id": "a", "type": "act", "action": "draw"}', "a", "malformed", "turn"),
    ('{"id": "a", "type": "act", "action": "draw", "turn": 0}', "a", "stale", "moved on"),
    ('{"id": "a", "type": "act", "action": "play G9", "turn": 1}', "a", "does_not_fit", "colour"),
    ('{"id": "a", "type": "rename", "name": "%s"}' % ("a" * 25), "a", "name_too_long", "24"),
    ('{"id": "a", "type": "back", "x": "%s"}' % ("é" * 40_000), "a", "too_large", "65536"),
    (
        '{"id": "a", "type": "back", "x": %s}' % ("[" * 30_000 + "]" * 30_000),
        "a",
        "malformed",
        "nested",
    ),
    ('{"id": "a", "type": "rename", "name": "a\\ud83d"}', "a", "malformed", "not valid"),
]


async def test_a_bad_frame_gets_an_error_that_names_the_cause_and_changes_nothing(limited_site):
    socket = await seated(limited_site)
    version = socket.version
    for frame, id_, code, cause in BAD_FRAMES:
        error = await answer_to(socket, frame)
        assert (error["id"], error["code"]) == (id_, code), frame[:80]
        assert cause in error["message"]
    assert (await socket.act("play R1"))["version"] == version + 1


async def test_a_full_burst_is_all_answered_and_cuts_off_no_bystander(limited_site):
    ann, bob = neighbours(limited_site)
    code = await ann.create(seats=10)
    sender, bystander = await ann.sit(code), await bob.sit(code)
    for _ in range(8):
        await sender.do("add_bot", level="easy")
    for number in range(180):
        await sender.send("rename", name=str(number))
    await bystander.until(lambda: bystander.table["seats"][0]["name"] == "179")
    await bystander.do("back")


@pytest.mark.parametrize(
    "header", [{"Content-Type": "text/plain; a*=bogus'x'%41"}, {"Host": "a_b"}]
)
async def test_a_malformed_header_is_refused_without_a_traceback(limited_site, header):
    assert (await Visitor(limited_site[0], header).get("/")).status_code == 400
    assert "Traceback" not in limited_site[0].log


async def test_a_command_in_fragments_is_read_whole(limited_site):
    socket = await seated(limited_site)
    answer = await answer_to(socket, ['{"id": "a", "type": "rename", ', '"name": "سا', 'رة"}'])
    assert answer["table"]["seats"][0]["name"] == "سارة"


async def test_arbitrary_frames_never_crash_and_a_refusal_changes_nothing(site):
    rng = Random(1)
    junk = [
        None,
        True,
        -1,
        2**70,
        0.5,
        "",
        "x" * 300,
        "\x00",
        "%(x)s",
        "play W",
        [],
        [[]],
        {"a": {}},
    ]
    ann = Visitor(site[0])
    code = await ann.create(seats=4, rules={"hand_size": 3})
    players = [await ann.sit(code), await Visitor(site[1]).sit(code)]
    await players[0].do("configure", turn_seconds=None)
    refused = 0
    for number in range(600):
        socket = rng.choice(players)
        command = random_command(rng, {"view": socket.view, "table": socket.table})
        if command["type"] in ("remove", "add_bot", "leave") or "turn_seconds" in command:
            continue  # With no computer, timer or missed call, only a command changes a table.
        if rng.random() < 0.5:
            command[rng.choice([*command, "extra"])] = rng.choice(junk)
        if str(command.get("action")).startswith("play"):
            command["action"] = command["action"].removesuffix(" ono") + " ono"
        version = max(each.version for each in players)
        answer = await answer_to(socket, json.dumps({"id": str(number), **command}))
        if answer["type"] == "error":
            refused += 1
            assert answer["code"] != "server_error", command
            assert (await socket.do("back"))["version"] == version + 1
    assert refused > 100


@pytest.mark.parametrize("origin", ["http://evil.example", "null", "http://127.0.0.1:1"])
async def test_a_socket_from_another_origin_is_refused(limited_site, origin):
    visitor = Visitor(limited_site[0])
    with pytest.raises(InvalidStatus, match="403"):
        await visitor.open("/ws/tables/AAAAAAAA/", origin=origin)


async def test_a_client_without_the_cookie_may_only_watch(limited_site):
    host, stranger = neighbours(limited_site)
    del stranger.headers["Cookie"]
    socket = await stranger.connect(await host.create())
    assert (await socket.ask("sit", name="Sam"))["code"] == "no_cookie"


async def test_a_flood_is_refused_and_then_cut_off_while_another_table_plays(limited_site):
    flooder, other = await seated(limited_site), await seated(limited_site)
    for _ in range(300):
        await flooder.send("hint")
    refusal = await flooder.find(lambda message: message.get("code") == "too_fast")
    assert "20 a second" in refusal["message"]
    assert sum(message.get("code") == "no_hints" for message in flooder.messages) >= 200

    for _ in range(2500):
        await flooder.send("hint")
    await other.act("play R1")
    await flooder.until(lambda: flooder.closed)


async def test_a_socket_that_has_pinged_is_dropped_after_silence_and_others_are_not(limited_site):
    quiet, pinger = await seated(limited_site), await seated(limited_site)
    assert await answer_to(pinger, '{"type": "ping"}') == {
        "type": "pong",
        "version": pinger.version,
    }
    await pinger.until(lambda: pinger.closed)
    await quiet.act("play R1")


@pytest.mark.parametrize("kind", ["serve", "daphne"])
async def test_a_reader_that_has_stopped_reading_is_cut_off_and_holds_up_nobody(serve, kind):
    server = await serve(kind)
    ann, bob = Visitor(server), Visitor(server)
    code = await store_table(
        server, laid_out([ann.id, bob.id, *["easy"] * 8], ["R1 R2"] * 10, "R5")
    )
    talker = await ann.connect(code)
    narrow = sockets.socket()
    narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", server.port))
    url = f"ws://127.0.0.1:{server.port}/ws/tables/{code}/"
    stalled = await connect(url, sock=narrow, origin=server.url, additional_headers=bob.headers)
    stalled.transport.pause_reading()
    await talker.until(lambda: talker.table["seats"][1]["present"])

    async def is_cut_off():
        for _ in range(100):
            await talker.do("rename", name="Ann")
        talker.messages.clear()
        return not talker.table["seats"][1]["present"]

    await eventually(is_cut_off)
    stalled.transport.abort()


async def test_one_address_makes_sixty_tables_a_minute(limited_site):
    visitors = neighbours(limited_site, 61)
    answers = await asyncio.gather(*(visitor.post("/api/tables/") for visitor in visitors))
    (refused,) = [answer for answer in answers if answer.status_code != 201]
    assert refused.status_code == 429
    assert "60 tables a minute" in refused.json()["error"]
    await neighbours(limited_site)[0].create()


async def test_guessing_codes_is_stopped_without_locking_out_friends_at_that_address(limited_site):
    friend, guesser = neighbours(limited_site)
    code = await friend.create()
    for _ in range(29):
        assert (await friend.get("/api/tables/AAAAAAAA/rounds/1/")).status_code == 404
        assert (await guesser.get("/t/AAAAAAAA/")).status_code == 404
    for guess, refusal in [("AAAAAAAA", "no_table"), ("?", "no_table"), (code, "too_many_codes")]:
        socket = await guesser.open(f"/ws/tables/{guess.replace('?', '%3F')}/")
        await socket.until(lambda: socket.closed)  # noqa: B023
        assert [message["code"] for message in socket.messages] == [refusal]
    await friend.sit(code)


async def test_sockets_from_one_address_are_capped_and_counted_down_again(limited_site):
    visitors = neighbours(limited_site, 31)
    codes = [await visitor.create() for visitor in visitors]
    held = [
        await visitor.connect(code) for visitor, code in zip(visitors[1:], codes[1:], strict=True)
    ]

    async def first_message():
        socket = await visitors[0].open(f"/ws/tables/{codes[0]}/")
        return await socket.find(bool)

    async def is_admitted():
        return (await first_message())["type"] == "state"

    assert "at most 30 connections" in (await first_message())["message"]
    await held[0].close()
    await eventually(is_admitted)


async def test_watchers_are_capped_but_a_player_still_gets_in(limited_site):
    host, *watchers = neighbours(limited_site[:1] * 2, 6)
    code = await host.create()
    held = [await watcher.connect(code) for watcher in watchers[1:]]
    extra = await watchers[0].open(f"/ws/tables/{code}/")
    assert (await extra.find(bool))["code"] == "too_many_watchers"
    await host.sit(code)
    await held[0].until(lambda: held[0].table["seats"])


async def test_a_large_body_is_refused_whether_or_not_it_says_its_length(limited_site):
    async def chunks():
        for _ in range(9):
            yield b" " * 8192

    visitor = neighbours(limited_site)[0]
    for content in (b" " * 65_537, chunks()):
        answer = await visitor.request("POST", "/api/tables/", content=content)
        assert (answer.status_code, "65536" in answer.json()["error"]) == (413, True)


async def test_the_number_of_tables_is_capped(serve):
    visitor = Visitor(await serve(ONO_MAX_TABLES=2))
    statuses = [(await visitor.post("/api/tables/")).status_code for _ in range(3)]
    assert statuses == [201, 201, 429]


async def test_forwarded_headers_count_only_from_a_trusted_proxy(serve, server):
    wary = await serve(ONO_TRUSTED_PROXIES="127.0.0.9", ONO_MAX_TABLES_PER_MINUTE=1)
    assert [
        (await v.post("/api/tables/")).status_code for v, _ in map(neighbours, [[wary] * 2] * 2)
    ] == [201, 429]
    for target, secure in ((wary, False), (server, True)):
        page = await Visitor(target, {"X-Forwarded-Proto": "https"}).get("/")
        assert {"Secure" in cookie for cookie in page.headers.get_list("set-cookie")} == {secure}
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]
