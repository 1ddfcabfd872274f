"""Whom the learner meets, and under which rules."""

from collections.abc import Mapping
from functools import partial
from random import Random
from typing import Final, get_args, get_type_hints

from games.bots.arena import PLAYERS
from games.bots.memory import Memory
from games.bots.player import Player
from games.bots.seat import play, playable_cards, seat_after, without_playing
from games.bots.tips import SHORT_HAND, ranked_colours
from games.engine.cards import BLACK, CARDS, NUMBERS, PENALTY, face_of
from games.engine.rules import MIN_TEAM_SEATS, PRESETS, Rules
from games.engine.views import SeatView

OPPONENTS: Final = ("random", "tips", "itself", "quirky", "easy", "medium")
"""`itself` is the learner, and `quirky` a new player with tastes of its own in every round."""

_SWITCHES = ("must_play", "draw_to_match", "opening_effect", "seven_zero", "jump_in")
_CHOICES = {
    name: get_args(get_type_hints(Rules)[name]) for name in ("stacking", "after_draw", "plus_four")
}
_SYMBOL_FACES = sorted({face_of(card) for card in CARDS if card not in NUMBERS})


def pick(shares: Mapping[str, float], rng: Random) -> str:
    return rng.choices(list(shares), list(shares.values()))[0]


def pick_rules(variant: str, seats: int, rng: Random) -> Rules:
    """A preset by name, or `any` mix of options."""
    if variant in PRESETS:
        return PRESETS[variant]
    options = {name: rng.choice(values) for name, values in _CHOICES.items()}
    options |= {name: rng.random() < 0.3 for name in _SWITCHES}
    teams = seats >= MIN_TEAM_SEATS and seats % 2 == 0 and rng.random() < 0.5
    return Rules(**options, teams=teams, hand_size=rng.choice((3, 5, 7, 7, 10)))


def opponent(name: str, rng: Random) -> Player:
    if name != "quirky":
        return PLAYERS[name]
    tastes = {face: rng.gauss(-1, 1.5) for face in _SYMBOL_FACES}
    hoards = rng.choice((0, 0, 0.5, 1))
    return Player(partial(_quirky_turn, tastes, hoards, rng.uniform(0, 4)))


def _quirky_turn(
    tastes: dict[str, float],
    hoards: float,
    aggression: float,
    view: SeatView,
    memory: Memory,
    rng: Random,
) -> str:
    cards = playable_cards(view)
    if not cards:
        return without_playing(view)
    colours = ranked_colours(view.hand)
    alarmed = view.public.counts[seat_after(view)] <= SHORT_HAND

    def appeal(card: str) -> float:
        attack = aggression * (alarmed and card not in NUMBERS) * (1 + (card in PENALTY))
        length = 0 if card in BLACK else -0.4 * colours.index(card[0])
        return tastes.get(face_of(card), 0) + attack + length + rng.random()

    card = max(cards, key=appeal)
    at_ease = not alarmed and len(view.hand) > SHORT_HAND and without_playing(view) in view.legal
    if at_ease and card not in NUMBERS and appeal(card) < -1 and rng.random() < hoards:
        return without_playing(view)
    return play(view, card, colours[0])
