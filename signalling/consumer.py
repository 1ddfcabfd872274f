"""The voice socket, `/ws/voice/CODE/`. Sound goes between browsers; only signals pass here."""

import asyncio
import time
from collections.abc import Awaitable
from typing import Any

import msgspec
from django.conf import settings

from games import metrics
from games.engine.errors import Refused, gettext_noop
from games.sockets.guarded import GuardedConsumer
from games.table import changes
from games.table.context import Context
from games.table.model import Table
from games.wire.messages import PongMessage
from games.wire.update import Update, encode
from signalling import check, ice, wire
from signalling.config import Voice
from signalling.notes import read_note, write_note
from signalling.switchboard import Switchboard


class VoiceConsumer(GuardedConsumer[wire.VoiceRequest]):
    decoder = msgspec.json.Decoder(wire.VoiceRequest)

    _board: Switchboard
    _revision = -1
    _cut_off: Refused | None = None
    _welcomed_at = 0.0
    _check: asyncio.Task[None] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:  # noqa: ANN401
        self._voice: Voice = settings.ONO.voice
        _, port = scope.get("server") or (None, None)
        self._own_stun = ice.own_stun(self._voice, scope["origin"], port)
        await super().__call__(scope, receive, send)

    def admit(self, table: Table, context: Context) -> None:
        player = self._own_player(table)
        among_strangers = table.kind == "quick"
        if among_strangers and not self._voice.relays:
            raise Refused(
                "voice_off",
                gettext_noop(
                    "Voice is off in quick match here: this server has no relay to hide your "
                    "address from strangers."
                ),
            )
        self.check_tabs(
            sum(
                isinstance(guest, VoiceConsumer) and guest.visitor.id == self.visitor.id
                for guest in self.room.guests
            )
        )
        self._worker = context.worker
        self._board = Switchboard(
            player,
            self.line.write,
            lambda note: self.room.pass_on(write_note(note)),
            relay_only=among_strangers,
        )

    def handle(self, request: wire.VoiceRequest) -> Awaitable[None] | None:
        # Frames that were already on their way can still arrive after the close.
        if self._cut_off:
            raise self._cut_off
        match request:
            case wire.Signal():
                self._board.signal(request)
            case wire.Join():
                self._board.join(request, self._worker, time.time())
            case wire.HangUp():
                self._board.leave(hung_up=True)
            case wire.Report():
                metrics.voice_outcomes[request.outcome] += 1
            case wire.Check():
                return self._start_check(request.sdp)
            case _:
                self._answer_ping()
        return None

    def show(self, update: Update, ack: str | None) -> None:
        table = update.table
        if table.revision == self._revision or self._cut_off:
            return
        self._revision = table.revision
        try:
            self._own_player(table)
        except Refused as refusal:
            self.turn_away(refusal)
            return
        if not self._welcomed_at:
            self._welcome()
        people = {player.id for player in table.seated() if player.visitor}
        self._board.follow_table(people, table.connections)

    def hear(self, payload: bytes) -> None:
        if self._cut_off:
            return
        note = read_note(payload)
        if self._board.is_replaced_by(note):
            self.turn_away(
                Refused("replaced", gettext_noop("You have joined voice in another tab."))
            )
        else:
            self._board.hear(note)

    def turn_away(self, refusal: Refused) -> None:
        self._cut_off = refusal
        super().turn_away(refusal)

    async def left(self) -> None:
        self._board.leave(hung_up=False)
        await self._end_check()

    def _own_player(self, table: Table) -> str:
        changes.check_welcome(table, self.visitor.id)
        return table.player_at(table.own_seat(self.visitor.id)).id

    def _answer_ping(self) -> None:
        self.expect_pings()
        self.line.write(encode(PongMessage(self.room.version)))
        if len(self.room.workers) > 1:
            self._board.announce()  # A note to another process can be lost.
        half_spent = self._welcomed_at + self.service.delays.turn_credentials / 2
        if self._voice.relays and time.time() > half_spent:
            self._welcome()

    def _welcome(self) -> None:
        self._welcomed_at = time.time()
        board, patience = self._board, int(self.service.delays.voice_link * 1000)
        servers = self._relays() or self._own_stun
        welcome = wire.WelcomeMessage(board.player, servers, board.relay_only, patience)
        self.line.write(encode(welcome))

    def _relays(self) -> list[wire.IceServer]:
        expires = time.time() + self.service.delays.turn_credentials
        return ice.coturn(self._voice, self._board.player, expires) if self._voice.relays else []

    async def _start_check(self, offer: str) -> None:
        await self._end_check()
        self._check = asyncio.create_task(self._play_back(offer))

    async def _play_back(self, offer: str) -> None:
        try:
            await check.play_back(
                self.service,
                self.visitor.address,
                offer,
                self._relays(),
                lambda echo: self.line.write(encode(echo)),
            )
        except Refused as refusal:
            self.refuse(refusal, "check")

    async def _end_check(self) -> None:
        if self._check:
            self._check.cancel()
            await asyncio.wait([self._check])
