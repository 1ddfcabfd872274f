"""The host's controls, and what the others see of them."""

import re

from playwright.async_api import expect

from games.engine.rules import WINNER_SIPS, Rules
from tests.browser.room import (
    arrive,
    banner,
    button,
    host_a_table,
    press,
    skip_the_win_moment,
    tiles,
)
from tests.support.clients import Visitor
from tests.support.servers import eventually


async def test_the_host_is_offered_the_deal_only_with_company(browsers, server):
    host = await host_a_table(browsers, server)
    deal = button(host, "Deal the cards")
    await expect(deal).to_be_disabled()
    await expect(deal).to_have_accessible_description("Invite a friend or add a computer player.")

    await press(host, "Easy")
    await expect(deal).to_be_enabled()

    await tiles(host).filter(has_text="Easy").click()
    await press(host, "Remove from the table")
    await expect(deal).to_be_disabled()


async def test_the_host_arranges_the_seats_and_hands_over(browsers, server):
    host = await host_a_table(browsers, server)
    friend = await Visitor(server).sit(host.code, "Sam")
    room = host.page.locator("#waiting-room")

    def levels():
        return [player["level"] for player in friend.table["seats"] if player]

    await press(host, "Hard", "Easy")
    await friend.until(lambda: levels() == [None, None, "hard", "easy"])
    await room.get_by_label("Seats").select_option("2")
    await expect(host.page.locator("#toasts")).to_contain_text("already taken")
    await expect(room.get_by_label("Seats")).to_have_value("4")

    await tiles(host).filter(has_text="Easy").click()
    await press(host, "Remove from the table")
    await tiles(host).filter(has_text="Hard").click()
    await press(host, "Swap seats with me")
    await friend.until(lambda: levels() == ["hard", None, None])

    await room.get_by_label("Seats").select_option("6")
    await room.get_by_label("Lock the table").check()
    await friend.until(lambda: friend.table["size"] == 6 and friend.table["locked"])
    stranger = await arrive(browsers, server, host.code)
    await expect(stranger.page.locator("#waiting-status")).to_contain_text("locked")

    await tiles(host).filter(has_text="Sam").click()
    await press(host, "Make host")
    await friend.until(lambda: friend.you["host"])
    await expect(room.get_by_label("Lock the table")).to_be_hidden()
    await expect(button(host, "Deal the cards")).to_be_hidden()


async def test_every_rule_can_be_changed_and_waits_for_the_next_match(browsers, server):
    seats, hands = ["page", "page", "socket"], ["R7 R8", "G1 G2", "G3 G4"]
    host, guest, witness = await browsers.deal(server, seats, hands, "R1")
    for player in (host, guest):
        await press(player, "Menu", "Rules")
    form, seen = host.page.locator("#rules-form"), guest.page.locator("#rules-form")
    for name in Rules.__struct_fields__:
        await expect(form.locator(f"label:has([name={name}]) small")).not_to_be_empty()

    await form.get_by_role("radio", name="Classic").check()
    await witness.until(lambda: witness.table["next_preset"] == "classic")
    await form.get_by_label("Jump in").check()
    await form.get_by_label("Points to win").select_option("250")
    await form.get_by_label("Turn timer").select_option(label="No timer")
    await witness.until(lambda: witness.table["turn_seconds"] is None)
    wanted = {"stacking": "off", "jump_in": True, "target": 250}
    assert wanted.items() <= witness.table["next_rules"].items()

    target = seen.locator(".rule", has_text="Points to win")
    await expect(target).to_contain_text(re.compile("One round.*Next match: .250"))
    await expect(seen.locator("input, select")).to_have_count(0)


async def test_the_host_pauses_and_removes_someone_and_the_round_does_not_count(browsers, server):
    host, guest = await browsers.deal(server, ["page", "page"], ["R7", "G1 G2"], "R1")
    await press(host, "Menu", "Pause")
    await expect(banner(guest)).to_have_text("The game is paused.")
    await press(host, "Resume")
    await expect(banner(guest)).to_be_empty()

    await press(host, "Menu", "Players")
    await tiles(host).filter(has_text="Player 1").click()
    await press(host, "Remove from the table", "Remove")
    await expect(guest.page.locator("#turned-away")).to_contain_text("The host has removed you")
    await guest.page.reload()
    await expect(guest.page.get_by_role("link", name="Go to the home page")).to_be_visible()

    await host.play("R7")
    await eventually(lambda: host.view["phase"] == "over")
    await skip_the_win_moment(host)
    await expect(host.page.locator("#result-detail")).to_contain_text("does not count")
    await expect(host.page.locator("#tally")).to_be_hidden()


async def test_sips_need_the_confirmation_that_all_are_adults(browsers, server):
    host = await host_a_table(browsers, server)
    friend = await Visitor(server).sit(host.code)
    await press(host, "Change")
    sips = host.page.get_by_role("switch", name="Sips")

    await sips.click()
    question = host.page.locator("#confirm-dialog")
    await expect(question).to_contain_text(re.compile("21.*drink responsibly"))
    await press(host, "Cancel")
    await expect(sips).not_to_be_checked()
    assert not any(command["type"] == "configure" for command in host.sent)

    await sips.click()
    await question.get_by_role("button", name="Yes").click()
    await friend.until(lambda: friend.table["rules"]["sips"])


async def test_the_sheet_counts_sips_and_prompts_the_winner(browsers, server):
    hands = ["R+2", "G1 G2"]
    (host,) = await browsers.deal(server, ["page", "easy"], hands, "R1", {"sips": True})
    await host.play("R+2")
    await eventually(lambda: host.view["phase"] == "over")
    await skip_the_win_moment(host)
    await expect(host.page.locator("#sips-prompt")).to_contain_text(
        f"Hand out \u2068{WINNER_SIPS}\u2069 sips"
    )
    await expect(host.page.locator("#scores tbody tr").last).to_contain_text("\u20682\u2069 sips")


async def test_only_a_private_table_offers_sips(browsers, server):
    hands = ["R7 R8", "G1 G2"]
    (player,) = await browsers.deal(server, ["page", "easy"], hands, "R1", kind="practice")
    await press(player, "Menu", "Rules")
    await expect(player.page.get_by_role("switch", name="Jump in")).to_be_visible()
    await expect(player.page.get_by_role("switch", name="Sips")).to_have_count(0)
