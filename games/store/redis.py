"""The store that several processes share. Whatever must be atomic is a script."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any, Final

from msgspec.structs import astuple
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError, ResponseError

from games.store.base import REMEMBERED_TABLES, WINDOW_SECONDS, Entry, Move, Unavailable
from games.store.pipeline import Pipeline

log = logging.getLogger(__name__)

DURABLE_SETTINGS: Final = {
    "appendonly": "yes",
    "appendfsync": "always",
    "maxmemory-policy": "noeviction",
}

_TIMEOUT_SECONDS = 3
_CONNECTIONS = 32
_SWEEP_BATCH = 50
_SOCKET_COUNT_SECONDS = 86_400

_NOW = "local time = redis.call('time'); local now = time[1] + time[2] / 1e6\n"
_CREATE = """
if redis.call('hsetnx', 'ono:table:' .. ARGV[1], 'version', 0) == 0 then return 0 end
redis.call('hset', 'ono:table:' .. ARGV[1], 'document', ARGV[2])
redis.call('zadd', 'ono:touched', ARGV[3], ARGV[1])
return 1
"""
_SAVE = """
local key = 'ono:table:' .. ARGV[1]
if tonumber(redis.call('hget', key, 'version')) ~= ARGV[2] - 1 then return 0 end
redis.call('hset', key, 'version', ARGV[2], 'document', ARGV[3])
redis.call('del', 'ono:moves:' .. ARGV[1])
redis.call('zadd', 'ono:touched', ARGV[4], ARGV[1])
if ARGV[5] then
  redis.call('hset', 'ono:rounds:' .. ARGV[1], ARGV[5], ARGV[6])
  redis.call('set', 'ono:replay:' .. ARGV[6], ARGV[7])
end
return 1
"""
_APPEND = """
local key = 'ono:table:' .. ARGV[1]
if tonumber(redis.call('hget', key, 'version')) ~= ARGV[2] - 1 then return 0 end
redis.call('hset', key, 'version', ARGV[2])
return redis.call('rpush', 'ono:moves:' .. ARGV[1], ARGV[3])
"""
_LOAD = """
local document = redis.call('hget', 'ono:table:' .. ARGV[1], 'document')
return document and {document, unpack(redis.call('lrange', 'ono:moves:' .. ARGV[1], 0, -1))} or {}
"""
_VERSIONS = """
local versions = {}
for i, code in ipairs(ARGV) do versions[i] = redis.call('hget', 'ono:table:' .. code, 'version') end
return versions
"""
_NOTE_SEAT = """
redis.call('sadd', 'ono:visitors:' .. ARGV[2], ARGV[1])
redis.call('zadd', 'ono:seats:' .. ARGV[1], ARGV[3], ARGV[2])
"""
_SWEEP = """
local codes = redis.call('zrangebyscore', 'ono:touched', '-inf', '(' .. ARGV[1], 'limit', 0, ARGV[2])
for _, code in ipairs(codes) do
  for _, id in ipairs(redis.call('hvals', 'ono:rounds:' .. code)) do
    redis.call('del', 'ono:replay:' .. id)
  end
  for _, visitor in ipairs(redis.call('smembers', 'ono:visitors:' .. code)) do
    redis.call('zrem', 'ono:seats:' .. visitor, code)
  end
  for _, kind in ipairs({'table', 'moves', 'rounds', 'visitors'}) do
    redis.call('del', 'ono:' .. kind .. ':' .. code)
  end
  redis.call('zrem', 'ono:touched', code)
end
return #codes
"""
_TALLY = """
if ARGV[2] == '0' then return tonumber(redis.call('get', ARGV[1])) or 0 end
redis.call('set', ARGV[1], 0, 'nx', 'ex', ARGV[3])
return redis.call('incrby', ARGV[1], ARGV[2])
"""
_RENEW_LEASE = f"""{_NOW}
redis.call('zadd', 'ono:workers', now + ARGV[2], ARGV[1])
redis.call('zremrangebyscore', 'ono:workers', '-inf', now)
return redis.call('zrange', 'ono:workers', 0, -1)
"""
_SOCKETS = """
local key, elsewhere = 'ono:sockets:' .. ARGV[1], 0
redis.call('hdel', key, ARGV[2])
local counts = redis.call('hgetall', key)
for i = 1, #counts, 2 do
  if redis.call('zscore', 'ono:workers', counts[i]) then elsewhere = elsewhere + counts[i + 1]
  else redis.call('hdel', key, counts[i]) end
end
if ARGV[3] ~= '0' then
  redis.call('hset', key, ARGV[2], ARGV[3])
  redis.call('expire', key, ARGV[4])
end
return elsewhere
"""


class RedisStore:
    shared = True
    write_at_once = None

    def __init__(self, url: str) -> None:
        pool = BlockingConnectionPool.from_url(
            url,
            max_connections=_CONNECTIONS,
            timeout=_TIMEOUT_SECONDS,
            socket_timeout=_TIMEOUT_SECONDS,
            socket_connect_timeout=_TIMEOUT_SECONDS,
            # One retry replaces a connection that a restart of Redis has left dead.
            retry=Retry(NoBackoff(), 1),
        )
        self._redis = Redis.from_pool(pool)
        self._scripts = Pipeline(pool, _TIMEOUT_SECONDS)
        self._queue_lock = asyncio.Lock()
        self._failing = False

    async def start(self) -> None:
        if warning := await self.durability_warning():
            log.warning(warning)

    async def durability_warning(self) -> str | None:
        needed = ", ".join(f"`{name} {value}`" for name, value in DURABLE_SETTINGS.items())
        try:
            found = await self._redis.config_get("append*") | await self._redis.config_get(
                "maxmemory*"
            )
        except ResponseError:
            return f"Redis hides its settings. It can lose moves unless it has {needed}."
        except RedisError:
            raise Unavailable from None
        wrong = [name for name, value in DURABLE_SETTINGS.items() if found.get(name) != value]
        if wrong:
            has = ", ".join(f"`{name} {found.get(name)}`" for name in wrong)
            return f"Redis can lose acknowledged moves, as it has {has}. It needs {needed}."
        return None

    async def close(self) -> None:
        await self._scripts.close()
        await self._redis.aclose()

    async def check(self) -> None:
        await self._ask(self._redis.exists("ono:workers"))

    async def create(self, code: str, document: bytes, now: float) -> bool:
        return bool(await self._run(_CREATE, code, document, now))

    async def load(self, code: str) -> list[bytes]:
        return list(await self._run(_LOAD, code))

    async def write(self, entry: Entry) -> bool:
        written = entry.code, entry.version, entry.data
        if isinstance(entry, Move):
            return bool(await self._run(_APPEND, *written))
        round_ = astuple(entry.finished) if entry.finished else ()
        return bool(await self._run(_SAVE, *written, entry.now, *round_))

    async def versions(self, codes: Sequence[str]) -> list[int | None]:
        return [int(found) if found else None for found in await self._run(_VERSIONS, *codes)]

    async def count_tables(self) -> int:
        return int(await self._ask(self._redis.zcard("ono:touched")))

    async def sweep(self, untouched_since: float) -> bool:
        return int(await self._run(_SWEEP, untouched_since, _SWEEP_BATCH)) == _SWEEP_BATCH

    async def load_round(self, code: str, number: int) -> bytes | None:
        replay_id = await self._ask(self._redis.hget(f"ono:rounds:{code}", str(number)))
        return await self.load_replay(replay_id.decode()) if replay_id else None

    async def load_replay(self, replay_id: str) -> bytes | None:
        file: bytes | None = await self._ask(self._redis.get(f"ono:replay:{replay_id}"))
        return file

    async def note_seat(self, visitor: str, code: str, now: float) -> None:
        await self._run(_NOTE_SEAT, visitor, code, now)

    async def forget_seat(self, visitor: str, code: str) -> None:
        await self._ask(self._redis.zrem(f"ono:seats:{visitor}", code))

    async def noted_seats(self, visitor: str) -> list[str]:
        newest = self._redis.zrevrange(f"ono:seats:{visitor}", 0, REMEMBERED_TABLES - 1)
        return [code.decode() for code in await self._ask(newest)]

    @asynccontextmanager
    async def lock_queue(self) -> AsyncIterator[None]:
        # The local lock keeps this process's arrivals from polling Redis against each other.
        async with self._queue_lock:
            lock = self._redis.lock("ono:queue", _TIMEOUT_SECONDS, sleep=0.002, thread_local=False)
            await self._ask(lock.acquire())
            try:
                yield
            finally:
                with suppress(RedisError):  # It lapses by itself.
                    await lock.release()

    async def filling(self, size: int) -> str | None:
        code = await self._ask(self._redis.get(f"ono:filling:{size}"))
        return code.decode() if code else None

    async def set_filling(self, size: int, code: str) -> None:
        await self._ask(self._redis.set(f"ono:filling:{size}", code))

    async def tally(self, key: str, amount: int) -> int:
        return int(await self._run(_TALLY, f"ono:tally:{key}", amount, WINDOW_SECONDS))

    async def renew_lease(self, worker: str, seconds: float) -> frozenset[str]:
        return frozenset(name.decode() for name in await self._run(_RENEW_LEASE, worker, seconds))

    async def sockets_elsewhere(self, address: str, worker: str, here: int) -> int:
        return int(await self._run(_SOCKETS, address, worker, here, _SOCKET_COUNT_SECONDS))

    async def _run(self, script: str, *arguments: str | bytes | float) -> Any:  # noqa: ANN401
        return await self._ask(self._scripts.ask("eval", script, 0, *arguments))

    async def _ask(self, request: Awaitable[object]) -> Any:  # noqa: ANN401
        try:
            answer = await request
        except RedisError as error:
            if not self._failing:
                log.error("Redis failed: %s", error)
            self._failing = True
            raise Unavailable(disk_full="No space left" in str(error)) from None
        self._failing = False
        return answer
