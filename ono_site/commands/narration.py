"""A round or a position in plain English, for the terminal."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import asdict

from games.engine import events
from games.engine.record import Record, replay

_COLOURS = {"R": "red", "Y": "yellow", "G": "green", "B": "blue", None: "any colour"}
_SENTENCES: dict[type, str] = {
    events.Dealt: "{card} is turned up, with {seat} to start",
    events.Played: "{seat} plays {card}",
    events.Drew: "{seat} draws {count}",
    events.Passed: "{seat} passes",
    events.Skipped: "{seat} is skipped",
    events.Reversed: "play reverses",
    events.Threatened: "{seat} faces +{total}",
    events.Challenged: "{seat} challenges {against}",
    events.Swapped: "{seat} swaps hands with {other}",
    events.Rotated: "every hand moves on",
    events.Called: "{seat} calls ONO",
    events.Exposed: "{seat} misses the call",
    events.Caught: "{by} catches {seat}",
    events.Reshuffled: "the discards are shuffled",
    events.Won: "{seat} wins {points} points",
}


def tell_round(record: Record) -> Iterator[str]:
    names = [_printable(name) for name in record.names]
    yield "Rules: " + ", ".join(f"{key} {value}" for key, value in asdict(record.rules).items())
    for number, (state, happened) in enumerate(replay(record)):
        if number == 0:
            yield from _hands(names, state.hands)
        label = str(number - 1) if number else "deal"
        yield f"{label:>5}  " + "; ".join(_sentence(event, names) for event in happened)
        if state.winner is not None:
            yield from _hands(names, state.hands)


def tell_outcome(outcome: dict[str, Any]) -> Iterator[str]:
    if "error" in outcome:
        yield f"Not valid: {outcome['error']}"
    elif "refused" in outcome:
        yield f"Action {outcome['refused']} is refused: {outcome['reason']}"
    else:
        pending = f", +{outcome['pending']} pending" if outcome["pending"] else ""
        yield f"{outcome['top']} on top, {_COLOURS[outcome['colour']]} to follow{pending}."
        names = [f"Seat {seat}" for seat in range(len(outcome["hands"]))]
        for line, legal in zip(_hands(names, outcome["hands"]), outcome["legal"], strict=True):
            yield f"{line}  (may: {', '.join(legal)})" if legal else line
        if outcome["winner"] is not None:
            yield f"Seat {outcome['winner']} wins {outcome['points']} points."


def _sentence(event: events.Event, names: list[str]) -> str:
    values = asdict(event)
    for key in values.keys() & {"seat", "other", "against", "by"}:
        values[key] = "the table" if values[key] is None else names[values[key]]
    sentence = _SENTENCES[type(event)].format_map(values)
    if isinstance(event, events.Played):
        named = f", naming {_COLOURS[event.colour]}" if event.card[0] != event.colour else ""
        return sentence + named + (" out of turn" if event.jumped else "")
    if isinstance(event, events.Challenged):
        return sentence + (", rightly" if event.guilty else ", wrongly")
    return sentence


def _hands(names: list[str], hands: Sequence[Sequence[str]]) -> Iterator[str]:
    for name, hand in zip(names, hands, strict=True):
        yield f"{name}: {' '.join(hand) or 'no cards'}"


def _printable(name: str) -> str:
    """A file's names must not drive the terminal, nor turn the sentence around them."""
    shown = "".join(character for character in name[:80] if character.isprintable())
    return shown if shown.isascii() else f"\u2068{shown}\u2069"
