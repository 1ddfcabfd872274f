"""A request as the site's middleware hands it to the lobby."""

from django.http import HttpRequest

from games.visitor import Visitor


class VisitorRequest(HttpRequest):
    visitor: Visitor
