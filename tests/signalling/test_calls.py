"""Real Chromium on a network with no relay."""

import sys

from tests.support.networks import PRIVATE, PUBLIC, ServerInside
from tests.support.servers import eventually
from tests.support.voice import Talker, seat_all, two_homes


async def has_no_links(talker):
    return not await talker.links()


async def test_four_hear_each_other_through_a_deal_a_mute_a_reload_and_a_removal(site, talking):
    sam, noor, lina, omar = everyone = await talking(site, 4)
    await sam.command("start")
    await lina.sees(noor, "[data-speaking][data-voice=on]")

    await noor.button.click()
    await lina.sees(noor, "[data-voice=muted]:not([data-speaking])")
    await lina.hears_only(2)

    await noor.page.reload()
    await noor.hears(3)
    await sam.hears_only(2)
    await noor.button.click()
    for talker in everyone:
        await talker.hears(3)

    await sam.command("remove", player=omar.id)
    await eventually(lambda: has_no_links(omar))
    assert await omar.microphones() == 0
    await lina.hears_only(2)
    assert len(await lina.links()) == 2


async def test_leaving_releases_the_microphone_and_a_reload_does_not_undo_it(site, talking):
    sam, noor = await talking(site)

    await sam.choose("Leave voice")

    assert await sam.microphones() == 0
    await eventually(lambda: has_no_links(noor))
    await sam.page.reload()
    await sam.page.click("#voice-more")
    await sam.panel.get_by_role("button", name="Only listen").wait_for()
    assert await sam.microphones() == 0


async def test_a_player_mutes_another_for_themselves_alone(site, talking):
    sam, noor = await talking(site)
    await sam.page.evaluate("""() => {
        const { set } = Object.getOwnPropertyDescriptor(HTMLMediaElement.prototype, "muted");
        Object.defineProperty(HTMLMediaElement.prototype, "muted", {
            set(muted) { set.call(this, window.speakerMuted = muted); },
        });
    }""")

    await sam.choose("for yourself")

    await sam.page.wait_for_function("() => window.speakerMuted")
    await sam.sees(noor, "[data-voice=muted]")
    await noor.hears(1)
    await sam.choose("for yourself")
    await sam.page.wait_for_function("() => !window.speakerMuted")


async def test_sound_follows_another_microphone_and_one_that_was_taken_away(site, talking):
    sam, noor = await talking(site)
    label = "listening.microphones()[0]?.label"

    await sam.page.click("#voice-more")
    await sam.panel.get_by_role("combobox").select_option(label="Fake Audio Input 2")
    await sam.page.wait_for_function(f"() => {label} === 'Fake Audio Input 2'")
    await sam.page.evaluate("""() => {
        const [track] = listening.microphones();
        track.stop();
        track.dispatchEvent(new Event("ended"));
    }""")

    await sam.page.wait_for_function(f"() => {label} === 'Fake Audio Input 2'")
    await noor.hears(1)
    assert await sam.microphones() == 1


async def test_a_link_that_is_up_but_brings_nothing_does_not_claim_to_be_connected(site, talking):
    sam, noor = await talking(site)

    await sam.page.evaluate("listening.senders()[0].replaceTrack(null)")

    await noor.page.click("#voice-more")
    await noor.panel.get_by_text("No sound is arriving").wait_for()


async def test_refusing_the_microphone_names_the_cause_and_still_lets_one_listen(site, arrive):
    sam, noor = await seat_all([await arrive(site), await arrive(site, permissions=[])])

    await sam.button.click()
    await noor.button.click()

    await noor.page.get_by_text("The microphone is blocked").wait_for()
    await noor.hears(1)
    await sam.sees(noor, "[data-voice=muted]")


async def test_a_listener_whose_phone_will_not_play_is_asked_for_a_tap(site, arrive):
    sam, noor = await seat_all([await arrive(site), await arrive(site)])
    await noor.page.evaluate("""() => {
        HTMLAudioElement.prototype.play = async () => { throw new DOMException("", "NotAllowedError"); };
    }""")
    await sam.button.click()
    await noor.choose("Only listen")
    await noor.choose("Close")

    tap = noor.page.get_by_role("button", name="Tap to hear")
    await tap.wait_for()
    await noor.page.evaluate("delete HTMLAudioElement.prototype.play")
    await tap.click()

    await noor.hears(1)
    assert await noor.microphones() == 0


async def test_plain_http_says_why_there_is_no_microphone_and_still_listens(site, arrive):
    url = f"http://{PUBLIC}:{site.port}"
    sam, phone = await seat_all([await arrive(site), await arrive(url, permissions=[])])

    await sam.button.click()
    await phone.button.click()

    await phone.page.get_by_text("only over HTTPS").wait_for()
    await phone.hears(1)


async def test_a_call_carries_on_through_a_restart_of_the_server(site, talking):
    sam, noor = await talking(site)
    (before,) = await sam.links()

    await site.stop()
    await sam.page.click("#voice-more")
    await sam.panel.get_by_text("Reconnecting to the server").wait_for()
    await sam.hears(1)
    await site.start()

    await noor.button.click()
    await sam.sees(noor, "[data-voice=muted]")
    assert [link["number"] for link in await sam.links()] == [before["number"]]


async def test_no_route_is_named_and_sound_comes_once_there_is_one(network, arrive, tmp_path):
    async with ServerInside(network, tmp_path, ONO_DELAY_VOICE_LINK=0.7) as site:
        sam, noor = await seat_all([await arrive(site), await arrive(site)])
        async with network.without_direct_paths():
            await sam.button.click()
            await noor.button.click()
            await noor.page.get_by_text("this server has no relay").wait_for()
            await sam.sees(noor, "[data-voice=failed]")
            await sam.command("start")

        await sam.hears(1)
        await noor.sees(sam, "[data-voice=on]")


async def test_an_aiortc_client_joins_by_the_protocol_hears_and_is_heard(network, site, arrive):
    (sam,) = await seat_all([await arrive(site)], seats=2)
    await sam.button.click()

    robot = await network.start(
        sys.executable, "-m", "tests.support.aiortc_caller", site.url, sam.code
    )
    try:
        assert await robot.stdout.readline() == b"heard\n"
        await sam.hears(1)
    finally:
        robot.kill()
        await robot.wait()


async def test_the_check_plays_a_player_back_and_cannot_be_aimed_elsewhere(network, site, arrive):
    (sam,) = await seat_all([await arrive(site)], seats=2)
    await network.run(f"""
        nft add table inet watch
        nft 'add chain inet watch out {{ type filter hook output priority 0; }}'
        nft add rule inet watch out ip daddr {PRIVATE} udp dport 9 counter
    """)
    await sam.page.evaluate(f"""() => {{
        const {{ send }} = WebSocket.prototype;
        WebSocket.prototype.send = function (text) {{
            const frame = JSON.parse(text);
            if (frame.sdp) frame.sdp += "a=candidate:1 1 udp 2130706431 {PRIVATE} 9 typ relay\\r\\n";
            send.call(this, JSON.stringify(frame));
        }};
    }}""")

    await sam.choose("Check my microphone")
    await sam.hears(1)
    await sam.choose("Stop the check")

    assert await sam.microphones() == 0
    assert "packets 0 " in (await network.attempt("nft", "list", "table", "inet", "watch"))[1]


async def test_sound_crosses_two_routers_and_returns_after_a_change_of_network(
    network, playwright, tmp_path
):
    async with two_homes(network, playwright, tmp_path) as (url, homes):
        sam, noor = await seat_all([await Talker.arrive(each, url) for each in homes.values()])
        await sam.button.click()
        await noor.button.click()
        await noor.hears(1)

        await next(iter(homes)).run("""
            ip address flush dev eth0
            ip address add 192.168.1.3/24 dev eth0
            ip route add default via 192.168.1.1
        """)

        await noor.hears_only(1)
        await sam.hears(1)
