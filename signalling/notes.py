"""What a table's voice sockets tell each other, on this process and on others."""

import msgspec
from msgspec import Struct

from signalling.wire import Microphone


class Here(Struct, frozen=True, array_like=True, tag=True):
    player: str
    since: float
    """When this socket joined. Of two sockets of one player, the later counts."""
    worker: str
    call: str
    microphone: Microphone


class Gone(Struct, frozen=True, array_like=True, tag=True):
    who: Here
    hung_up: bool
    """If not, only the socket has gone, and the sound may well carry on."""


class Carried(Struct, frozen=True, array_like=True, tag=True):
    sender: Here
    to: Here
    frame: bytes


Note = Here | Gone | Carried

write_note = msgspec.msgpack.Encoder().encode
read_note = msgspec.msgpack.Decoder(Note).decode
