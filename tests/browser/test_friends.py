"""An evening at a private table."""

import asyncio
import re

from playwright.async_api import expect

from tests.browser.room import (
    arrive,
    banner,
    button,
    host_a_table,
    hurry_to_the_end,
    press,
    skip_the_win_moment,
    tiles,
)
from tests.browser.table_page import PHONE
from tests.support.clients import Visitor
from tests.support.servers import eventually


async def test_a_friend_opens_the_link_sits_with_one_tap_and_plays_to_the_score(browsers, server):
    host = await host_a_table(browsers, server, seats=2, rules={"hand_size": 3})
    link = await host.page.locator("#waiting-room").get_by_label("Link").input_value()
    assert link == f"{server.url}/t/{host.code}/"
    code = await host.page.locator("#waiting-room .code").inner_text()
    assert code.replace(" ", "") == host.code
    await expect(host.page.locator("#waiting-invite .warning")).to_contain_text("--lan")
    await expect(host.page.locator("#waiting-room .qr img")).to_have_js_property("complete", True)

    friend = await arrive(browsers, server, host.code)
    await expect(friend.page.locator("#rules-changes")).to_contain_text(
        re.compile("Cards dealt.*3")
    )
    await expect(friend.page.locator("#waiting-room")).to_contain_text("all hands can be seen")
    assert not any(command["type"] == "sit" for command in friend.sent), "a preview takes no seat"
    await press(friend, "Take a seat")
    await expect(tiles(host)).to_have_count(2)
    await expect(button(friend, "Deal the cards")).to_be_hidden()

    await press(host, "Deal the cards")
    await expect(friend.page.locator("#hand .slot")).to_have_count(3)
    view = await hurry_to_the_end(host, friend)
    winner, loser = (host, friend) if view["winner"] == 0 else (friend, host)
    await expect(winner.page.get_by_role("heading", name="You win the round!")).to_be_visible()
    await expect(loser.page.locator("#result")).to_contain_text("wins the round!")
    await expect(loser.page.locator("#scores .card")).to_have_count(len(loser.view["hand"]))
    replay = await friend.page.get_by_role("link", name="Watch the replay").get_attribute("href")
    assert replay.endswith("?seat=1")
    assert (await friend.visitor.get(replay)).status_code == 200


async def test_a_chosen_name_and_avatar_are_remembered_for_the_next_table(browsers, server):
    host = Visitor(server)
    guest = await arrive(browsers, server, await host.create())
    form = guest.page.locator("#join")
    await form.get_by_label("Your name").fill("x" * 25)
    await press(guest, "Take a seat")
    await expect(guest.page.locator("#toasts")).to_contain_text("at most 24 characters")

    await form.get_by_label("Your name").fill("Noor")
    await form.get_by_label("Crab").check()
    async with guest.page.expect_response("**/api/profile/"):
        await form.get_by_label("Your name").press("Enter")
    await expect(tiles(guest).locator("[data-avatar=crab]")).to_be_visible()

    await guest.visit(await host.create())
    await expect(form.get_by_label("Your name")).to_have_value("Noor")
    await expect(form.get_by_label("Crab")).to_be_checked()


async def test_a_match_runs_to_its_target_and_a_late_arrival_joins_the_rematch(browsers, server):
    hands = ["R7", "W W+4"]
    (host,) = await browsers.deal(server, ["page", "easy"], hands, "R1", {"target": 100}, **PHONE)
    late = await arrive(browsers, server, host.code)
    await expect(banner(late)).to_contain_text("Want to play?")
    assert await late.hand() == []
    await press(late, "Join next round", "Take a seat")
    await expect(banner(late)).to_contain_text("You’re in at the next round.")

    await host.play("R7")
    await expect(host.page.get_by_role("heading", name="You win the match!")).to_be_visible()
    await expect(host.page.locator("#scores td")).to_have_text(["0", "100", "100", "0"])
    await expect(host.page.locator("#tally li")).to_have_text(["Player 01"])

    await press(host, "Rematch")
    await expect(late.page.locator("#hand .slot")).to_have_count(7)
    await expect(host.page.locator("#score-sheet")).to_be_hidden()
    await expect(banner(late)).to_be_empty()


async def test_totals_carry_over_to_the_next_round_and_partners_share_them(browsers, server):
    seats, hands = ["page", "easy", "easy", "easy"], ["R7", "G5", "G9", "G3"]
    (host,) = await browsers.deal(server, seats, hands, "R1", {"target": 500, "teams": True})
    await host.play("R7")
    await eventually(lambda: host.view["phase"] == "over")
    await skip_the_win_moment(host)
    await expect(host.page.locator("#result")).to_have_text("Your team wins the round!")
    await expect(host.page.locator("#scores .total")).to_have_text(["8", "8", "0", "0"])
    teams = [re.compile(f"Team {name}") for name in ("Star", "Star", "Moon", "Moon")]
    await expect(host.page.locator("#scores tbody th")).to_have_text(teams)
    await expect(host.page.locator("#tally")).to_be_hidden()

    await press(host, "Next round")
    await eventually(lambda: host.view["phase"] == "playing")
    roster = next(state["table"] for state in reversed(host.states) if "table" in state)
    assert [player["score"] for player in roster["seats"]] == [8, 0, 8, 0]


async def test_a_name_is_never_run_as_html_and_cannot_scramble_a_sentence(browsers, server):
    seats, hands = ["socket", "page", "socket"], ["R7", "G1", "G2"]
    winner, reader, other = await browsers.deal(server, seats, hands, "R1")
    await winner.do("rename", name="سارة 7!")
    await other.do("rename", name="<img src=x onerror=a()>")
    await winner.act("play R7")
    await skip_the_win_moment(reader)

    await expect(reader.page.locator("#scores")).to_contain_text("<img src=x onerror=a()>")
    await expect(reader.page.locator("img[src=x]")).to_have_count(0)
    assert await reader.page.text_content("#result") == "\u2068سارة 7!\u2069 wins the round!"


async def test_the_link_is_copied_with_one_tap(browsers, server):
    host = await host_a_table(browsers, server, permissions=["clipboard-read"])
    await press(host, "Copy link")
    await expect(button(host, "Copied")).to_be_visible()
    assert await host.page.evaluate("navigator.clipboard.readText()") == host.page.url


async def test_the_menu_sends_a_reaction_keeps_a_switch_and_leaves(browsers, server):
    player, other = await browsers.deal(server, ["page", "socket"], ["R7 R8", "G1 G2"], "R1")
    await press(player, "Send a reaction", "Clap")
    await other.until(lambda: {"type": "react", "seat": 0, "reaction": "clap"} in other.events)

    await press(player, "Menu")
    await player.page.get_by_role("switch", name="Sounds").uncheck()
    await player.visit(player.code)
    await press(player, "Menu")
    await expect(player.page.get_by_role("switch", name="Sounds")).not_to_be_checked()

    await press(player, "Leave the table", "Leave")
    await asyncio.gather(
        player.page.wait_for_url(f"{server.url}/"),
        other.until(lambda: other.table["seats"][0]["level"] and other.you["host"]),
    )
