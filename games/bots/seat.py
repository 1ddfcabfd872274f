"""Questions that every computer player asks of its view."""

from games.engine.actions import DRAW, PASS, PLAY, TURN_VERBS, read_action, write
from games.engine.cards import BLACK, Card, Colour, face_of
from games.engine.rules import side_of
from games.engine.views import SeatView


def turn_actions(view: SeatView) -> list[str]:
    if view.seat != view.public.current:
        return []
    if not view.public.exposed:
        return view.legal
    return [action for action in view.legal if read_action(action).verb in TURN_VERBS]


def playable_cards(view: SeatView) -> list[Card]:
    """Each once, in the order of the legal actions."""
    return [card for card in dict.fromkeys(read_action(a).card for a in view.legal) if card]


def without_playing(view: SeatView) -> str:
    return PASS if view.public.drew else DRAW


def seat_after(view: SeatView, steps: int = 1) -> int:
    return (view.seat + steps * view.public.direction) % len(view.public.counts)


def is_rival(view: SeatView, seat: int) -> bool:
    return side_of(view.rules, seat) != side_of(view.rules, view.seat)


def rivals(view: SeatView) -> list[int]:
    return [seat for seat in range(len(view.public.counts)) if is_rival(view, seat)]


def partners(view: SeatView) -> list[int]:
    seats = range(len(view.public.counts))
    return [seat for seat in seats if seat != view.seat and not is_rival(view, seat)]


def shortest_rival(view: SeatView) -> int:
    return min(rivals(view), key=view.public.counts.__getitem__)


def cards_gained(view: SeatView, card: Card) -> int:
    """How many more cards the seat holds for the hand that a 7 or a 0 brings it, at best."""
    left = len(view.hand) - 1
    if not (view.rules.seven_zero and left and face_of(card) in ("7", "0")):
        return 0
    giver = shortest_rival(view) if face_of(card) == "7" else seat_after(view, -1)
    return view.public.counts[giver] - left


def play(view: SeatView, card: Card, colour: Colour | None, target: int | None = None) -> str:
    """Names the colour or the seat only if the card needs it. The seat is by default the leader."""
    plain = f"{PLAY} {card}"
    if plain in view.legal:
        return plain
    if card in BLACK:
        return write(plain, colour)
    return write(plain, shortest_rival(view) if target is None else target)
