"""Joins an ONO table by its link, and plays round after round until it is stopped.

pip install websockets
python bot.py https://ono.example.org/t/CODE/
"""

import json
import secrets
import sys
from http.cookiejar import CookieJar
from typing import Any
from urllib.request import HTTPCookieProcessor, build_opener

from websockets.sync.client import connect


def choose(view: dict[str, Any]) -> str:
    """The server lists what is legal. Keep the black cards, and name the colour we hold most of."""
    plays = [action for action in view["legal"] if action.startswith("play")]
    if not plays:
        return view["legal"][0]
    colours = [card[0] for card in view["hand"]]
    best = min(plays, key=lambda play: (play.startswith("play W"), -colours.count(play[-1])))
    return f"{best} ono"  # The call is safe with any play.


def main(link: str) -> None:
    site, _, path = link.partition("/t/")
    code = path.split("/")[0]

    cookies = CookieJar()  # Any page gives a new visitor their identity.
    build_opener(HTTPCookieProcessor(cookies)).open(link).close()
    headers = {"Origin": site, "Cookie": "; ".join(f"{c.name}={c.value}" for c in cookies)}

    url = f"{site.replace('http', 'ws', 1)}/ws/tables/{code}/"
    with connect(url, additional_headers=headers) as socket:
        socket.send(json.dumps({"type": "sit", "id": "sit", "name": "Example bot"}))
        for frame in socket:
            message = json.loads(frame)
            view = message.get("view", {})
            if message["type"] == "error" and message["id"] in ("sit", None):
                sys.exit(message["message"])
            elif view.get("legal"):
                move = {"type": "act", "action": choose(view), "turn": view["turn"]}
                socket.send(json.dumps({**move, "id": secrets.token_hex(8)}))
            elif any(event["type"] == "win" for event in message.get("events", [])):
                print("I won!" if view["winner"] == view["seat"] else "Well played.")


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
