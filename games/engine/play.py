"""What an action does. Every move of every round goes through `apply`."""

from msgspec.structs import replace

from games.engine import hands
from games.engine.actions import CALL, CHALLENGE, DRAW, PASS, TABLE, TURN_VERBS, Action
from games.engine.cards import PENALTY, PLUS_FOUR, REVERSE, SKIP, Card, colour_of, face_of
from games.engine.events import (
    Called,
    Caught,
    Challenged,
    Event,
    Exposed,
    Passed,
    Played,
    Reversed,
    Skipped,
    Threatened,
    Won,
)
from games.engine.legal import legal_actions
from games.engine.refusals import refusal
from games.engine.rules import CATCH_CARDS, FAILED_CHALLENGE_EXTRA_CARDS, MAX_TURNS
from games.engine.scoring import points_in, round_points
from games.engine.state import State, Suspect


def apply(before: State, seat: int, action: Action) -> tuple[State, list[Event]]:
    """The state after the action, and what everyone saw. Raises `Refused` if it is not legal."""
    if seat >= len(before.hands) or action.listed not in legal_actions(before, seat):
        raise refusal(before, seat, action)
    state = replace(before)
    events: list[Event] = []
    if action.verb in TURN_VERBS:
        _take_turn(state, seat, action, events)
    elif action.verb == CALL:
        hands.end_exposure(state, seat)
        events.append(Called(seat))
    elif action.target is not None:
        hands.end_exposure(state, action.target)
        events.append(Caught(action.target, None if seat == TABLE else seat))
        hands.draw_cards(state, action.target, CATCH_CARDS, "catch", events)
    return state, events


def take_effect(state: State, seat: int, card: Card, events: list[Event]) -> None:
    """Moves the turn on from `seat`, as the card that it played says."""
    face = face_of(card)
    if face == REVERSE:
        state.direction = -state.direction
        events.append(Reversed(state.direction))
    _give_turn(state, state.seat_after(seat))
    if card in PENALTY:
        state.pending += PENALTY[card]
        events.append(Threatened(state.current, state.pending))
        if state.rules.stacking == "off" and not state.suspect:
            _take_penalty(state, events)
    elif face == SKIP or (face == REVERSE and len(state.hands) == 2):
        events.append(Skipped(state.current))
        _give_turn(state, state.seat_after(state.current))


def _take_turn(state: State, seat: int, action: Action, events: list[Event]) -> None:
    hands.end_exposure(state, seat)
    state.turns += 1
    suspect, state.suspect = state.suspect, None
    if action.card:
        _play(state, seat, action, action.card, events)
    elif action.verb == DRAW and state.pending:
        _take_penalty(state, events)
    elif action.verb == DRAW:
        hands.draw_for_turn(state, events)
    elif action.verb == PASS:
        events.append(Passed(seat))
        state.empty_passes += state.drawn is None
        _give_turn(state, state.seat_after(seat))
    elif action.verb == CHALLENGE and suspect:
        _challenge(state, suspect, events)

    blocked = state.empty_passes == len(state.hands) or state.turns == MAX_TURNS
    if blocked and state.winner is None:
        lightest = min(range(len(state.hands)), key=lambda each: points_in(state.hands[each]))
        _win(state, lightest, events, blocked=True)


def _play(state: State, seat: int, action: Action, card: Card, events: list[Event]) -> None:
    if card == PLUS_FOUR and state.rules.plus_four == "challenge" and not state.pending:
        colours_held = {colour_of(held) for held in state.hands[seat]} - {None}
        state.suspect = Suspect(seat, guilty=state.colour in colours_held)
    hands.discard(state, seat, card)
    state.colour = action.colour or colour_of(card)
    state.empty_passes = 0
    events.append(Played(seat, card, state.colour, seat != state.current))

    if not state.hands[seat]:
        if card in PENALTY:
            total = state.pending + PENALTY[card]
            hands.draw_cards(state, state.seat_after(seat), total, "penalty", events)
        _win(state, seat, events, blocked=False)
        return

    if action.target is not None:
        hands.swap(state, seat, action.target, events)
    elif state.rules.seven_zero and face_of(card) == "0":
        hands.rotate(state, events)
    elif len(state.hands[seat]) == 1 and action.call:
        events.append(Called(seat))
    elif len(state.hands[seat]) == 1:
        state.exposed = tuple(sorted((*state.exposed, seat)))
        events.append(Exposed(seat))
    take_effect(state, seat, card, events)


def _take_penalty(state: State, events: list[Event]) -> None:
    hands.draw_cards(state, state.current, state.pending, "penalty", events)
    state.pending = 0
    _give_turn(state, state.seat_after(state.current))


def _challenge(state: State, suspect: Suspect, events: list[Event]) -> None:
    challenger, total = state.current, state.pending
    state.pending = 0
    events.append(Challenged(challenger, suspect.seat, suspect.guilty))
    if suspect.guilty:
        hands.draw_cards(state, suspect.seat, total, "challenge", events)
    else:
        total += FAILED_CHALLENGE_EXTRA_CARDS
        hands.draw_cards(state, challenger, total, "challenge", events)
        _give_turn(state, state.seat_after(challenger))


def _give_turn(state: State, seat: int) -> None:
    state.current = seat
    state.drew = False
    state.drawn = None


def _win(state: State, seat: int, events: list[Event], *, blocked: bool) -> None:
    state.winner = seat
    state.points = round_points(state.rules, seat, state.hands)
    state.pending = 0
    state.suspect = None
    state.exposed = ()
    events.append(Won(seat, state.points, blocked))
