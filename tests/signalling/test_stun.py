import asyncio
import socket
from unittest.mock import Mock

import pytest
from aioice import stun as codec

from signalling import stun
from tests.support.clients import Visitor
from tests.support.servers import PATIENCE, Server, free_port

REQUEST = codec.Message(codec.Method.BINDING, codec.Class.REQUEST)


async def ask(port):
    loop = asyncio.get_running_loop()
    with socket.socket(type=socket.SOCK_DGRAM) as client:
        client.setblocking(False)
        client.connect(("127.0.0.1", port))
        client.send(bytes(REQUEST))
        response = await asyncio.wait_for(loop.sock_recv(client, 200), PATIENCE)
        return codec.parse_message(response).attributes["XOR-MAPPED-ADDRESS"], client.getsockname()


@pytest.mark.parametrize(
    ("host", "told"),
    [("192.0.2.7", "192.0.2.7"), ("2001:db8::7", "2001:db8::7"), ("::ffff:192.0.2.7", "192.0.2.7")],
)
def test_a_binding_request_is_told_where_it_came_from(host, told):
    response = codec.parse_message(stun.answer(bytes(REQUEST), host, 40_001))

    assert response.message_class == codec.Class.RESPONSE
    assert response.transaction_id == REQUEST.transaction_id
    assert response.attributes == {"XOR-MAPPED-ADDRESS": (told, 40_001)}


@pytest.mark.parametrize(
    "packet",
    [
        b"",
        bytes(REQUEST)[:-1],
        bytes(REQUEST) + b"more",
        b"\0\1" + bytes(18),
        bytes(codec.Message(codec.Method.BINDING, codec.Class.RESPONSE)),
        bytes(codec.Message(codec.Method.ALLOCATE, codec.Class.REQUEST)),
    ],
    ids=["empty", "short", "long", "no cookie", "a response", "an allocation"],
)
def test_anything_else_gets_no_answer(packet):
    assert stun.answer(packet, "192.0.2.7", 40_001) is None


def test_answers_are_limited_for_each_address_and_in_all_until_the_next_second():
    clock, transport = Mock(return_value=0), Mock()
    responder = stun.Responder(clock)
    responder.connection_made(transport)

    def answers_to(hosts):
        transport.reset_mock()
        for host in hosts:
            responder.datagram_received(bytes(REQUEST), (host, 40_001))
        return transport.sendto.call_count

    assert answers_to(["192.0.2.7"] * 1000) == stun.ANSWERS_PER_ADDRESS
    assert answers_to(["192.0.2.8"]) == 1
    clock.return_value = 1
    assert answers_to(f"2001:db8::{n:x}" for n in range(6000)) == stun.ANSWERS_IN_ALL


async def test_the_site_answers_on_its_own_port_number(server):
    told, own = await ask(server.port)
    assert told == own


async def test_behind_a_proxy_daphne_answers_where_the_settings_say(serve):
    port = free_port()
    await serve("daphne", ONO_STUN_HOST="127.0.0.1", ONO_STUN_PORT=port)

    told, own = await ask(port)
    assert told == own


async def test_a_taken_port_costs_one_line_in_the_log_and_nothing_else(tmp_path):
    server = Server(tmp_path)
    with socket.socket(type=socket.SOCK_DGRAM) as squatter:
        squatter.bind(("127.0.0.1", server.port))
        await server.start()
        try:
            await Visitor(server).create()
        finally:
            await server.stop()

    assert server.log.count("STUN cannot listen") == 1
    assert "Traceback" not in server.log
