"""Hints, motion, sound and the rest of what surrounds a move."""

import re

from playwright.async_api import expect

from tests.browser.table_page import PHONE
from tests.support.servers import eventually

MOVING = {"reduced_motion": "no-preference"}
# Notes what appears over the table, as it is gone again in a moment.
WATCH_EFFECTS = """() => {
  window.seen = [];
  const sign = (node) => node.querySelector(".sign use")?.href.baseVal;
  const note = (node) => seen.push(node.textContent || sign(node) || node.className);
  new MutationObserver((changes) => changes.forEach(({addedNodes}) => addedNodes.forEach(note)))
    .observe(effects, {childList: true});
}"""
LISTEN = """() => {
  window.felt = {notes: 0, shakes: 0};
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { felt.notes++; start.call(this, at); };
  navigator.vibrate = () => felt.shakes++;
}"""


async def appears(player, effect):
    async def is_seen():
        return effect in await player.page.evaluate("seen")

    await eventually(is_seen)


async def switch_off(player, *names):
    await player.page.evaluate("off => localStorage.setItem('ono-off', off)", " ".join(names))
    await player.visit(player.code)


async def test_each_moment_is_shown_and_then_clears_away(browsers, server):
    hands = ["RS RV R+2 R1", "Y1 Y2"]
    rules = {"stacking": "off"}
    [player] = await browsers.deal(server, ["page", "absent"], hands, "R5", rules, **MOVING)
    await player.page.evaluate(WATCH_EFFECTS)

    for card, effect in [("RS", "#sign-S"), ("RV", "#sign-V")]:
        await player.play(card)
        await appears(player, effect)
    await player.tap("#call")
    await player.play("R+2")
    await player.play("R1")

    for effect in ("+2", "flying", "ONO!", "You win!", "confetti"):
        await appears(player, effect)
    await expect(player.page.locator("#result")).to_be_visible()
    await expect(player.page.locator("#effects > *")).to_have_count(0)


async def test_nothing_moves_under_reduced_motion(browsers, server):
    [player] = await browsers.deal(server, ["page", "absent"], ["R+2 R1 R2", "Y1"], "R5")
    await player.page.evaluate(WATCH_EFFECTS)

    await player.play("R+2")
    await appears(player, "+2")

    moving = "document.getAnimations().filter(a => a.effect.getKeyframes().length).length"
    assert await player.page.evaluate(moving) == 0


async def test_a_reaction_is_shown_unless_hidden(browsers, server):
    company = ["socket", "page", "page"]
    other, shown, hiding = await browsers.deal(server, company, ["R1 R2 R3", "Y1", "Y2"], "R5")
    await switch_off(hiding, "reactions")
    for player in (shown, hiding):
        await player.page.evaluate(WATCH_EFFECTS)

    await other.do("react", reaction="clap")
    await other.act("play R1")

    await appears(shown, "👏")
    await expect(hiding.page.locator("#log > p")).to_have_count(1)
    await expect(hiding.page.locator("#log")).to_contain_text("played")
    assert await hiding.page.evaluate("seen") == []


async def test_sound_and_vibration_can_be_switched_off(browsers, server):
    [player] = await browsers.deal(server, ["page", "absent"], ["G1 G2", "Y1"], "R5", **PHONE)

    async def is_felt_on_a_refusal():
        await player.tap(player.card("G1"))
        await expect(player.page.locator(".toast")).to_be_visible()
        return [count > 0 for count in await player.page.evaluate("Object.values(felt)")]

    async def is_heard_and_felt():
        return all(await is_felt_on_a_refusal())

    await player.page.evaluate(LISTEN)
    await eventually(is_heard_and_felt)
    await switch_off(player, "sound", "vibration")
    await player.page.evaluate(LISTEN)
    assert await is_felt_on_a_refusal() == [False, False]


async def test_a_first_time_hint_is_shown_once(browsers, server):
    [player] = await browsers.deal(server, ["page", "absent"], ["R1 R2 R3", "Y1"], "R5")
    await expect(player.page.locator("#coach")).to_contain_text("Tap a glowing card")

    await player.visit(player.code)

    await expect(player.page.locator("#coach")).to_be_empty()


async def test_practice_suggests_a_move(browsers, server):
    hands = ["R1 G2 G3", "Y1 Y2"]
    [player] = await browsers.deal(
        server, ["page", "hard"], hands, "R5", {"must_play": True}, "practice"
    )

    await player.tap("#hint")

    await expect(player.page.locator("[data-suggested]")).to_have_attribute("data-card", "R1")


async def test_the_last_seconds_of_a_turn_are_counted_down(browsers, server):
    host, player = await browsers.deal(server, ["socket", "page"], ["R1", "Y1"], "R5")
    await expect(player.page.locator("#seconds")).to_be_empty()
    await host.do("configure", turn_seconds=10)

    await expect(player.page.locator("#seconds")).to_have_text(re.compile("^[1-5]$"))


async def test_the_screen_stays_awake_until_the_round_is_over(browsers, server):
    [player] = await browsers.deal(server, ["page", "absent"], ["R1", "Y1"], "R5")
    await player.page.add_init_script("""navigator.wakeLock.request = async () => {
      window.awake = true;
      return {release: () => { awake = false; }};
    }""")
    await player.visit(player.code)
    assert await player.page.evaluate("awake")

    await player.play("R1")

    await expect(player.page.locator("#prompt")).to_have_text("The round is over.")
    assert not await player.page.evaluate("awake")
