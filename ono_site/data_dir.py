"""The data folder: the database, the secret key and the compressed static files."""

import secrets
from pathlib import Path
from typing import Final

from django.core.exceptions import ImproperlyConfigured
from filelock import BaseFileLock, FileLock, Timeout

DATABASE: Final = "ono.sqlite3"


def secret_key(folder: Path) -> str:
    """Makes the folder and the key on first use, readable by their owner alone."""
    file = folder / "secret-key"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / "setup.lock"):
            file.touch(mode=0o600)
            if not file.stat().st_size:
                file.write_text(secrets.token_urlsafe(48))
            return file.read_text()
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be written ({error.strerror}); "
            "set ONO_DATA_DIR to one that can."
        ) from None


def claim(folder: Path) -> BaseFileLock:
    """Takes the SQLite database for this process, for as long as the lock is held."""
    lock = FileLock(folder / "server.lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise ImproperlyConfigured(
            f"Another ONO process is using {folder}, and processes cannot share tables without "
            "Redis; stop it, or set ONO_REDIS_URL, or choose another ONO_DATA_DIR."
        ) from None
    return lock
