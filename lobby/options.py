"""The rules' options and presets in words, in the active language.

Which options exist, and the values that each takes, come from the engine's types.
"""

from typing import Literal

from django.utils.translation import gettext, pgettext
from msgspec import Struct, inspect

from games.bots.levels import Level
from games.engine.rules import PRESETS, SIPS_AGE, Rules

Value = str | int | bool

_FIELDS = inspect.type_info(Rules).fields  # type: ignore[attr-defined]


class Choice(Struct, frozen=True):
    value: Value
    label: str


class Option(Struct, frozen=True):
    name: str
    label: str
    explanation: str
    kind: Literal["switch", "choice", "number"]
    choices: list[Choice]
    """Every value of a switch or a choice; of a number, only those that have a name."""
    least: int | None = None
    most: int | None = None

    def label_of(self, value: Value) -> str:
        return next((choice.label for choice in self.choices if choice.value == value), str(value))


class Preset(Struct, frozen=True):
    name: str
    label: str
    explanation: str
    rules: Rules


def options(*, sips_allowed: bool) -> list[Option]:
    wording = _option_wording()
    return [
        _option(field, *wording[field.name])
        for field in _FIELDS
        if sips_allowed or field.name != "sips"
    ]


def presets() -> list[Preset]:
    wording = {
        "ono": (
            pgettext("preset", "ONO"),
            gettext("Quick and forgiving: pass penalties on, and draw whenever you like."),
        ),
        "classic": (
            pgettext("preset", "Classic"),
            gettext("The traditional game: no passing on, and a match of several rounds."),
        ),
        "party": (
            pgettext("preset", "Party"),
            gettext("Everything at once: swaps, jump-ins, bluffs and towering penalties."),
        ),
    }
    return [Preset(name, *wording[name], rules) for name, rules in PRESETS.items()]


def levels() -> dict[Level, str]:
    return {"easy": gettext("Easy"), "medium": gettext("Medium"), "hard": gettext("Hard")}


def _option(field: inspect.Field, label: str, explanation: str, values: dict[Value, str]) -> Option:
    named = [Choice(value, text) for value, text in values.items()]
    if isinstance(field.type, inspect.LiteralType):
        assert set(values) == set(field.type.values), f"{field.name} needs a label for each value"
        return Option(field.name, label, explanation, "choice", named)
    if isinstance(field.type, inspect.IntType):
        return Option(field.name, label, explanation, "number", named, field.type.ge, field.type.le)
    switch = [Choice(False, pgettext("option", "Off")), Choice(True, pgettext("option", "On"))]
    return Option(field.name, label, explanation, "switch", switch)


def _option_wording() -> dict[str, tuple[str, str, dict[Value, str]]]:
    return {
        "stacking": (
            gettext("Passing it on"),
            gettext("Which cards answer a +2 or +4, sending a bigger penalty to the next player."),
            {
                "off": gettext("Not allowed"),
                "same": gettext("Same card only"),
                "progressive": gettext("Same or higher"),
                "any": gettext("Any +2 or +4"),
            },
        ),
        "must_play": (
            gettext("Must play"),
            gettext("You cannot draw while you hold a card that you could play."),
            {},
        ),
        "after_draw": (
            gettext("After drawing"),
            gettext("What you may still play once you have drawn."),
            {"any": gettext("Any card that fits"), "drawn": gettext("Only the drawn card")},
        ),
        "draw_to_match": (
            gettext("Draw until it fits"),
            gettext("A draw goes on until you get a card that you can play."),
            {},
        ),
        "plus_four": (
            gettext("Playing a +4"),
            gettext(
                "Whether a +4 is always allowed, a last resort, or a bluff that can be called."
            ),
            {
                "free": gettext("Any time"),
                "strict": gettext("Last resort"),
                "challenge": gettext("Open to challenge"),
            },
        ),
        "ono_call": (
            gettext("A missed call"),
            gettext("Who catches a player who is down to one card and forgets to call ONO."),
            {"auto": gettext("The table catches"), "catch": gettext("Players catch")},
        ),
        "opening_effect": (
            gettext("First card counts"),
            gettext("A special card that is turned up at the deal takes effect."),
            {},
        ),
        "seven_zero": (
            gettext("Sevens and zeros"),
            gettext("A 7 swaps your hand with a player you pick. A 0 moves every hand along."),
            {},
        ),
        "jump_in": (
            gettext("Jump in"),
            gettext("Hold the very same card as the top one? Play it out of turn."),
            {},
        ),
        "teams": (
            gettext("Teams"),
            gettext("Two sides sit in alternate seats, and partners win and score together."),
            {},
        ),
        "target": (
            gettext("Points to win"),
            gettext("Rounds go on until someone has this many points."),
            {0: gettext("One round")},
        ),
        "hand_size": (
            gettext("Cards dealt"),
            gettext("How many cards each player starts with."),
            {},
        ),
        "sips": (
            gettext("Sips"),
            gettext("A drinking tally for players of %(age)d and over. It changes no play.")
            % {"age": SIPS_AGE},
            {},
        ),
    }
