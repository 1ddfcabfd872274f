"""Takes the README's pictures of real tables: `python -m benchmarks.screenshots`."""

import asyncio
from dataclasses import dataclass

from benchmarks.browser import site_and_browsers
from tests.browser.table_page import DESKTOP, PHONE, Browsers
from tests.support.servers import ROOT, Server

IMAGES = ROOT / "docs" / "images"
QUALITY = 72
TALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 760}, "device_scale_factor": 1.5}


@dataclass
class Picture:
    """The others make `moves`, one each, and then it is the turn of the last seat, who is looking."""

    screen: dict[str, object]
    locale: str
    players: dict[str, str]
    top: str
    moves: list[str]
    hand: str


PICTURES = {
    "phone-english": Picture(
        TALL_PHONE,
        "en",
        {"Noor": "fox", "Sam": "owl", "Omar": "camel", "Lina": "cat"},
        "Y5",
        ["Y9", "B9", "B6"],
        "R6 Y3 GS B2 BV W W+4",
    ),
    "phone-arabic": Picture(
        TALL_PHONE,
        "ar",
        {"سالم": "falcon", "مريم": "oryx", "خالد": "lion", "نورة": "rabbit"},
        "G5",
        ["G8", "G+2", "G+2"],
        "R7 R+2 Y9 G4 B0 W+4",
    ),
    "desktop": Picture(
        DESKTOP,
        "en",
        {
            "Noor": "oryx",
            "Sam": "crab",
            "سالم": "falcon",
            "Maya": "bee",
            "Omar": "camel",
            "Lina": "fox",
        },
        "B5",
        ["B3", "G3", "G7", "R7", "R9"],
        "R2 RS Y9 Y+2 G6 B1 BV W W+4",
    ),
}


async def take(server: Server, browsers: Browsers, name: str, picture: Picture) -> None:
    spare = "Y1 G2 B4 R8 Y7 G1 B7"
    hands = [
        f"{card} {spare[: 3 * (2 + seat * 3 % 5) - 1]}" for seat, card in enumerate(picture.moves)
    ]
    seats = ["socket"] * len(hands) + ["page"]
    draw = " ".join([picture.top, *spare.split() * 7])
    *others, viewer = await browsers.deal(
        server, seats, [*hands, picture.hand], draw, **picture.screen, locale=picture.locale
    )
    own = await viewer.visitor.connect(viewer.code)
    for socket, (player, avatar) in zip([*others, own], picture.players.items(), strict=True):
        await socket.do("rename", name=player, avatar=avatar)
    await viewer.page.evaluate("localStorage.setItem('ono-off', 'hints')")
    await viewer.visit(viewer.code)
    for socket, card in zip(others, picture.moves, strict=True):
        await socket.until(lambda socket=socket: socket.view["legal"])
        await socket.act(f"play {card}")
    await viewer.page.locator("#prompt[data-mine]").wait_for()
    await asyncio.sleep(2)  # The moves' effects clear away.
    await viewer.page.screenshot(path=IMAGES / f"{name}.jpg", quality=QUALITY)
    await own.close()


async def main() -> None:
    async with site_and_browsers() as (server, browsers):
        for name, picture in PICTURES.items():
            await take(server, browsers, name, picture)


if __name__ == "__main__":
    asyncio.run(main())
