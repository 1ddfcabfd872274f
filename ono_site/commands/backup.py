"""`ono backup` and `ono restore`. Both work while the server runs."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import apsw
import click

from games.engine.errors import Refused


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy every table and finished round to a new FILE."""
    from games.store import backups

    with _database() as database:
        if not database.exists():
            raise click.ClickException(
                f"There is no database in {database.parent}; set ONO_DATA_DIR as the server has it."
            )
        try:
            backups.back_up(database, file)
        except FileExistsError:
            raise click.ClickException(f"{file} exists already; choose a new name.") from None
        click.echo(f"Tables saved in {file}: {backups.count_tables(file)}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Bring back from FILE the tables that are missing, damaged or older here.

    The rest are left as they are, and a copy of the database as it was is kept beside it.
    """
    import asyncio

    from games.store import backups
    from games.store.sqlite import SqliteStore

    try:
        total = backups.count_tables(file)
    except apsw.Error as error:
        raise click.ClickException(f"{file} is not a whole ONO backup ({error}).") from None
    with _database() as database:
        if database.exists():
            click.echo(f"The database as it was is kept in {_keep(database)}.")
        asyncio.run(SqliteStore(database).close())
        copied = backups.bring_back(file, database, _is_readable)
    click.echo(f"Tables brought back: {copied}. Already here, as new or newer: {total - copied}.")


@contextmanager
def _database() -> Iterator[Path]:
    """Gives the database's path, and turns whatever goes wrong with it into a sentence."""
    from django.core.exceptions import ImproperlyConfigured

    from ono_site import data_dir
    from ono_site.config import read_config

    try:
        config = read_config(os.environ)
        if config.site.redis_url:
            raise click.ClickException(
                "The tables are in Redis, which has its own backups (redis-cli --rdb FILE); "
                "see docs/hosting.md."
            )
        data_dir.secret_key(config.data_dir)
        yield config.data_dir / data_dir.DATABASE
    except ImproperlyConfigured as error:
        raise click.ClickException(str(error)) from None
    except (apsw.Error, OSError) as error:
        raise click.ClickException(f"The copy could not be finished ({error}).") from None


def _keep(database: Path) -> Path:
    from games.store import backups
    from ono_site import data_dir

    kept = database.with_name(f"before-restore-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.sqlite3")
    try:
        backups.count_tables(database)
    except apsw.Error:
        # Too damaged to copy or add to, so it is moved aside, which no server may be running for.
        with data_dir.claim(database.parent):
            for part in database.parent.glob(f"{database.name}*"):
                part.rename(part.with_name(part.name.replace(database.name, kept.name)))
    else:
        backups.back_up(database, kept)
    return kept


def _is_readable(saved: list[bytes]) -> bool:
    from games.table import document

    try:
        document.load(*saved)
    except Refused:
        return False
    return True
