"""A finished round with all hands open. Its address and contents say nothing of its table."""

from itertools import islice
from typing import Final

import msgspec
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_safe
from msgspec import Struct

from games.bots.review import review as review_seat
from games.engine.events import Event
from games.engine.record import Record, replay
from games.engine.state import Cards
from games.engine.views import PublicView, public_view
from games.service import hard_player
from games.service.current import current_service
from games.visitor import AVATARS
from lobby.api import round_download
from lobby.errors import answers_refusals
from lobby.pacing import Lane, paced
from lobby.profiles import avatar_name
from lobby.refusals import NotFound
from lobby.requests import VisitorRequest

STEPS_IN_A_PART: Final = 200
MOST_REMARKS: Final = 5
REVIEWED_ACTIONS: Final = 2000
"""Far more than a real round has. It bounds how long one review can keep the others waiting."""

_COMPUTERS = {avatar.title(): avatar for avatar in AVATARS}
_stepping = Lane(places=64)
_reviewing = Lane(places=12)


class Step(Struct, frozen=True, gc=False):
    hands: tuple[Cards, ...]
    view: PublicView
    events: list[Event]


@require_safe
@answers_refusals
async def page(request: VisitorRequest, replay_id: str) -> HttpResponse:
    record = await _record(replay_id)
    players = [_player(name) for name in record.names]
    context = {
        "replay_id": replay_id,
        "players": players,
        "winner": players[record.result.winner]["name"],
        "points": record.result.points,
        "teams": record.rules.teams,
        "last_step": len(record.actions),
        "seat": request.GET.get("seat", str(record.result.winner)),
        "round": {"id": replay_id, "names": [p["name"] for p in players], "part": STEPS_IN_A_PART},
    }
    return render(request, "lobby/replay.html", context)


@require_safe
@answers_refusals
async def download(request: VisitorRequest, replay_id: str) -> HttpResponse:
    return round_download(await _file(replay_id), f"ono-round-{replay_id[:8]}.json")


@require_safe
@answers_refusals
async def steps(request: VisitorRequest, replay_id: str, part: str) -> HttpResponse:
    """Step 0 is the deal, and step N the round after N actions."""
    record, first = await _record(replay_id), int(part) * STEPS_IN_A_PART
    if first > len(record.actions):
        raise NotFound("no_step", gettext_noop("The round is not that long."))
    found = []
    async with _stepping.turn():
        states = enumerate(islice(replay(record), first + STEPS_IN_A_PART))
        async for number, (state, events) in paced(states):
            if number >= first:
                found.append(Step(state.hands, public_view(state), events))
    return _json(found)


@require_safe
@answers_refusals
async def review(request: VisitorRequest, replay_id: str, seat: str) -> HttpResponse:
    record = await _record(replay_id)
    if int(seat) >= len(record.names):
        raise NotFound("no_seat", gettext_noop("There is no such seat."))
    async with _reviewing.turn():
        await hard_player.load()
        reviewed = islice(review_seat(record, int(seat)), REVIEWED_ACTIONS)
        remarks = [remark async for remark in paced(reviewed) if remark]
    clearest = sorted(remarks, key=lambda remark: -remark.margin)[:MOST_REMARKS]
    return _json(
        {
            "remarks": sorted(clearest, key=lambda remark: remark.action),
            "reviewed": min(len(record.actions), REVIEWED_ACTIONS),
        }
    )


async def _file(replay_id: str) -> bytes:
    file = await current_service().store.load_replay(replay_id.lower())
    if file is None:
        raise NotFound("no_replay", gettext_noop("There is no replay at this address."))
    return file


async def _record(replay_id: str) -> Record:
    return msgspec.json.decode(await _file(replay_id), type=Record)


def _player(name: str) -> dict[str, str | None]:
    """A saved round has only names, and a computer player's is that of its avatar."""
    avatar = _COMPUTERS.get(name)
    return {"name": avatar_name(avatar) if avatar else name, "avatar": avatar}


def _json(answer: object) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(answer), content_type="application/json")
