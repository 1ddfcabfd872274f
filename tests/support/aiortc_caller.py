"""A client written from `docs/voice.md` alone. It sits down, talks, and says when it has heard."""

import asyncio
import fractions
import sys
from types import SimpleNamespace

import av
from aiortc import (
    AudioStreamTrack,
    RTCConfiguration,
    RTCIceServer,
    RTCPeerConnection,
    RTCSessionDescription,
)
from aiortc.sdp import candidate_from_sdp

from tests.support.clients import Visitor
from tests.support.voice import RATE, babble


class Babble(AudioStreamTrack):
    sound = babble()
    samples = 0

    async def recv(self):
        await super().recv()  # It keeps the pace of 20 ms a frame.
        frame = av.AudioFrame("s16", "mono", RATE // 50)
        start = self.samples % RATE * 2
        frame.planes[0].update(self.sound[start : start + frame.samples * 2])
        frame.pts, frame.sample_rate = self.samples, RATE
        frame.time_base = fractions.Fraction(1, RATE)
        self.samples += frame.samples
        return frame


async def listen(track):
    while abs((await track.recv()).to_ndarray()).max() < 1000:
        pass
    print("heard", flush=True)
    while True:
        await track.recv()


def person_in(message):
    """Robots do not call each other."""
    return next((peer for peer in message.get("peers", ()) if peer["call"] != "robot"), None)


async def call(url, code):
    visitor = Visitor(SimpleNamespace(url=url))
    await visitor.sit(code, "Robot")
    voice = await visitor.open(f"/ws/voice/{code}/")
    await voice.send("join", call="robot")
    welcome = await voice.find(lambda message: message["type"] == "welcome")
    peer = person_in(await voice.find(person_in))
    servers = [RTCIceServer(**server) for server in welcome["ice_servers"]]
    connection = RTCPeerConnection(RTCConfiguration(servers))
    connection.addTrack(Babble())
    connection.on("track", listen)

    async def describe(link):
        await connection.setLocalDescription()
        own = {"type": connection.localDescription.type, "sdp": connection.localDescription.sdp}
        await voice.send("signal", to=peer["player"], call=peer["call"], link=link, description=own)

    if peer["you_offer"]:
        await describe("only")
    for number in range(1000):
        await voice.until(lambda: len(voice.messages) > number)  # noqa: B023
        signal = voice.messages[number]
        if description := signal.get("description"):
            await connection.setRemoteDescription(RTCSessionDescription(**description))
            if description["type"] == "offer":
                await describe(signal["link"])
        for line in signal.get("candidates", ()):
            candidate = candidate_from_sdp(line.removeprefix("candidate:"))
            candidate.sdpMLineIndex = 0
            await connection.addIceCandidate(candidate)


async def main(url, code, robots=1):
    await asyncio.gather(*(call(url, code) for _ in range(int(robots))))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
