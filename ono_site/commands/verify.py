"""`ono verify`: checks a saved round's deal and play."""

from typing import BinaryIO

import click

from games.engine import record
from ono_site.commands.files import MAX_ROUND_BYTES, parse, read_record, read_text


@click.command()
@click.argument("file", type=click.File("rb"))
def verify(file: BinaryIO) -> None:
    """Check the commitment, the deal, every action and the result of a saved round.

    The exit status is 0 if all of it holds, 1 if not, and 2 if FILE is not a saved round.
    """
    saved = read_record(parse(read_text(file, MAX_ROUND_BYTES)))
    try:
        record.verify(saved)
    except record.Broken as error:
        raise click.ClickException(str(error)) from None
    contributed = sum(value is not None for value in saved.contributions)
    click.echo(
        f"The round holds: the commitment, the deal, all {len(saved.actions)} actions and the "
        f"result.\n{contributed} of {len(saved.contributions)} seats added randomness. "
        f"Compare the commitment with the one shown before the deal:\n{saved.commitment}"
    )
