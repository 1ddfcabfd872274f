"""`ono arena`: plays computer players against each other."""

import sys
from typing import TYPE_CHECKING

import click
import msgspec

from games.engine.rules import PRESETS, why_not_seats

if TYPE_CHECKING:
    from games.bots.arena import Contest, Tally

MAX_ROUNDS = 100_000_000


@click.command()
@click.option(
    "--players",
    required=True,
    metavar="NAME,NAME…",
    help="One for each seat: easy, medium, hard, or the reference opponents random and tips.",
)
@click.option("--rounds", type=click.IntRange(1, MAX_ROUNDS), default=2000, show_default=True)
@click.option(
    "--preset", type=click.Choice(PRESETS, case_sensitive=False), default="ono", show_default=True
)
@click.option("--seed", default=0, show_default=True, help="The same seed plays the same rounds.")
@click.option("--timing", is_flag=True, help="Add each player's mean CPU time for a decision.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
def arena(players: str, rounds: int, preset: str, seed: int, timing: bool, as_json: bool) -> None:
    """Play computer players against each other on every core, rotating seats."""
    from games.bots.arena import PLAYERS, Contest, Tally, play_contest

    names = tuple(name.strip().lower() for name in players.split(","))
    for name in names:
        if name not in PLAYERS:
            raise _bad_players(f"{name[:40]!r} is not one of {', '.join(PLAYERS)}.")
    if refusal := why_not_seats(PRESETS[preset], len(names)):
        raise _bad_players(str(refusal))

    contest, tally = Contest(names, PRESETS[preset], seed), Tally()
    hidden = not sys.stderr.isatty()
    with click.progressbar(length=rounds, show_pos=True, file=sys.stderr, hidden=hidden) as bar:
        for part in play_contest(contest, rounds):
            tally += part
            bar.update(part.rounds)
    click.echo((_as_json if as_json else _as_table)(contest, preset, tally, timing))


def _bad_players(why: str) -> click.BadParameter:
    return click.BadParameter(why, param_hint="'--players'")


def _as_json(contest: "Contest", preset: str, tally: "Tally", timing: bool) -> str:
    places = range(len(contest.players))
    result = {
        "players": contest.players,
        "preset": preset,
        "seed": contest.seed,
        "rounds": tally.rounds,
        "win_rates": [tally.wins[place] / tally.rounds for place in places],
        "intervals": [tally.interval(place) for place in places],
        "mean_actions": tally.actions / tally.rounds,
        "long_rounds": tally.long_rounds / tally.rounds,
    }
    if timing:
        result["decision_ms"] = [tally.decision_ms(place) for place in places]
    return msgspec.json.encode(result).decode()


def _as_table(contest: "Contest", preset: str, tally: "Tally", timing: bool) -> str:
    from games.bots.arena import CONFIDENCE, LONG_ROUND

    lines = [f"player     won    {CONFIDENCE:.0%} interval" + "   decision" * timing]
    for place, name in enumerate(contest.players):
        low, high = tally.interval(place)
        line = f"{name:7} {tally.wins[place] / tally.rounds:6.1%}  {low:5.1%} to {high:5.1%}"
        lines.append(line + f"   {tally.decision_ms(place):.3f} ms" * timing)
    lines.append(
        f"Rounds of {preset}: {tally.rounds:,}, averaging {tally.actions / tally.rounds:.1f} actions; "
        f"{tally.long_rounds / tally.rounds:.2%} passed {LONG_ROUND}."
    )
    return "\n".join(lines)
