"""Real Chromium and real coturn, on the configuration that is shipped."""

from contextlib import suppress

from tests.support.networks import PRIVATE, PUBLIC, TURN


async def test_four_hear_each_other_through_the_relay_with_direct_paths_blocked(
    network, relayed_site, talking
):
    async with network.without_direct_paths():
        for talker in await talking(relayed_site, 4):
            assert [link["route"] for link in await talker.links()] == [["relay", "relay"]] * 3


async def test_strangers_are_told_no_address_but_the_relays(relayed_site, arrive):
    strangers = [await arrive(relayed_site), await arrive(relayed_site)]
    for stranger in strangers:
        await stranger.open(await stranger.create("/api/quick-match/", seats=2))
    for stranger in strangers:
        await stranger.button.click()

    for stranger in strangers:
        (link,) = await stranger.hears(1)
        assert link["route"][0] == "relay"
        assert set(link["told"]) == {"relay"}


async def test_the_check_works_through_the_relay_with_direct_paths_blocked(
    network, relayed_site, arrive
):
    sam = await arrive(relayed_site)
    await sam.sit(await sam.create(), "Sam")

    async with network.without_direct_paths():
        await sam.choose("Check my microphone")
        await sam.hears(1)


async def test_the_relay_refuses_a_private_peer(network, relayed_site):
    def send_to(peer):
        secret = TURN["ONO_TURN_SECRET"]
        return network.start(
            "stdbuf", "-oL", "turnutils_uclient", "-v", "-W", secret, "-e", peer, PUBLIC
        )

    async def channel_answer(peer):
        client = await send_to(peer)
        try:
            async for line in client.stdout:
                if b"channel bind: error" in line or b"success: 0x" in line:
                    return line.decode()
        finally:
            with suppress(ProcessLookupError):
                client.kill()
            await client.wait()

    assert "success" in await channel_answer(PUBLIC)
    assert "403 (Forbidden IP)" in await channel_answer(PRIVATE)
