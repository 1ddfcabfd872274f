"""The far end of a microphone check, as a program: it plays back what it hears, a second later.

It reads an offer and the relays as one line of JSON, writes its answer as another, and runs until
its input is closed.
"""

import asyncio
import json
import re
import sys
from collections import deque

from aiortc import (
    MediaStreamTrack,
    RTCConfiguration,
    RTCIceServer,
    RTCIceTransportPolicy,
    RTCPeerConnection,
    RTCSessionDescription,
)
from aiortc.sdp import candidate_from_sdp
from av.frame import Frame
from av.packet import Packet

from signalling import ice

# A second of 20 ms frames. Hearing oneself any sooner makes it hard to speak.
_DELAY_FRAMES = 50


class Delayed(MediaStreamTrack):
    kind = "audio"

    def __init__(self, source: MediaStreamTrack) -> None:
        super().__init__()
        self._source = source
        self._frames: deque[Frame | Packet] = deque()  # type: ignore[type-arg]

    async def recv(self) -> Frame | Packet:  # type: ignore[type-arg]
        while len(self._frames) <= _DELAY_FRAMES:
            self._frames.append(await self._source.recv())
        return self._frames.popleft()


async def answer(offer: str, relays: list[RTCIceServer]) -> RTCPeerConnection:
    # aiortc queues without bound whatever it receives and does not send back.
    if re.findall(r"^m=(\w+)", offer, re.MULTILINE) != ["audio"]:
        raise ValueError("not one audio stream")
    policy = RTCIceTransportPolicy.RELAY if relays else RTCIceTransportPolicy.ALL
    connection = RTCPeerConnection(RTCConfiguration(relays, policy))
    # aiortc sends to whatever an offer names. With no candidates it only answers who writes to it.
    bare = [line for line in offer.splitlines() if "candidate" not in line]
    await connection.setRemoteDescription(RTCSessionDescription("\r\n".join([*bare, ""]), "offer"))
    (transceiver,) = connection.getTransceivers()
    connection.addTrack(Delayed(transceiver.receiver.track))
    await connection.setLocalDescription()
    if transceiver.currentDirection != "sendrecv":
        raise ValueError("not in both directions")

    # A relay lets in only those whom we have written to, so name the ones on that same relay.
    own = filter(ice.is_relayed, ice.candidates_in(connection.localDescription.sdp))
    relay_addresses = {candidate_from_sdp(line).ip for line in own}
    for line in filter(ice.is_relayed, ice.candidates_in(offer)):
        candidate = candidate_from_sdp(line.removeprefix("candidate:"))
        if candidate.ip in relay_addresses:
            candidate.sdpMLineIndex = 0
            await connection.addIceCandidate(candidate)
    return connection


async def main() -> None:
    offer, relays = json.loads(sys.stdin.readline())
    connection = await answer(offer, [RTCIceServer(**relay) for relay in relays])
    print(json.dumps(connection.localDescription.sdp), flush=True)
    await asyncio.to_thread(sys.stdin.read)
    await connection.close()


if __name__ == "__main__":
    asyncio.run(main())
