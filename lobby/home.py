"""The home page and what its buttons do. All of it works without JavaScript."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from games.engine.errors import Refused
from games.engine.rules import MAX_SEATS, MIN_SEATS, Rules
from games.service import ways_in
from games.service.current import current_service
from games.store.base import Unavailable
from games.visitor import AVATARS
from lobby import profiles
from lobby.errors import answers_refusals
from lobby.forms import PracticeForm, ProfileForm, QuickMatchForm, TableForm
from lobby.options import levels
from lobby.requests import VisitorRequest

_OTHER_SIZES = [size for size in range(MIN_SEATS, MAX_SEATS + 1) if size not in (2, 4)]


@require_safe
async def home(request: VisitorRequest) -> HttpResponse:
    return await _page(request)


@require_POST
async def save_profile(request: VisitorRequest) -> HttpResponse:
    form = ProfileForm(request)
    return _go(form, "home") if form.is_valid() else await _page(request, form)


@require_POST
@answers_refusals
async def make_table(request: VisitorRequest) -> HttpResponse:
    form = TableForm(request)
    if not form.is_valid():
        return await _page(request, form)
    seats = form.cleaned_data["seats"]
    code = await ways_in.make_table(current_service(), request.visitor, seats, Rules())
    return _go(form, "table", code)


@require_POST
@answers_refusals
async def quick_match(request: VisitorRequest) -> HttpResponse:
    form = QuickMatchForm(request)
    if not form.is_valid():
        return await _page(request, form)
    profile, seats = profiles.shown(request, form.chosen), form.cleaned_data["seats"]
    code = await ways_in.quick_match(current_service(), request.visitor, profile, seats)
    return _go(form, "table", code)


@require_POST
@answers_refusals
async def practice(request: VisitorRequest, level: str) -> HttpResponse:
    form = PracticeForm(request, level=level)
    if not form.is_valid():
        return await _page(request, form)
    profile, asked = profiles.shown(request, form.chosen), form.cleaned_data
    code = await ways_in.start_practice(
        current_service(), request.visitor, profile, asked["seats"], asked["level"], Rules()
    )
    return _go(form, "table", code)


@require_safe
@answers_refusals
async def join(request: VisitorRequest) -> HttpResponse:
    room = await current_service().find(request.GET.get("code", ""), request.visitor)
    return redirect("table", room.code)


@require_POST
@answers_refusals
async def leave(request: VisitorRequest) -> HttpResponse:
    try:
        await ways_in.leave(current_service(), request.visitor, request.POST.get("code", ""))
    except Refused as refusal:
        # A second tap, or a second tab, finds the seat already given up.
        if refusal.code != "not_seated":
            raise
    return redirect("home")


def _go(form: ProfileForm, page: str, *arguments: str) -> HttpResponse:
    response = redirect(page, *arguments)
    # A program that posts only `seats` leaves the profile as it is.
    if "name" in form.data:
        profiles.remember(response, form.chosen)
    return response


async def _page(request: VisitorRequest, refused: ProfileForm | None = None) -> HttpResponse:
    try:
        held = await ways_in.held_seats(current_service(), request.visitor)
    except Unavailable:
        held = []
    profile = profiles.profile_of(request)
    typed = refused.data if refused else {}
    context = {
        "name": typed.get("name", profile.name),
        "avatar": typed["avatar"] if typed.get("avatar") in AVATARS else profile.avatar,
        "errors": refused.errors if refused else {},
        "avatars": {avatar: profiles.avatar_name(avatar) for avatar in AVATARS},
        "held": held,
        "other_sizes": _OTHER_SIZES,
        "levels": levels(),
    }
    return render(request, "lobby/home.html", context, status=400 if refused else 200)
