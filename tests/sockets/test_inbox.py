import asyncio
import socket
import weakref

import pytest

from ono_site.inbox import Inbox


@pytest.fixture
async def tcp():
    near, far = socket.socketpair()
    transport, _ = await asyncio.get_running_loop().create_connection(asyncio.Protocol, sock=near)
    yield transport
    transport.abort()
    far.close()


async def listening(inbox, take):
    task = asyncio.create_task(inbox.listen(take))
    await asyncio.sleep(0)
    return task


async def test_a_lone_frame_is_taken_as_it_arrives(tcp):
    inbox, seen = Inbox(tcp), []
    task = await listening(inbox, seen.append)
    inbox.take_now("a")
    assert seen == ["a"]
    inbox.put(None)
    await task


async def test_a_burst_is_taken_in_order_a_frame_to_a_turn_while_the_socket_waits(tcp):
    inbox, seen = Inbox(tcp), []
    task = await listening(inbox, seen.append)
    inbox.put("a")
    inbox.put("b")
    inbox.take_now("c")
    assert (seen, tcp.is_reading()) == ([], False)

    for count in range(1, 4):
        await asyncio.sleep(0)
        assert seen == list("abc"[:count])
    assert tcp.is_reading()
    inbox.put(None)
    await task


async def test_a_frame_that_has_to_wait_is_finished_before_the_next_and_before_the_close(tcp):
    inbox, seen, saved = Inbox(tcp), [], asyncio.Event()

    async def finish(text):
        await saved.wait()
        seen.append(text)

    task = await listening(
        inbox, lambda text: finish(text) if text == "slow" else seen.append(text)
    )
    inbox.take_now("slow")
    await asyncio.sleep(0)
    inbox.take_now("quick")
    inbox.put(None)
    saved.set()
    await task
    assert seen == ["slow", "quick"]


async def test_an_error_ends_the_listening_and_nothing_more_is_taken(tcp):
    inbox, seen = Inbox(tcp), []
    task = await listening(inbox, lambda text: seen.append(int(text)))
    inbox.take_now("not a number")
    inbox.take_now("1")
    with pytest.raises(ValueError, match="not a number"):
        await task
    assert seen == []


async def test_a_closed_socket_lets_go_of_its_consumer(tcp):
    class Consumer:
        def take(self, text):
            pass

    inbox, consumer = Inbox(tcp), Consumer()
    task, kept = await listening(inbox, consumer.take), weakref.ref(consumer)
    del consumer
    inbox.put(None)
    await task
    assert kept() is None
