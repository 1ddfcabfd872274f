"""What every page gets: a visitor, the content security policy, and cookies to suit the scheme."""

from collections.abc import Awaitable, Callable

from asgiref.sync import markcoroutinefunction
from django.http import HttpResponse
from django.utils.translation import get_language_from_request

from games.visitor import Visitor
from lobby.requests import VisitorRequest
from ono_site import identity

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; manifest-src 'self'; media-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


class SiteMiddleware:
    sync_capable = False
    async_capable = True

    def __init__(self, get_response: Callable[[VisitorRequest], Awaitable[HttpResponse]]) -> None:
        self._get_response = get_response
        markcoroutinefunction(self)

    async def __call__(self, request: VisitorRequest) -> HttpResponse:
        token = request.COOKIES.get(identity.COOKIE, "")
        if not identity.visitor_id(token):
            token = identity.new_token()
        address = identity.counted_address(request.META.get("REMOTE_ADDR", ""))
        language = get_language_from_request(request)
        request.visitor = Visitor(identity.visitor_id(token), address, language)

        response = await self._get_response(request)
        response.headers.setdefault("Content-Security-Policy", _POLICY)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        # On plain HTTP a browser ignores this header, and logs an error for it on every page.
        if request.is_secure():
            response.headers["Cross-Origin-Opener-Policy"] = "same-origin"
        # A response that anyone may cache must not carry one visitor's cookie.
        if "public" not in response.headers["Cache-Control"]:
            response.set_cookie(
                identity.COOKIE, token, identity.COOKIE_SECONDS, httponly=True, samesite="Lax"
            )
        for cookie in response.cookies.values():
            cookie["secure"] = request.is_secure()
        return response
