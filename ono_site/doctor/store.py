"""The data folder, and SQLite or Redis."""

import asyncio
import shutil
from collections.abc import Iterator

import apsw
from django.core.exceptions import ImproperlyConfigured

from games.store import backups
from games.store.base import Unavailable
from games.store.redis import RedisStore
from ono_site import data_dir
from ono_site.config import Config
from ono_site.doctor.findings import Finding
from ono_site.wiring import open_store

_LITTLE_MEGABYTES = 200


def examine(config: Config, _origin: str) -> Iterator[Finding]:
    try:
        data_dir.secret_key(config.data_dir)
        free = shutil.disk_usage(config.data_dir).free // 2**20
        detail = f"{config.data_dir} has {free:,} MB free."
        yield Finding("warn" if free < _LITTLE_MEGABYTES else "ok", "data folder", detail)
        yield asyncio.run(_redis(config)) if config.site.redis_url else _sqlite(config)
    except ImproperlyConfigured as error:
        yield Finding("FAIL", "store", str(error))


def _sqlite(config: Config) -> Finding:
    file = config.data_dir / data_dir.DATABASE
    if not file.exists():
        return Finding("warn", "store", f"{file} is not there; is ONO_DATA_DIR the server's?")
    try:
        return Finding("ok", "store", f"SQLite is whole. Tables: {backups.count_tables(file)}.")
    except apsw.Error as error:
        return Finding("FAIL", "store", f"{file} cannot be read ({error}); see `ono restore`.")


async def _redis(config: Config) -> Finding:
    store = open_store(config)
    assert isinstance(store, RedisStore)
    try:
        tables = await store.count_tables()
        if warning := await store.durability_warning():
            return Finding("warn", "store", warning)
        return Finding("ok", "store", f"Redis saves each move. Tables: {tables}.")
    except Unavailable:
        return Finding("FAIL", "store", "Redis does not answer; start it, or mend ONO_REDIS_URL.")
    finally:
        await store.close()
