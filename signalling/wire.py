"""The voice protocol as types. `docs/voice.md` describes each."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, field

from games.wire.messages import ErrorMessage, PongMessage
from games.wire.requests import Ping

Name = Annotated[str, Meta(min_length=1, max_length=40)]
Sdp = Annotated[str, Meta(min_length=1, max_length=16_384)]
Candidate = Annotated[str, Meta(max_length=400, pattern=r"^candidate:[ -~]+$")]
Microphone = Literal["on", "muted", "off"]
Outcome = Literal[
    "direct", "relayed", "no_route", "no_permission", "no_https", "no_microphone", "microphone_busy"
]


class Description(Struct, frozen=True):
    type: Literal["offer", "answer"]
    sdp: Sdp


class Join(Struct, frozen=True, tag="join"):
    """Sent again with the same `call` after reconnecting, and when the microphone changes."""

    call: Name
    microphone: Microphone = "on"


class HangUp(Struct, frozen=True, tag="hang_up"):
    pass


class Signal(Struct, frozen=True, tag="signal"):
    to: Name
    call: Name
    """The receiver's, so that what was meant for a page that has reloaded is dropped."""
    link: Name
    """Chosen by the offerer for each peer connection."""
    description: Description | None = None
    candidates: Annotated[list[Candidate], Meta(max_length=40)] = []


class Check(Struct, frozen=True, tag="check"):
    """An offer of one audio stream, which the server plays back."""

    sdp: Sdp


class Report(Struct, frozen=True, tag="report"):
    outcome: Outcome


VoiceRequest = Join | HangUp | Signal | Check | Report | Ping


class IceServer(Struct, frozen=True):
    urls: list[str]
    username: str | UnsetType = UNSET
    credential: str | UnsetType = UNSET


class WelcomeMessage(Struct, frozen=True, tag="welcome"):
    player: str
    ice_servers: list[IceServer]
    relay_only: bool
    patience: int
    """Milliseconds to give each attempt at a link."""


class Peer(Struct, frozen=True):
    player: str
    call: str
    microphone: Microphone
    you_offer: bool


class PeersMessage(Struct, frozen=True, tag="peers"):
    peers: list[Peer]


class LeftMessage(Struct, frozen=True, tag="left"):
    player: str


class SignalMessage(Struct, frozen=True, tag="signal"):
    sender: str = field(name="from")
    link: str
    description: Description | None
    candidates: list[str]


class EchoMessage(Struct, frozen=True, tag="echo"):
    sdp: str
    lasts: int
    """Milliseconds until the server hangs up."""


VoiceMessage = (
    WelcomeMessage
    | PeersMessage
    | LeftMessage
    | SignalMessage
    | EchoMessage
    | PongMessage
    | ErrorMessage
)
