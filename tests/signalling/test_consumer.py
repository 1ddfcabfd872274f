import asyncio
import base64
import hmac
import time

import pytest

from tests.support.clients import Visitor
from tests.support.servers import eventually

OFFER = {"type": "offer", "sdp": "v=0\r\n"}
ANSWER = {"type": "answer", "sdp": "v=0\r\n"}
DIRECT = "candidate:1 1 udp 2122260223 192.0.2.7 50000 typ host"
RELAYED = "candidate:2 1 udp 41885439 203.0.113.1 50000 typ relay raddr 0.0.0.0 rport 0"
TURN = {"ONO_TURN_URLS": "turn:relay.test:3478", "ONO_TURN_SECRET": "open sesame"}


class Caller:
    """A seated player with a voice socket."""

    def __init__(self, visitor, code, seat):
        self.visitor, self.code, self.seat = visitor, code, seat
        self.id = seat.you["player"]

    async def join(self, call="first", server=None):
        self.call = call
        self.voice = await self.visitor.open(f"/ws/voice/{self.code}/", server)
        self.welcome = await self.next("welcome")
        await self.voice.send("join", call=call)
        return self

    async def next(self, type_, start=0):
        return await self.voice.find(lambda message: message["type"] == type_, start)

    def heard(self, type_):
        return [message for message in self.voice.messages if message["type"] == type_]

    @property
    def peers(self):
        lists = self.heard("peers")
        return {peer["player"]: peer for peer in lists[-1]["peers"]} if lists else {}

    async def meet(self, *others):
        wanted = {other.id: other.call for other in others}
        await self.voice.until(lambda: {id_: p["call"] for id_, p in self.peers.items()} == wanted)

    def signal(self, other, **fields):
        return {"to": other.id, "call": other.call, "link": "a", **fields}

    async def catch_up(self):
        start = len(self.voice.messages)
        await self.voice.send("ping")
        await self.next("pong", start)


async def in_voice(*servers):
    """One caller on each server, the host first, who have all met."""
    visitors = [Visitor(server) for server in servers]
    code = await visitors[0].create(seats=len(servers))
    callers = [Caller(visitor, code, await visitor.sit(code)) for visitor in visitors]
    await asyncio.gather(*(caller.join() for caller in callers))
    for caller in callers:
        await caller.meet(*(other for other in callers if other is not caller))
    return callers


def offerer_first(one, other):
    return (one, other) if one.peers[other.id]["you_offer"] else (other, one)


async def last_words(socket):
    await eventually(lambda: socket.closed)
    return socket.messages[-1]["code"], socket.connection.close_code


async def exchange(one, other):
    offerer, answerer = offerer_first(one, other)
    await offerer.voice.send("signal", **offerer.signal(answerer, description=OFFER))
    offer = await answerer.next("signal")
    await answerer.voice.send("signal", **answerer.signal(offerer, description=ANSWER))
    answer = await offerer.next("signal")
    assert (offer["from"], offer["description"]) == (offerer.id, OFFER)
    assert (answer["from"], answer["description"]) == (answerer.id, ANSWER)


async def test_of_ten_who_join_at_once_exactly_one_of_each_pair_offers(server):
    callers = await in_voice(*[server] * 10)

    for one in callers:
        for other in callers:
            if one is not other:
                assert one.peers[other.id]["you_offer"] != other.peers[one.id]["you_offer"]


async def test_a_signal_reaches_its_receiver_alone_under_the_senders_true_name(server):
    sam, noor, third = await in_voice(server, server, server)

    await sam.voice.send("signal", **sam.signal(noor, candidates=[DIRECT], **{"from": third.id}))

    signal = await noor.next("signal")
    await third.catch_up()
    assert (signal["from"], signal["candidates"]) == (sam.id, [DIRECT])
    assert not third.heard("signal")


async def test_signals_pass_under_daphne(serve):
    server = await serve("daphne")
    await exchange(*await in_voice(server, server))


async def test_a_table_spread_over_two_processes_signals_and_outlives_one(serve, redis):
    settings = {"ONO_REDIS_URL": redis.url, "ONO_DELAY_HEARTBEAT": 0.5}
    one, other = await serve(**settings), await serve(**settings)
    host, noor, third = await in_voice(one, other, other)
    await exchange(host, noor)

    await host.seat.do("remove", player=third.id)
    assert await last_words(third.voice) == ("removed", 4400)

    await other.stop()
    await host.meet()
    assert [message["player"] for message in host.heard("left")] == [third.id]
    await noor.join(server=one)
    await host.meet(noor)


async def test_the_socket_is_closed_to_a_watcher_and_to_a_seat_of_another_table(server):
    sam, _ = await in_voice(server, server)
    stranger, _ = await in_voice(server, server)

    for visitor in (Visitor(server), stranger.visitor):
        socket = await visitor.open(f"/ws/voice/{sam.code}/")
        assert await last_words(socket) == ("not_seated", 4400)
        assert len(socket.messages) == 1
    refusal = await stranger.voice.ask("signal", **stranger.signal(sam, candidates=[DIRECT]))
    assert refusal["code"] == "no_peer"


@pytest.mark.parametrize("how", ["leave", "remove", "claim_seat"])
async def test_whoever_loses_their_seat_is_cut_off_at_once(server, how):
    host, noor = await in_voice(server, server)

    if how == "leave":
        await noor.seat.do("leave")
    elif how == "remove":
        await host.seat.do("remove", player=noor.id)
    else:
        await noor.seat.do("offer_seat", token="t" * 32)
        await (await Visitor(server).connect(noor.code)).do("claim_seat", token="t" * 32)

    assert await last_words(noor.voice) == ("removed" if how == "remove" else "not_seated", 4400)
    assert (await host.next("left"))["player"] == noor.id
    await host.meet()


async def test_a_lost_socket_is_no_hang_up_until_its_player_is_removed(server):
    host, noor = await in_voice(server, server)

    await noor.voice.close()
    await host.meet()
    assert not host.heard("left")

    await host.seat.do("remove", player=noor.id)
    assert (await host.next("left"))["player"] == noor.id


async def test_muting_and_hanging_up_are_told_to_the_others(server):
    sam, noor = await in_voice(server, server)

    await sam.voice.send("join", call=sam.call, microphone="muted")
    await noor.voice.until(lambda: noor.peers[sam.id]["microphone"] == "muted")
    await sam.voice.send("hang_up")

    assert (await noor.next("left"))["player"] == sam.id


async def test_a_new_page_replaces_the_old_and_gets_nothing_meant_for_it(server):
    sam, noor = await in_voice(server, server)
    old, stale = sam.voice, noor.signal(sam, candidates=[DIRECT])

    await sam.join("second")

    assert await last_words(old) == ("replaced", 4400)
    await noor.meet(sam)
    assert (await noor.voice.ask("signal", **stale))["code"] == "no_peer"
    await exchange(sam, noor)


async def test_voice_carries_on_when_seats_are_renumbered_for_a_round(server):
    host, noor, third = await in_voice(server, server, server)

    await noor.seat.do("leave")
    await host.seat.do("start")

    await exchange(host, third)


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({}, "malformed"),
        ({"description": ANSWER}, "wrong_side"),
        ({"description": {"type": "rollback", "sdp": "v=0"}}, "malformed"),
        ({"description": {"type": "offer", "sdp": "v" * 20_000}}, "malformed"),
        ({"description": {"type": "offer", "sdp": "v" * 70_000}}, "too_large"),
        ({"candidates": [DIRECT] * 41}, "malformed"),
        ({"candidates": [f"{DIRECT}\r\na=evil"]}, "malformed"),
        ({"candidates": [DIRECT], "to": "nobody"}, "no_peer"),
    ],
)
async def test_a_bad_signal_is_refused_and_reaches_nobody(server, fields, code):
    sam, noor = offerer_first(*await in_voice(server, server))

    refusal = await sam.voice.ask("signal", **sam.signal(noor, **fields))

    await noor.catch_up()
    assert refusal["code"] == code
    assert not noor.heard("signal")


async def test_a_flood_of_signals_is_refused_and_the_game_goes_on(serve):
    server = await serve(ONO_MAX_COMMANDS_PER_SECOND=1, ONO_MAX_COMMAND_BURST=10)
    sam, noor = await in_voice(server, server)

    for _ in range(100):
        await sam.voice.send("signal", **sam.signal(noor, candidates=[DIRECT]))

    await sam.voice.until(lambda: len(sam.heard("error")) + len(noor.heard("signal")) > 80)
    await noor.catch_up()
    assert {error["code"] for error in sam.heard("error")} == {"too_fast"}
    assert len(noor.heard("signal")) < 30
    await sam.seat.do("start")


async def test_with_no_set_up_the_only_ice_server_is_the_site_itself(server):
    sam, _ = await in_voice(server, server)

    assert sam.welcome["ice_servers"] == [{"urls": [f"stun:127.0.0.1:{server.port}"]}]
    assert not sam.welcome["relay_only"]


async def strangers(server):
    visitors = [Visitor(server), Visitor(server)]
    codes = [await visitor.create("/api/quick-match/", seats=2) for visitor in visitors]
    return [Caller(v, code, await v.connect(code)) for v, code in zip(visitors, codes, strict=True)]


async def test_quick_match_has_no_voice_without_a_relay(server):
    sam, _ = await strangers(server)

    socket = await sam.visitor.open(f"/ws/voice/{sam.code}/")

    assert await last_words(socket) == ("voice_off", 4400)


async def test_strangers_can_pass_each_other_no_address_but_the_relays(serve):
    sam, noor = [await each.join() for each in await strangers(await serve(**TURN))]
    await sam.meet(noor)
    await noor.meet(sam)
    sam, noor = offerer_first(sam, noor)

    for fields in (
        {"candidates": [RELAYED, DIRECT]},
        {"description": {"type": "offer", "sdp": f"v=0\r\na={DIRECT}\r\n"}},
    ):
        assert (await sam.voice.ask("signal", **sam.signal(noor, **fields)))["code"] == "relay_only"
    await sam.voice.send("signal", **sam.signal(noor, candidates=[RELAYED]))

    assert sam.welcome["relay_only"]
    assert (await noor.next("signal"))["candidates"] == [RELAYED]


async def test_relay_credentials_are_short_lived_and_renewed(serve):
    server = await serve(**TURN, ONO_DELAY_TURN_CREDENTIALS=1)
    sam, _ = await in_voice(server, server)

    stun, turn = sam.welcome["ice_servers"]
    expires, player = turn["username"].split(":")
    signed = hmac.digest(b"open sesame", turn["username"].encode(), "sha1")
    assert (stun["urls"], turn["urls"]) == (["stun:relay.test:3478"], ["turn:relay.test:3478"])
    assert (player, turn["credential"]) == (sam.id, base64.b64encode(signed).decode())
    assert int(expires) <= time.time() + 1

    async def renewed():
        await sam.catch_up()
        return sam.heard("welcome")[-1]["ice_servers"][1]["username"] > turn["username"]

    await eventually(renewed)
