"""The two fixed opponents that strength is measured against. `docs/bots.md` defines them."""

from random import Random
from typing import Final

from games.bots.memory import Memory
from games.bots.player import Player
from games.bots.seat import play, playable_cards, seat_after, without_playing
from games.bots.tips import CALM, best_card, danger, ranked_colours
from games.engine.actions import read_action
from games.engine.views import SeatView


def random_turn(view: SeatView, memory: Memory, rng: Random) -> str:
    cards = playable_cards(view)
    if not cards:
        return without_playing(view)
    card = rng.choice([held for held in view.hand if held in cards])
    return rng.choice([action for action in view.legal if read_action(action).card == card])


def tips_turn(view: SeatView, memory: Memory, rng: Random) -> str:
    cards = playable_cards(view)
    if not cards:
        return without_playing(view)
    counts = view.public.counts
    others = counts[: view.seat] + counts[view.seat + 1 :]
    threat = CALM if view.public.pending else danger(counts[seat_after(view)], others)
    colours = ranked_colours(view.hand)
    return play(view, best_card(cards, colours, threat), colours[0])


REFERENCES: Final = {"random": Player(random_turn), "tips": Player(tips_turn)}
