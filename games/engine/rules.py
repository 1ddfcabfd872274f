"""The options that make a variant, and the presets that name some."""

from collections.abc import Mapping
from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta, Struct

from games.engine.errors import Refused, Unreadable, gettext_noop

MIN_SEATS: Final = 2
MAX_SEATS: Final = 10
MIN_TEAM_SEATS: Final = 4

CATCH_CARDS: Final = 2
FAILED_CHALLENGE_EXTRA_CARDS: Final = 2
CAUGHT_SIPS: Final = 3
WINNER_SIPS: Final = 5
SIPS_AGE: Final = 21

# A round that nobody tries to win is ended as blocked, so that its record cannot grow for ever.
MAX_TURNS: Final = 10_000


class Rules(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    """The defaults are the `ono` preset. A new option's default must leave saved rounds as they were."""

    stacking: Literal["off", "same", "progressive", "any"] = "progressive"
    must_play: bool = False
    after_draw: Literal["any", "drawn"] = "any"
    draw_to_match: bool = False
    plus_four: Literal["free", "strict", "challenge"] = "free"
    ono_call: Literal["auto", "catch"] = "auto"
    opening_effect: bool = False
    seven_zero: bool = False
    jump_in: bool = False
    teams: bool = False
    target: Annotated[int, Meta(ge=0, le=1000)] = 0
    hand_size: Annotated[int, Meta(ge=3, le=10)] = 7
    sips: bool = False


PRESETS: Final = {
    "ono": Rules(),
    "classic": Rules(
        stacking="off",
        must_play=True,
        after_draw="drawn",
        plus_four="strict",
        ono_call="catch",
        opening_effect=True,
        target=500,
    ),
    "party": Rules(
        stacking="any",
        after_draw="drawn",
        plus_four="challenge",
        ono_call="catch",
        opening_effect=True,
        seven_zero=True,
        jump_in=True,
    ),
}
_PRESET_NAMES = {rules: name for name, rules in PRESETS.items()}


def read_rules(written: Mapping[str, object]) -> Rules:
    """Reads a preset and the options that differ from it: `{"preset": "party", "teams": true}`."""
    options = {
        name: value.strip().lower() if isinstance(value, str) else value
        for name, value in written.items()
    }
    preset = options.pop("preset", "ono")
    if not isinstance(preset, str) or preset not in PRESETS:
        raise Unreadable(
            gettext_noop("rules.preset must be one of: %(presets)s."), presets=", ".join(PRESETS)
        )
    try:
        return msgspec.convert(msgspec.structs.asdict(PRESETS[preset]) | options, Rules)
    except msgspec.ValidationError as error:
        raise Unreadable(gettext_noop("The rules are not valid: %(why)s."), why=error) from None


def preset_of(rules: Rules) -> str | None:
    return _PRESET_NAMES.get(rules)


def check_seats(rules: Rules, seats: int) -> None:
    if refusal := why_not_seats(rules, seats):
        raise refusal


def why_not_seats(rules: Rules, seats: int) -> Refused | None:
    if not MIN_SEATS <= seats <= MAX_SEATS:
        return Refused(
            "seat_count",
            gettext_noop("A round needs %(least)d to %(most)d players."),
            least=MIN_SEATS,
            most=MAX_SEATS,
        )
    if rules.teams and (seats < MIN_TEAM_SEATS or seats % 2):
        return Refused(
            "uneven_teams",
            gettext_noop("Teams need an even number of seats, and at least %(least)d."),
            least=MIN_TEAM_SEATS,
        )
    return None


def side_of(rules: Rules, seat: int) -> int:
    """Seats with the same side win and score together."""
    return seat % 2 if rules.teams else seat
