"""The pages that are only for reading. Their numbers come from the code that enforces them."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.engine import cards
from games.engine import rules as engine
from games.service.current import current_service
from games.table.model import TURN_SECONDS
from games.table.moves import TIMEOUTS_BEFORE_COVER
from lobby.options import options, presets
from lobby.requests import VisitorRequest

_EACH_COLOUR = [card for card in cards.DECK if cards.colour_of(card) == cards.COLOURS[0]]

_NUMBERS = {
    "deck": len(cards.DECK),
    "least": engine.MIN_SEATS,
    "most": engine.MAX_SEATS,
    "least_for_teams": engine.MIN_TEAM_SEATS,
    "hand": engine.Rules().hand_size,
    "black": cards.DECK.count(cards.COLOUR_CARD),
    "symbol_points": cards.SYMBOL_POINTS,
    "black_points": cards.BLACK_POINTS,
    "catch": engine.CATCH_CARDS,
    "guilty": cards.PENALTY[cards.PLUS_FOUR],
    "innocent": cards.PENALTY[cards.PLUS_FOUR] + engine.FAILED_CHALLENGE_EXTRA_CARDS,
    "target": engine.PRESETS["classic"].target,
    "turns": f"{engine.MAX_TURNS:,}",
    "caught_sips": engine.CAUGHT_SIPS,
    "winner_sips": engine.WINNER_SIPS,
    "age": engine.SIPS_AGE,
    "private_turn": TURN_SECONDS["private"],
    "quick_turn": TURN_SECONDS["quick"],
    "timeouts": TIMEOUTS_BEFORE_COVER,
}


@require_safe
async def rules(request: VisitorRequest) -> HttpResponse:
    service, named = current_service(), presets()
    delays = service.delays
    context = _NUMBERS | {
        "suit": _EACH_COLOUR,
        "call_seconds": f"{delays.call:g}",
        "catch_seconds": f"{delays.catch:g}",
        "fill_seconds": f"{delays.quick_match:g}",
        "absence_seconds": f"{delays.absence:g}",
        "sips_allowed": service.sips_allowed,
        "presets": named,
        "options": [
            (option, [option.label_of(getattr(preset.rules, option.name)) for preset in named])
            for option in options(sips_allowed=service.sips_allowed)
        ],
    }
    return render(request, "lobby/rules.html", context)


@require_safe
async def privacy(request: VisitorRequest) -> HttpResponse:
    return render(request, "lobby/privacy.html", {"days": current_service().limits.idle_days})
