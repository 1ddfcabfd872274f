"""Builds the service that the settings describe."""

from functools import cache

import apsw
from django.core.exceptions import ImproperlyConfigured

from games.service.service import Service
from games.store.base import Store
from games.store.sqlite import SqliteStore
from ono_site import data_dir
from ono_site.config import Config

# Cached, so that the lock is held until the process ends.
_claim = cache(data_dir.claim)


def open_store(config: Config) -> Store:
    if config.site.redis_url:
        from games.store.redis import RedisStore  # A single process never loads redis-py.

        try:
            return RedisStore(config.site.redis_url)
        except ValueError as error:
            raise ImproperlyConfigured(f"ONO_REDIS_URL is not valid: {error}.") from None
    path = config.data_dir / data_dir.DATABASE
    try:
        return SqliteStore(path)
    except (apsw.Error, OSError) as error:
        raise ImproperlyConfigured(f"The database {path} cannot be opened: {error}.") from None


def build_service(config: Config) -> Service:
    layer = None
    if config.site.redis_url:
        from channels.layers import get_channel_layer

        layer = get_channel_layer()
    else:
        _claim(config.data_dir)
    store = open_store(config)
    return Service(store, layer, config.limits, config.delays, sips_allowed=config.site.sips)
