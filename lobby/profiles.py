"""The name and avatar under which a visitor sits down, remembered in a cookie."""

from contextlib import suppress
from typing import Final
from urllib.parse import quote, unquote

from django.conf import settings
from django.http import HttpResponse
from django.utils.translation import gettext, gettext_noop
from msgspec import Struct

from games.engine.errors import Refused
from games.service.current import current_service
from games.service.ways_in import Profile
from games.visitor import AVATARS, Avatar, clean_name
from lobby.requests import VisitorRequest

COOKIE: Final = "ono_profile"

# Whole names, since in many languages an adjective changes with its noun.
_FRIENDLY_NAMES: Final[dict[Avatar, tuple[str, ...]]] = {
    "falcon": (gettext_noop("Swift Falcon"), gettext_noop("Golden Falcon")),
    "oryx": (gettext_noop("Noble Oryx"), gettext_noop("Silver Oryx")),
    "camel": (gettext_noop("Patient Camel"), gettext_noop("Jolly Camel")),
    "fox": (gettext_noop("Clever Fox"), gettext_noop("Desert Fox")),
    "cat": (gettext_noop("Lucky Cat"), gettext_noop("Curious Cat")),
    "owl": (gettext_noop("Wise Owl"), gettext_noop("Night Owl")),
    "turtle": (gettext_noop("Calm Turtle"), gettext_noop("Turbo Turtle")),
    "dolphin": (gettext_noop("Happy Dolphin"), gettext_noop("Pearl Dolphin")),
    "lion": (gettext_noop("Brave Lion"), gettext_noop("Royal Lion")),
    "rabbit": (gettext_noop("Nimble Rabbit"), gettext_noop("Magic Rabbit")),
    "bee": (gettext_noop("Busy Bee"), gettext_noop("Honey Bee")),
    "crab": (gettext_noop("Dancing Crab"), gettext_noop("Captain Crab")),
}


class Chosen(Struct, frozen=True):
    avatar: Avatar
    name: str = ""
    """Empty for the friendly name, which follows the avatar and the language."""


def profile_of(request: VisitorRequest) -> Profile:
    return shown(request, _remembered(request))


def shown(request: VisitorRequest, chosen: Chosen) -> Profile:
    names = _FRIENDLY_NAMES[chosen.avatar]
    friendly = names[_lot(request) // len(AVATARS) % len(names)]
    return Profile(chosen.name or gettext(friendly), chosen.avatar)


def avatar_name(avatar: Avatar) -> str:
    """`static/js/shared/names.js` marks these for translation."""
    return gettext(avatar.title())


def choose(request: VisitorRequest, name: str, avatar: Avatar | None) -> Chosen:
    """Raises `Refused` for a name that no table would take."""
    current = _remembered(request).avatar
    if name.strip() in ("", shown(request, Chosen(current)).name):
        return Chosen(avatar or current)
    return Chosen(avatar or current, clean_name(name, current_service().limits))


def remember(response: HttpResponse, chosen: Chosen) -> None:
    value = f"{chosen.avatar}:{quote(chosen.name, safe='')}"
    response.set_cookie(COOKIE, value, settings.LANGUAGE_COOKIE_AGE, httponly=True, samesite="Lax")


def _remembered(request: VisitorRequest) -> Chosen:
    written, _, name = request.COOKIES.get(COOKIE, "").partition(":")
    by_lot = AVATARS[_lot(request) % len(AVATARS)]
    avatar = next((each for each in AVATARS if each == written), by_lot)
    if name:
        with suppress(Refused):
            return Chosen(avatar, clean_name(unquote(name), current_service().limits))
    return Chosen(avatar)


def _lot(request: VisitorRequest) -> int:
    return int(request.visitor.id[-4:], 16)
