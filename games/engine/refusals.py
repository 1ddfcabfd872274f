"""Puts into words why an action is not listed. It decides nothing."""

from games.engine.actions import CALL, CATCH, CHALLENGE, DRAW, PASS, TABLE, Action
from games.engine.cards import BLACK, PLUS_FOUR, Card
from games.engine.errors import Refused, gettext_noop
from games.engine.legal import playable, swaps_hands
from games.engine.state import State

_REASONS = {
    "round_over": gettext_noop("The round is over."),
    "no_such_seat": gettext_noop("There is no such seat."),
    "table_only_catches": gettext_noop("The table does nothing but catch a missed call."),
    "call_first": gettext_noop("Call ONO first."),
    "call_not_due": gettext_noop("You have no call to make."),
    "table_catches": gettext_noop("Under these rules only the table catches."),
    "players_catch": gettext_noop("Under these rules only players catch."),
    "not_exposed": gettext_noop("That player cannot be caught."),
    "not_your_turn": gettext_noop("It is not your turn."),
    "already_drew": gettext_noop("You have already drawn. Play a card or pass."),
    "must_play": gettext_noop("You hold a card that you can play, so you may not draw."),
    "draw_first": gettext_noop("Draw before you pass."),
    "no_challenge": gettext_noop("There is no +4 to challenge."),
    "not_in_hand": gettext_noop("That card is not in your hand."),
    "no_answer": gettext_noop("That card does not answer the penalty."),
    "does_not_fit": gettext_noop("That card matches neither the colour nor the number or symbol."),
    "plus_four_forbidden": gettext_noop("You may play a +4 only when no other card fits."),
    "only_drawn_card": gettext_noop("After drawing you may play only the card that you drew."),
    "name_colour": gettext_noop("Name a colour with a black card."),
    "colour_not_needed": gettext_noop("Only a black card names a colour."),
    "name_seat": gettext_noop("Name another player to swap hands with."),
    "seat_not_needed": gettext_noop("That play does not name a player."),
}


def refusal(state: State, seat: int, action: Action) -> Refused:
    return because(_why(state, seat, action))


def because(code: str) -> Refused:
    return Refused(code, _REASONS[code])


def _why(state: State, seat: int, action: Action) -> str:
    automatic = state.rules.ono_call == "auto"
    if state.winner is not None:
        return "round_over"
    if seat >= len(state.hands):
        return "no_such_seat"
    if action.verb == CATCH:
        if automatic == (seat == TABLE):
            return "not_exposed"
        return "table_catches" if automatic else "players_catch"
    if seat == TABLE:
        return "table_only_catches"
    if action.verb == CALL:
        return "call_not_due"
    if automatic and seat in state.exposed:
        return "call_first"
    if seat != state.current:
        return "not_your_turn"
    if action.card:
        return _why_not_play(state, action, action.card)
    return {
        DRAW: "already_drew" if state.drew else "must_play",
        PASS: "draw_first",
        CHALLENGE: "no_challenge",
    }[action.verb]


def _why_not_play(state: State, action: Action, card: Card) -> str:
    if card not in state.hands[state.current]:
        return "not_in_hand"
    if card not in playable(state):
        if state.pending:
            return "no_answer"
        return "plus_four_forbidden" if card == PLUS_FOUR else "does_not_fit"
    if state.drew and state.rules.after_draw == "drawn" and card != state.drawn:
        return "only_drawn_card"
    if (card in BLACK) != (action.colour is not None):
        return "name_colour" if card in BLACK else "colour_not_needed"
    return "name_seat" if swaps_hands(state, state.current, card) else "seat_not_needed"
