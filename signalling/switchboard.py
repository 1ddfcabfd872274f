"""One player's place in a table's voice chat: who else is there, and the signals between them.

Nothing is stored. Each socket learns of the others from their notes, so any process can die.
"""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from games.engine.errors import Refused, Unreadable, gettext_noop
from games.wire.update import encode
from signalling import ice
from signalling.notes import Carried, Gone, Here, Note
from signalling.wire import Join, LeftMessage, Peer, PeersMessage, Signal, SignalMessage


class Switchboard:
    def __init__(
        self,
        player: str,
        write: Callable[[bytes], None],
        pass_on: Callable[[Note], None],
        *,
        relay_only: bool,
    ) -> None:
        self.player = player
        self.relay_only = relay_only
        self._write = write
        self._pass_on = pass_on
        self._here: Here | None = None
        self._peers: dict[str, Here] = {}
        self._seated: set[str] = set()

    def join(self, request: Join, worker: str, now: float) -> None:
        if self._here and self._here.call == request.call:
            self._here = replace(self._here, microphone=request.microphone)
        else:
            self._here = Here(self.player, now, worker, request.call, request.microphone)
            self._peers.clear()
        self.announce()

    def announce(self) -> None:
        if self._here:
            self._pass_on(self._here)

    def leave(self, *, hung_up: bool) -> None:
        here, self._here = self._here, None
        self._peers.clear()
        if here:
            self._pass_on(Gone(here, hung_up))

    def signal(self, request: Signal) -> None:
        peer, description = self._peers.get(request.to), request.description
        if not (self._here and peer and peer.call == request.call):
            raise Refused("no_peer", gettext_noop("That player is not in this voice chat."))
        if not (description or request.candidates):
            raise Unreadable(gettext_noop("A signal needs a description or candidates."))
        if description and (description.type == "offer") != self._offers_to(peer):
            raise Refused("wrong_side", gettext_noop("The server names the side that offers."))
        candidates = request.candidates + ice.candidates_in(description.sdp if description else "")
        if self.relay_only and not all(map(ice.is_relayed, candidates)):
            raise Refused(
                "relay_only", gettext_noop("Between strangers, voice must go through the relay.")
            )
        message = SignalMessage(self.player, request.link, description, request.candidates)
        self._pass_on(Carried(self._here, peer, encode(message)))

    def is_replaced_by(self, note: Note) -> bool:
        here = self._here
        return isinstance(note, Here) and here is not None and _is_later(note, here)

    def hear(self, note: Note) -> None:
        if self._here is None:
            return
        if isinstance(note, Here):
            self._meet(note)
        elif isinstance(note, Carried):
            if _is_same(note.to, self._here) and self._knows(note.sender):
                self._write(note.frame)
        elif self._knows(note.who):
            del self._peers[note.who.player]
            if note.hung_up:
                self._write(encode(LeftMessage(note.who.player)))
            self._list_peers()

    def follow_table(self, seated: set[str], workers: Collection[str]) -> None:
        """Drops whoever has lost their seat, or was connected to a process that has died."""
        unseated, self._seated = self._seated - seated, seated
        if self._here is None:
            return
        for player in unseated:
            self._write(encode(LeftMessage(player)))
        lost = [p for p in self._peers.values() if p.player in unseated or p.worker not in workers]
        for peer in lost:
            del self._peers[peer.player]
        if lost:
            self._list_peers()

    def _meet(self, peer: Here) -> None:
        known = self._peers.get(peer.player)
        if peer.player == self.player or peer.player not in self._seated:
            return
        if known and (known == peer or _is_later(known, peer)):
            return
        self._peers[peer.player] = peer
        self._list_peers()
        if not (known and _is_same(known, peer)):
            self.announce()

    def _knows(self, peer: Here) -> bool:
        known = self._peers.get(peer.player)
        return known is not None and _is_same(known, peer)

    def _offers_to(self, peer: Here) -> bool:
        """Two browsers that offer at the same instant often hang, so only one side ever does."""
        return self.player < peer.player

    def _list_peers(self) -> None:
        peers = [
            Peer(peer.player, peer.call, peer.microphone, self._offers_to(peer))
            for peer in self._peers.values()
        ]
        self._write(encode(PeersMessage(peers)))


def _is_same(one: Here, other: Here) -> bool:
    return (one.player, one.since) == (other.player, other.since)


def _is_later(one: Here, other: Here) -> bool:
    return one.player == other.player and one.since > other.since
