"""Sitting down, getting up, and moving to another device."""

from hashlib import sha256

from games.bots.levels import Level
from games.engine.errors import Refused, gettext_noop
from games.table.commands import ClaimSeat, OfferSeat, React, Rename, Sit
from games.table.context import Context
from games.table.events import Reacted, TableEvent
from games.table.model import STAND_IN_LEVEL, Offer, Player, Table
from games.visitor import AVATARS, Avatar, clean_name


def new_person(
    table: Table, visitor: str, name: str, avatar: Avatar | None, context: Context
) -> Player:
    name = clean_name(name, context.limits)
    return Player(_new_id(context), name, avatar or _spare_avatar(table, context), visitor)


def new_computer(table: Table, level: Level, context: Context) -> Player:
    avatar = _spare_avatar(table, context)
    return Player(_new_id(context), avatar.title(), avatar, level=level)


def free_seats(table: Table) -> int:
    return max(0, table.size - len(table.players()))


def table_full() -> Refused:
    return Refused("table_full", gettext_noop("Every seat at this table is taken."))


def take_free_seat(table: Table, player: Player) -> None:
    if None in table.seats:
        table.seats[table.seats.index(None)] = player
    else:
        table.seats.append(player)


def why_not_sit(table: Table, visitor: str) -> Refused | None:
    if table.person(visitor):
        return _already_seated()
    if table.kind == "quick":
        return Refused("quick_match_only", gettext_noop("Quick match fills this table's seats."))
    if table.locked and visitor != table.host:
        return Refused("locked", gettext_noop("The host has locked this table."))
    # Once play has begun, a computer player gives way to a person.
    taken = list(table.people()) if table.round else table.seated()
    return table_full() if len(taken) >= table.size else None


def sit(table: Table, visitor: str, command: Sit, context: Context) -> None:
    if refusal := why_not_sit(table, visitor):
        raise refusal
    player = new_person(table, visitor, command.name, command.avatar, context)
    if table.live_round or not free_seats(table):
        table.queue.append(player)
    else:
        take_free_seat(table, player)


def rename(table: Table, visitor: str, command: Rename, context: Context) -> None:
    player = table.own_player(visitor)
    player.name = clean_name(command.name, context.limits)
    player.avatar = command.avatar or player.avatar


def leave(table: Table, visitor: str, context: Context) -> None:
    vacate(table, table.own_player(visitor), context)
    if visitor == table.host:
        pass_hosting(table)


def vacate(table: Table, player: Player, context: Context) -> None:
    if player in table.queue:
        table.queue.remove(player)
        return
    successor = None
    if table.live_round or (table.kind == "quick" and table.round):
        successor = new_computer(table, STAND_IN_LEVEL, context)
        successor.score = player.score
    table.seats[table.seats.index(player)] = successor


def pass_hosting(table: Table) -> None:
    """To the first person present, or failing that to the first of any."""
    others = [player for player in table.people() if player.visitor != table.host]
    if others:
        table.host = max(others, key=table.is_present).visitor


def react(table: Table, visitor: str, command: React, context: Context) -> list[TableEvent]:
    seat = table.own_seat(visitor)
    player = table.player_at(seat)
    if context.now - player.reacted_at < context.delays.reaction:
        raise Refused("too_many_reactions", gettext_noop("Wait a moment between reactions."))
    player.reacted_at = context.now
    return [Reacted(seat, command.reaction)]


def offer_seat(table: Table, visitor: str, command: OfferSeat, context: Context) -> None:
    until = context.now + context.delays.seat_link
    table.own_player(visitor).offer = Offer(_hash(command.token), until)


def claim_seat(table: Table, visitor: str, command: ClaimSeat, context: Context) -> None:
    if table.person(visitor):
        raise _already_seated()
    token_hash = _hash(command.token)
    for player in table.people():
        offer = player.offer
        if offer and offer.token_hash == token_hash and context.now <= offer.until:
            if table.host == player.visitor:
                table.host = visitor
            # A new id ends the old device's voice links.
            player.id, player.visitor, player.offer = _new_id(context), visitor, None
            return
    raise Refused("link_expired", gettext_noop("This link has expired or has already been used."))


def _already_seated() -> Refused:
    return Refused("already_seated", gettext_noop("You already have a seat at this table."))


def _hash(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def _new_id(context: Context) -> str:
    return context.rng.randbytes(6).hex()


def _spare_avatar(table: Table, context: Context) -> Avatar:
    taken = {player.avatar for player in table.players()}
    return context.rng.choice([avatar for avatar in AVATARS if avatar not in taken] or AVATARS)
