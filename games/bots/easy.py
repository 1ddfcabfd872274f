"""A beginner: plays whatever catches the eye, spends black cards early and watches nobody."""

from random import Random

from games.bots.memory import Memory
from games.bots.seat import play, playable_cards, without_playing
from games.bots.tips import ranked_colours
from games.engine.cards import BLACK, COLOURS
from games.engine.views import SeatView

_SHOWS_OFF_A_BLACK_CARD = 0.4
_NAMES_ANY_COLOUR = 0.4


def easy_turn(view: SeatView, memory: Memory, rng: Random) -> str:
    cards = playable_cards(view)
    if not cards:
        return without_playing(view)
    black = [card for card in cards if card in BLACK]
    card = rng.choice(black if black and rng.random() < _SHOWS_OFF_A_BLACK_CARD else cards)
    careless = rng.random() < _NAMES_ANY_COLOUR
    return play(view, card, rng.choice(COLOURS) if careless else ranked_colours(view.hand)[0])
