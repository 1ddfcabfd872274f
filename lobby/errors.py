"""What a visitor is shown when a request cannot be served: a page, or JSON under `/api/`."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from games.engine.errors import Refused
from lobby.refusals import explain


def refusal_page(request: HttpRequest, refusal: Refused) -> HttpResponse:
    message, status = explain(refusal)
    return _answer(request, status, refusal.code, message)


def _answer(request: HttpRequest, status: int, code: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"error": message, "code": code}, status=status)
    context = {"code": code, "message": message, "status": status}
    return render(request, "lobby/error.html", context, status=status)
