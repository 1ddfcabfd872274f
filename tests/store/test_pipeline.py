import signal

import pytest
from redis import RedisError, ResponseError
from redis.asyncio import ConnectionPool

from games.store.pipeline import Pipeline


@pytest.fixture
async def pipeline(redis):
    pipeline = Pipeline(ConnectionPool.from_url(redis.url), timeout=3)
    yield pipeline
    await pipeline.close()


async def test_each_command_of_a_batch_gets_its_own_reply_whatever_befalls_the_others(pipeline):
    first, wrong, abandoned, last = (
        pipeline.ask("echo", "first"),
        pipeline.ask("nonsense"),
        pipeline.ask("echo", "abandoned"),
        pipeline.ask("echo", "last"),
    )
    abandoned.cancel()
    assert (await first, await last) == (b"first", b"last")
    with pytest.raises(ResponseError, match="nonsense"):
        await wrong


async def test_a_restart_of_redis_between_two_commands_goes_unnoticed(pipeline, redis):
    await pipeline.ask("set", "key", "kept")
    await redis.stop()
    await redis.start()
    assert await pipeline.ask("get", "key") == b"kept"


async def test_what_was_answered_before_the_connection_broke_is_not_sent_again(pipeline):
    counted, _, unanswered = (
        pipeline.ask("incr", "count"),
        pipeline.ask("quit"),
        pipeline.ask("get", "count"),
    )
    assert (await counted, await unanswered) == (1, b"1")


async def test_a_reply_that_comes_too_late_is_not_taken_for_the_next_one(pipeline, redis):
    await pipeline.ask("ping")
    redis.process.send_signal(signal.SIGSTOP)
    try:
        with pytest.raises(RedisError, match="No answer"):
            await pipeline.ask("echo", "late")
    finally:
        redis.process.send_signal(signal.SIGCONT)
    assert await pipeline.ask("echo", "next") == b"next"
