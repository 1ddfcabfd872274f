"""The ways to a table: with friends, in practice, by quick match, and back to a seat."""

import secrets
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from msgspec import Struct

from games.bots.levels import Level
from games.engine.errors import Refused
from games.engine.rules import MIN_TEAM_SEATS, PRESETS, Rules, check_seats
from games.service.room import Change
from games.service.service import Service
from games.store.base import Unavailable
from games.table import changes, hosting, pairing
from games.table.commands import Leave
from games.table.context import Context
from games.table.model import Kind, Phase, Table
from games.visitor import Avatar, Visitor
from games.wire import views
from games.wire.messages import Roster

T = TypeVar("T")


class Profile(Struct, frozen=True):
    name: str
    avatar: Avatar | None = None


class HeldSeat(Struct, frozen=True):
    phase: Phase
    table: Roster


async def make_table(
    service: Service, visitor: Visitor, size: int, rules: Rules, *, adults: bool = False
) -> str:
    if size < MIN_TEAM_SEATS:  # A larger table may still start with a seat empty.
        check_seats(rules, size)
    hosting.check_sips(rules, "private", adults, service.context())
    await service.gate.count_table(visitor.address)
    return await service.create(partial(_new, "private", size, rules, visitor.id))


async def start_practice(
    service: Service, visitor: Visitor, profile: Profile, size: int, level: Level, rules: Rules
) -> str:
    def build(code: str, context: Context) -> Table:
        table = _new("practice", size, rules, visitor.id, code, context)
        changes.join(visitor.id, profile.name, profile.avatar, table, context)
        pairing.fill(table, level, context)
        return table

    check_seats(rules, size)
    hosting.check_sips(rules, "practice", False, service.context())
    await service.gate.count_table(visitor.address)
    code = await service.create(build)
    await service.store.note_seat(visitor.id, code, time.time())
    return code


async def quick_match(service: Service, visitor: Visitor, profile: Profile, size: int) -> str:
    """Seats the visitor at the table that is filling up. Asking again gives the same seat."""
    await service.gate.count_quick_match(visitor.address)
    store = service.store
    join = partial(changes.join, visitor.id, profile.name, profile.avatar)
    async with store.lock_queue():
        if code := await _keep_or_give_up_place(service, visitor, size):
            return code
        code = await store.filling(size)
        if not (code and await _joined(service, code, join)):
            code = await service.create(partial(_new, "quick", size, PRESETS["ono"], None))
            await store.set_filling(size, code)
            await service.room(code).change(join)
        await store.note_seat(visitor.id, code, time.time())
        return code


async def held_seats(service: Service, visitor: Visitor) -> list[HeldSeat]:
    def look(table: Table, context: Context) -> HeldSeat:
        return HeldSeat(table.phase, views.roster(table, context))

    return list((await _look_at_seats(service, visitor, look)).values())


async def leave(service: Service, visitor: Visitor, typed_code: str) -> None:
    room = await service.find(typed_code, visitor)
    await room.change(partial(changes.obey, visitor.id, Leave(secrets.token_hex(8))))


def _new(
    kind: Kind, size: int, rules: Rules, host: str | None, code: str, context: Context
) -> Table:
    return hosting.new_table(code, kind, size, rules, host, context)


async def _joined(service: Service, code: str, join: Change) -> bool:
    try:
        await service.room(code).change(join)
    except Refused as refusal:
        if refusal.code in ("table_full", "no_table", "damaged"):
            return False
        raise
    return True


async def _keep_or_give_up_place(service: Service, visitor: Visitor, size: int) -> str | None:
    """Nobody is in two quick matches: a current one of this size stands, and any other is left."""

    def is_current(table: Table, context: Context) -> bool | None:
        if table.kind != "quick":
            return None
        if table.round is None:
            player = table.own_player(visitor.id)
            return table.size == size and not pairing.has_gone(table, player, context)
        gone_for = context.now - table.away.get(visitor.id, context.now)
        return table.size == size and table.phase == "playing" and gone_for < context.delays.absence

    for code, current in (await _look_at_seats(service, visitor, is_current)).items():
        if current:
            return code
        if current is not None:
            await leave(service, visitor, code)
    return None


async def _look_at_seats(
    service: Service, visitor: Visitor, look: Callable[[Table, Context], T]
) -> dict[str, T]:
    """Looks at each table where the visitor has a seat, and forgets those that they have left."""

    def look_if_seated(table: Table, context: Context) -> T:
        table.own_player(visitor.id)
        return look(table, context)

    seen = {}
    for code in await service.store.noted_seats(visitor.id):
        try:
            seen[code] = await service.room(code).read(look_if_seated)
        except Unavailable:
            raise
        except Refused as refusal:
            if refusal.code == "not_seated":
                await service.store.forget_seat(visitor.id, code)
    return seen
