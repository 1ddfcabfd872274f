"""The name and avatar under which a visitor sits down."""

from games.service.ways_in import Profile
from games.visitor import AVATARS
from lobby.requests import VisitorRequest


def profile_of(request: VisitorRequest) -> Profile:
    avatar = AVATARS[int(request.visitor.id[-4:], 16) % len(AVATARS)]
    return Profile(avatar.title(), avatar)
