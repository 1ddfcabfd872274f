"""What the table shows, at every size."""

import itertools

import pytest
from playwright.async_api import expect

from games.engine.cards import DECK
from tests.browser.table_page import DESKTOP, PHONE, axe_violations
from tests.support.clients import Visitor

SIZES = [(320, 568), (360, 640), (568, 320), (844, 390), (768, 1024), (1280, 720), (1920, 1080)]

# What is wrong with the layout, in words. A target is measured by where a tap would reach it.
FAULTS = """() => {
  const faults = [];
  const page = document.scrollingElement;
  if (page.scrollHeight > innerHeight || page.scrollWidth > innerWidth) faults.push("the page scrolls");
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  const name = (e) => e.id || e.dataset.card || e.dataset.choice || e.ariaLabel || e.className;
  for (const target of shown("#bar a, #bar button, #play button")) {
    if (target.id === "pile" && !picker.hidden) continue;
    target.scrollIntoView({block: "nearest"});
    const {x, y, width, height} = target.getBoundingClientRect();
    const [left, top] = target.matches(".slot") ? [x, y] : [x + width / 2 - 22, y + height / 2 - 22];
    const edges = [[1, 22], [43, 22], [22, 1], [22, 43]];
    if (!edges.every(([dx, dy]) => target.contains(document.elementFromPoint(left + dx, top + dy))))
      faults.push(`${name(target)} cannot be tapped over 44 px`);
  }
  const boxes = shown(".seat, #pile, #discards, #colour, #prompt, #actions .button, #call, #hand")
    .map((e) => [name(e), e.getBoundingClientRect()]);
  for (const [index, [one, a]] of boxes.entries()) {
    if (a.left < -1 || a.top < -1 || a.right > innerWidth + 1 || a.bottom > innerHeight + 1)
      faults.push(`${one} is off the screen`);
    for (const [other, b] of boxes.slice(index + 1))
      if (Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1) faults.push(`${one} covers ${other}`);
  }
  return faults;
}"""

COVERED = """(cover) => {
  const a = cover.getBoundingClientRect();
  const needed = ".seat, #pile, #discards, #colour, #hand, #bar button, #actions .button, #call";
  return [...document.querySelectorAll(needed)]
    .filter((e) => {
      const b = e.getBoundingClientRect();
      return Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    })
    .map((e) => e.id || e.className);
}"""


async def layout_faults(page):
    await page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    return await page.evaluate(FAULTS)


async def faults_at_every_size(page):
    faults = {}
    for width, height in SIZES:
        await page.set_viewport_size({"width": width, "height": height})
        if found := await layout_faults(page):
            faults[width, height] = found
    return faults


async def centre(locator):
    box = await locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize(
    ("seats", "cards", "locale"), [(2, 1, "en"), (4, 7, "ar"), (10, 40, "en"), (10, 14, "ar")]
)
async def test_nothing_is_hidden_or_too_small_on_any_screen(browsers, server, seats, cards, locale):
    hands = [" ".join(DECK[::2][:cards]), *["Y1 Y2 Y3"] * (seats - 1)]
    company = ["page", *["easy"] * (seats - 1)]
    kind = "practice" if seats == 4 else "private"
    [player] = await browsers.deal(server, company, hands, "R5", kind=kind, locale=locale)

    assert await faults_at_every_size(player.page) == {}


@pytest.mark.parametrize("card", ["W", "R7"])
async def test_the_picker_never_covers_the_call_button(browsers, server, card):
    hands = [f"{card} G1", *["Y1 Y2"] * 9]
    [player] = await browsers.deal(
        server, ["page", *["easy"] * 9], hands, "R5", {"preset": "party"}
    )
    await player.play(card)
    await expect(player.page.locator("#picker")).to_be_visible()

    assert await faults_at_every_size(player.page) == {}
    await player.tap("#call")
    await player.tap("#choices > :first-child")
    await expect(player.page.locator("#picker")).to_be_hidden()
    assert player.actions[0].endswith(" ono")


@pytest.mark.parametrize("locale", ["en", "ar"])
async def test_a_banner_leaves_the_piles_clear_on_the_smallest_phone(browsers, server, locale):
    company = ["socket", "page", "easy", "easy"]
    host, player = await browsers.deal(server, company, ["Y1 Y2"] * 4, "G5", locale=locale)
    await player.page.set_viewport_size({"width": 320, "height": 568})
    await host.do("pause", paused=True)
    await expect(player.page.locator(".banner")).to_be_visible()
    assert await layout_faults(player.page) == []

    # A banner with a button is taller still.
    await host.do("hand_over", player=host.table["seats"][1]["id"])
    await expect(player.page.locator(".banner button")).to_be_visible()
    assert await layout_faults(player.page) == []


@pytest.mark.parametrize("locale", ["en", "ar"])
async def test_a_toast_covers_no_player_and_nothing_to_tap(browsers, server, locale):
    company = ["page", "easy", "easy", "easy"]
    [player] = await browsers.deal(server, company, ["Y1 Y2"] * 4, "R5", locale=locale)

    for width, height in SIZES:
        await player.page.set_viewport_size({"width": width, "height": height})
        await player.page.locator("#toasts").evaluate("toasts => toasts.replaceChildren()")
        await player.tap(player.card("Y1"))
        covered = await player.page.locator(".toast").evaluate(COVERED)
        assert covered == [], (width, height)


async def test_twenty_five_cards_fit_on_a_phone_and_each_can_be_tapped(browsers, server):
    hands = [" ".join(DECK[::4][:25]), "Y1"]
    [player] = await browsers.deal(server, ["page", "easy"], hands, "R5", **PHONE)

    assert await layout_faults(player.page) == []
    assert len(await player.hand()) == 25
    assert await player.page.locator("#hand").evaluate(
        "hand => hand.scrollHeight <= hand.clientHeight"
    )


async def test_each_colour_has_a_shape_on_cards_in_the_picker_and_once_named(browsers, server):
    hands = ["R1 Y1 G1 B1 W", "Y7 Y8"]
    [player] = await browsers.deal(server, ["page", "absent"], hands, "R5")
    page = player.page
    await player.play("W")

    outlines = set()
    for colour in "RYGB":
        shape = f'use[href="#shape-{colour}"]'
        suit = await player.card(f"{colour}1").locator("use").first.get_attribute("href")
        await expect(page.locator(f"{suit} {shape}").first).to_be_attached()
        await expect(page.locator(f'[data-choice="{colour}"] {shape}')).to_be_visible()
        outlines.add(await page.locator(f"#shape-{colour}").get_attribute("d"))
    assert len(outlines) == 4
    await player.tap('[data-choice="G"]')
    await expect(page.locator('#colour use[href="#shape-G"]')).to_be_visible()
    await expect(page.locator("#colour")).to_have_text("Green")


async def test_whose_turn_the_direction_and_the_penalty_are_plain(browsers, server):
    hands = ["RV R+2 G1 G2", "Y1 Y2 Y3", "B+2 R+2 Y4 Y5"]
    player, last = await browsers.deal(server, ["page", "absent", "socket"], hands, "R5")
    page = player.page
    await expect(page.locator("#prompt")).to_have_text("Your turn")
    await expect(page).to_have_title(f"Your turn! \u2068ONO table {player.code}\u2069")
    await expect(page.get_by_role("img", name="Play goes clockwise.")).to_be_visible()

    await player.play("RV")
    await expect(page.get_by_role("img", name="Play goes anticlockwise.")).to_be_visible()
    await expect(page.locator("#direction")).to_have_css("scale", "-1 1")
    await expect(page.locator(".seat[data-current]")).to_have_text(["4Player 2Catch!"])
    await expect(page.locator("#prompt")).to_have_text("\u2068Player 2\u2069’s turn")
    await expect(page).to_have_title(f"ONO table {player.code}")

    await last.until(lambda: last.view["legal"])
    await last.act("play R+2")
    await expect(page.locator("#pending")).to_have_text("+2")
    await expect(page.locator("#prompt")).to_have_text("\u2068Player 1\u2069 faces +\u20682\u2069")


@pytest.mark.parametrize("locale", ["en", "ar"])
async def test_seats_go_clockwise_in_either_language(browsers, server, locale):
    company = ["absent", "page", *["easy"] * 2]
    [player] = await browsers.deal(server, company, ["Y1"] * 4, "R5", **DESKTOP, locale=locale)

    left, top, right = [await centre(player.seat(seat)) for seat in (2, 3, 0)]
    assert all(a[0] < b[0] for a, b in itertools.pairwise([left, top, right]))
    assert top[1] < left[1]


async def test_seats_show_teams_computers_absence_and_sips(browsers, server):
    rules = {"teams": True, "sips": True}
    company = ["page", "absent", "easy", "easy"]
    [player] = await browsers.deal(server, company, ["Y1 Y2"] * 4, "R5 R1", rules)
    await player.tap("#pile")

    await expect(player.seat(2)).to_contain_text("Partner")
    await expect(player.page.locator(".partner")).to_have_count(1)
    await expect(player.seat(1).get_by_role("img", name="Not connected")).to_be_visible()
    await expect(player.seat(3).get_by_role("img", name="Computer player")).to_be_visible()
    await expect(player.seat(0).locator(".sips")).to_have_text("\u20681\u2069 sip")


async def test_a_phone_has_room_for_the_names_at_a_small_table(browsers, server):
    other, player = await browsers.deal(server, ["socket", "page"], ["R1", "Y1"], "R5", **PHONE)
    await other.do("rename", name="Golden Falcon")

    await expect(player.seat(1).locator(".name")).to_have_text("You")
    name = player.seat(0).locator(".name")
    await expect(name).to_have_text("Golden Falcon")
    assert await name.evaluate("name => name.scrollWidth <= name.clientWidth")


async def test_a_watcher_sees_every_seat_and_no_hand(browsers, server):
    [host] = await browsers.deal(server, ["socket", "absent"], ["R1 R2 R3", "Y1"], "R5")
    watcher = await browsers.open(server, Visitor(server), **PHONE)
    await watcher.visit(host.table["code"])
    await host.act("play R1")

    await expect(watcher.page.locator("#log")).to_contain_text("played")
    await expect(watcher.page.locator(".seat .count")).to_have_text(["1", "2"])
    await expect(watcher.page.locator("#call")).to_be_hidden()
    assert await watcher.hand() == []
    assert await axe_violations(watcher.page) == []


async def test_a_name_is_text_and_cannot_scramble_the_log(browsers, server):
    name = "<b>سالم</b>"
    other, player = await browsers.deal(server, ["socket", "page"], ["R1 R2 R3", "Y1"], "R5")
    await other.do("rename", name=name)
    await other.act("play R1")

    await expect(player.seat(0).locator("bdi")).to_have_text(name)
    await expect(player.page.locator("#log")).to_contain_text(f"\u2068{name}\u2069 played")


@pytest.mark.parametrize("locale", ["en", "ar"])
async def test_axe_finds_no_violation_in_any_state_of_play(browsers, server, locale):
    rules = {"preset": "party", "teams": True, "sips": True}
    company = ["socket", "page", "absent", "absent"]
    hands = ["W+4 R2", "Y7 W G1 W+4", "Y3 Y4", "Y1 Y2"]
    other, player = await browsers.deal(server, company, hands, "R5", rules, **PHONE, locale=locale)
    page = player.page
    assert await axe_violations(page) == []

    await other.act("play W+4 Y")
    await expect(page.locator(".catch:visible, #challenge:visible, #pending")).to_have_count(3)
    assert await axe_violations(page) == []

    await player.tap("#challenge")
    for card in ("W", "Y7"):
        await player.play(card)
        await expect(page.locator("#picker")).to_be_visible()
        assert await axe_violations(page) == []
