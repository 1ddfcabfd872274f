"""`ono replay`: plays positions or a saved round."""

from collections.abc import Iterator
from typing import Any, BinaryIO

import click
import msgspec

from games.engine import record
from games.engine.position import play_moves, play_position
from ono_site.commands import narration
from ono_site.commands.files import (
    MAX_FILE_BYTES,
    BadFile,
    is_saved_round,
    parse,
    read_record,
    read_text,
)


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each.")
@click.argument("file", type=click.File("rb"))
def replay(file: BinaryIO, as_json: bool) -> None:
    """Play a saved round, a position, or positions one to a line. FILE may be - for standard input.

    The exit status is 2 after any error, else 1 after any refused action.
    """
    status = 0
    for written in _entries(file):
        outcome = _play(written)
        status = max(status, 2 if "error" in outcome else 1 if "refused" in outcome else 0)
        if as_json:
            click.echo(msgspec.json.encode(outcome))
        elif is_saved_round(written) and "hands" in outcome:
            click.echo("\n".join(narration.tell_round(read_record(written))))
        else:
            click.echo("\n".join(narration.tell_outcome(outcome)))
    raise SystemExit(status)


def _entries(file: BinaryIO) -> Iterator[object]:
    """The file as one JSON value, or else line by line. What cannot be read is its error."""
    try:
        text = read_text(file, MAX_FILE_BYTES)
    except BadFile as error:
        yield error
        return
    whole = _parsed(text)
    # Not `splitlines`, which would also split at the separators that a JSON string may hold.
    lines = [line for line in text.split("\n") if line.strip()]
    if isinstance(whole, BadFile) and lines[0].strip() != "{":
        yield from map(_parsed, lines)
    else:
        yield whole


def _parsed(text: str) -> object:
    try:
        return parse(text)
    except BadFile as error:
        return error


def _play(written: object) -> dict[str, Any]:
    if isinstance(written, BadFile):
        return {"error": written.message}
    if not is_saved_round(written):
        return play_position(written)
    try:
        saved = read_record(written)
        return play_moves(record.opening(saved)[0], saved.actions)
    except (BadFile, record.Broken) as error:
        return {"error": str(error)}
