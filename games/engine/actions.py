"""What a seat can do, and the notation in which it is written: `play W+4 G ono`, `draw`, `catch 2`."""

import re
from functools import lru_cache
from typing import Final

from msgspec import Struct

from games.engine.cards import CARDS, Card, Colour
from games.engine.errors import Unreadable, gettext_noop

PLAY: Final = "play"
DRAW: Final = "draw"
PASS: Final = "pass"
CHALLENGE: Final = "challenge"
CALL: Final = "ono"
CATCH: Final = "catch"
TURN_VERBS: Final = frozenset({PLAY, DRAW, PASS, CHALLENGE})

# Stands where a seat would, for the catch that the table makes itself.
TABLE: Final = -1

MAX_LENGTH: Final = 64

_ACTION = re.compile(
    r"(?P<bare>DRAW|PASS|CHALLENGE|ONO)"
    r"|CATCH (?P<caught>\d{1,3})"
    r"|PLAY (?P<card>\S+)(?: (?P<colour>[RYGB]))?(?: (?P<target>\d{1,3}))?(?P<call> ONO)?"
)
_ACTOR = re.compile(r"\s*(?P<actor>\d{1,3}|table)\s+(?P<action>.*)", re.IGNORECASE | re.DOTALL)
_CARDS = {card: card for card in CARDS}


class Action(Struct, frozen=True):
    verb: str
    listed: str
    """The action as it stands in a list of legal actions, which leaves out the call."""
    card: Card | None = None
    colour: Colour | None = None
    target: int | None = None
    call: bool = False


def write(*words: str | int | None) -> str:
    return " ".join(str(word) for word in words if word is not None)


def with_call(action: str) -> str:
    """Adds the call to a play. That is always safe, as a call that is not due is ignored."""
    return f"{action} {CALL}" if action.startswith(PLAY) else action


def read_card(text: str) -> Card:
    written = re.sub(r"\d", lambda digit: str(int(digit[0])), text[:MAX_LENGTH].strip().upper())
    if written not in _CARDS:
        raise Unreadable(gettext_noop("%(text)r is not a card."), text=text[:MAX_LENGTH])
    return _CARDS[written]


@lru_cache(maxsize=1024)
def read_action(text: str) -> Action:
    """Letter case, spacing and the script of the digits do not matter."""
    match = len(text) <= MAX_LENGTH and _ACTION.fullmatch(" ".join(text.upper().split()))
    if not match:
        raise Unreadable(gettext_noop("%(text)r is not an action."), text=text[:MAX_LENGTH])
    if match["bare"]:
        return Action(match["bare"].lower(), match["bare"].lower())
    if match["caught"]:
        caught = int(match["caught"])
        return Action(CATCH, write(CATCH, caught), target=caught)
    card, colour = read_card(match["card"]), match["colour"]
    target = int(match["target"]) if match["target"] else None
    listed = write(PLAY, card, colour, target)
    return Action(PLAY, listed, card, colour, target, call=bool(match["call"]))


def read_move(text: str) -> tuple[int, Action]:
    """A move is an action after its seat, as positions and saved rounds list them: `0 play R7`."""
    match = _ACTOR.fullmatch(text)
    if not match:
        raise Unreadable(
            gettext_noop("%(text)r does not start with a seat's number."), text=text[:MAX_LENGTH]
        )
    seat = int(match["actor"]) if match["actor"].isdigit() else TABLE
    return seat, read_action(match["action"])


def write_move(seat: int, action: Action) -> str:
    move = f"{'table' if seat == TABLE else seat} {action.listed}"
    return f"{move} {CALL}" if action.call else move
