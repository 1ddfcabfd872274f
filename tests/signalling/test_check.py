from pathlib import Path

from aiortc import RTCConfiguration, RTCPeerConnection

from tests.support.clients import Visitor
from tests.support.servers import eventually


async def offer(*kinds, direction="sendrecv"):
    connection = RTCPeerConnection(RTCConfiguration([]))
    for kind in kinds:
        connection.addTransceiver(kind, direction)
    description = await connection.createOffer()
    await connection.close()
    return description.sdp


async def voice_socket(server):
    visitor = Visitor(server)
    code = await visitor.create()
    await visitor.sit(code)
    return await visitor.open(f"/ws/voice/{code}/")


async def check(voice, sdp):
    start = len(voice.messages)
    await voice.send("check", sdp=sdp)
    answer = await voice.find(lambda message: message["type"] in ("echo", "error"), start)
    return answer.get("code", "echo")


def libraries(server):
    return Path(f"/proc/{server.process.pid}/maps").read_text()


def children(server):
    threads = Path(f"/proc/{server.process.pid}/task")
    return "".join(file.read_text() for file in threads.glob("*/children"))


async def test_only_an_offer_of_one_audio_stream_both_ways_is_checked(server):
    voice = await voice_socket(server)

    for sdp in (await offer("audio", "video"), await offer("audio", direction="sendonly")):
        assert await check(voice, sdp) == "check_failed"


async def test_checks_are_limited_and_leave_nothing_behind_in_the_server(serve):
    server = await serve(
        "daphne",
        ONO_MAX_MICROPHONE_CHECKS=1,
        ONO_MAX_MICROPHONE_CHECKS_PER_MINUTE=2,
        ONO_DELAY_MICROPHONE_CHECK=600,
    )
    one, other, sdp = await voice_socket(server), await voice_socket(server), await offer("audio")

    assert await check(one, sdp) == "echo"
    assert await check(other, sdp) == "checks_busy"
    assert await check(other, sdp) == "too_many_checks"

    assert children(server)
    await one.close()
    await eventually(lambda: not children(server))
    assert "libavcodec" not in libraries(server)


async def test_a_check_ends_by_itself(serve):
    server = await serve(ONO_DELAY_MICROPHONE_CHECK=0.1)

    assert await check(await voice_socket(server), await offer("audio")) == "echo"

    await eventually(lambda: not children(server))
