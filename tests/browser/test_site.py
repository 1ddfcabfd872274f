"""The pages around the table, in a real browser."""

import re

import pytest
from playwright.async_api import expect

from games.engine.rules import PRESETS
from tests.browser.room import hurry_to_the_end
from tests.browser.table_page import DESKTOP, PHONE, axe_violations
from tests.support.records import file_round, played_round

SMALLEST = {**PHONE, "viewport": {"width": 320, "height": 568}}
ROUND = played_round(PRESETS["party"], ["سالم", "مريم", "Falcon", "Cat"], 3)

MISFITS = """() => [...document.querySelectorAll("a, button, input, select, summary")]
  .filter((control) => control.checkVisibility())
  .filter((control) => {
    const box = control.getBoundingClientRect();
    return Math.min(box.width, box.height) < 43.5;
  })
  .map((control) => control.outerHTML)"""

# Hidden text too, so that dialogs are covered without being opened.
TEXT = """() => {
  const page = document.documentElement.cloneNode(true);
  const foreign = "script, noscript, svg.art, code, kbd, [translate=no], [lang=en]";
  for (const node of page.querySelectorAll(foreign)) node.remove();
  const spoken = ["aria-label", "aria-valuetext", "placeholder", "title", "alt", "data-confirm"];
  const labels = [...page.querySelectorAll("*")].flatMap((n) => spoken.map((a) => n.getAttribute(a)));
  return [page.textContent, ...labels].join(" ");
}"""


async def english_on(page):
    """Words in Latin letters, other than the capitals of names like ONO and of table codes."""
    return re.findall(r"[A-Za-z]*[a-z][A-Za-z]*", await page.evaluate(TEXT))


@pytest.fixture(scope="module")
async def replay_url(server):
    store = server.open_store()
    _, replay_id = await file_round(store, ROUND)
    await store.close()
    return f"/r/{replay_id}/?seat=1"


@pytest.mark.parametrize(("locale", "screen"), [("ar", SMALLEST), ("en", DESKTOP)])
async def test_every_page_suits_everyone(browsers, server, replay_url, locale, screen):
    browsers.expected.append("404")
    visitor = await browsers.open(server, locale=locale, **screen)
    page = visitor.page
    for _ in range(3):
        await visitor.visitor.create("/api/practice/")

    for path in ("/", "/rules/", "/privacy/", "/join/?code=7", replay_url):
        await page.goto(path)
        await page.evaluate("document.querySelectorAll('details').forEach((d) => d.open = true)")
        if path == replay_url:
            await page.click("#review button")
            await page.click("#remarks button")
            await expect(page.locator("#story[data-remark]")).to_be_visible()
            await page.evaluate("scrollTo(0, 0)")
        assert await page.evaluate(MISFITS) == [], path
        width = await page.evaluate("document.documentElement.scrollWidth")
        assert width == screen["viewport"]["width"], path
        assert await axe_violations(page) == [], path
        assert bool(await english_on(page)) == (locale == "en"), path


async def test_no_english_is_left_from_an_arabic_waiting_room_to_its_replay(browsers, server):
    host = await browsers.open(server, locale="ar", **PHONE)
    page = host.page
    await page.goto("/")
    await page.get_by_role("button", name="لاعبان").click()
    await page.get_by_role("button", name="سهل").click()
    await expect(page.locator(".tile [data-player]").locator("visible=true")).to_have_count(2)
    for dialog in ("rules", "menu"):
        await page.locator(f"[data-open={dialog}]").locator("visible=true").last.click()
        await expect(page.locator(f"#{dialog}-dialog")).to_be_visible()
        assert await english_on(page) == []
        await page.keyboard.press("Escape")

    await page.get_by_role("button", name="وزّع الأوراق").click()
    await expect(page.locator("#hand .slot").first).to_be_visible()
    assert await english_on(page) == []

    host.code = page.url.split("/")[-2]
    await hurry_to_the_end(host)
    await page.locator("[data-open=check]").click()
    await expect(page.locator("#check-dialog")).to_contain_text("البذرة تطابق")
    assert await english_on(page) == []

    await page.goto(await page.locator("#replay").get_attribute("href"))
    await page.keyboard.press("End")
    await expect(page.locator("#story")).to_contain_text("من نصيب")
    assert await english_on(page) == []


async def test_without_javascript_a_visitor_picks_a_name_and_a_language_and_plays(browsers, server):
    visitor = await browsers.open(server, java_script_enabled=False, **PHONE)
    page = visitor.page
    await page.goto("/")
    await page.click(".avatar-picker summary")
    await page.get_by_label("Owl").check()
    await page.get_by_label("Your name").fill("Noor")
    await page.keyboard.press("Enter")
    await expect(page.locator("summary [data-avatar=owl]")).to_be_visible()
    await page.locator("[name=language][value=ar]").click()
    await page.get_by_role("group", name="3 منافسين").get_by_text("صعب").click()
    await page.wait_for_url("**/t/*/")

    socket = await visitor.visitor.connect(page.url.split("/")[-2])
    you, *others = socket.table["seats"]
    await socket.close()
    assert (you["name"], you["avatar"]) == ("Noor", "owl")
    assert [other["level"] for other in others] == ["hard"] * 3


async def test_a_name_and_avatar_are_saved_as_they_change_and_a_bad_name_says_why(page, browsers):
    browsers.expected.append("400")
    await page.goto("/")
    name = page.get_by_label("Your name")
    await page.click(".avatar-picker summary")
    await page.get_by_label("Crab").check()
    await expect(name).to_have_value(re.compile("Crab$"))

    await name.fill("x" * 25)
    await name.blur()
    await expect(page.get_by_role("alert")).to_contain_text("at most 24")
    await name.fill("Noor")
    await name.press("Enter")
    await expect(page.locator("#profile-error")).to_be_empty()
    await page.reload()
    await expect(name).to_have_value("Noor")
    await expect(page.locator("summary [data-avatar=crab]")).to_be_visible()


async def test_a_replay_steps_by_touch_and_keyboard_with_every_hand_open(page, replay_url):
    async def hands_at(move):
        await expect(page.locator("#facts")).to_contain_text(f"Move \u2068{move}\u2069")
        return await page.locator(".open-hand").evaluate_all(
            "hands => hands.map((hand) => [...hand.children].map((card) => card.dataset.card))"
        )

    await page.goto(replay_url)
    assert await hands_at(0) == ROUND.dealt
    await page.tap("#forward")
    assert await hands_at(1) != ROUND.dealt
    await page.keyboard.press("ArrowLeft")
    assert await hands_at(0) == ROUND.dealt
    await page.keyboard.press("End")
    assert await hands_at(len(ROUND.actions)) == ROUND.result.hands
    await expect(page.locator("#story")).to_contain_text("wins!")

    await page.clock.install()
    await page.tap("#run")
    await page.clock.run_for(60_000)
    await expect(page.locator("#run")).to_have_attribute("aria-pressed", "false")
    assert await hands_at(len(ROUND.actions)) == ROUND.result.hands
