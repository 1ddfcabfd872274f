"""The data folder: the database, the secret key and the compressed static files."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, Final

from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks

DATABASE: Final = "ono.sqlite3"


def secret_key(folder: Path) -> str:
    """Makes the folder and the key on first use, readable by their owner alone."""
    file = folder / "secret-key"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with in_turn(folder / "setup.lock"):
            file.touch(mode=0o600)
            if not file.stat().st_size:
                file.write_text(secrets.token_urlsafe(48))
            return file.read_text()
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be written ({error.strerror}); "
            "set ONO_DATA_DIR to one that can."
        ) from None


def claim(folder: Path) -> BinaryIO:
    """Takes the SQLite database for this process, until the file that it returns is closed."""
    file = (folder / "server.lock").open("ab")
    if not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
        file.close()
        raise ImproperlyConfigured(
            f"Another ONO process is using {folder}, and processes cannot share tables without "
            "Redis; stop it, or set ONO_REDIS_URL, or choose another ONO_DATA_DIR."
        )
    return file


@contextmanager
def in_turn(lock: Path) -> Iterator[None]:
    """Lets processes that start together through one at a time."""
    with lock.open("ab") as file:
        locks.lock(file, locks.LOCK_EX)
        yield
