"""Well-formed commands in no sensible order."""

import msgspec

from games.engine.actions import with_call
from tests.support.rounds import random_variant


def random_command(rng, state):
    view, roster = state["view"], state["table"]
    if view.get("legal") and rng.random() < 0.8:
        action = rng.choice(view["legal"])
        return {
            "type": "act",
            "action": rng.choice([action, with_call(action)]),
            "turn": view["turn"],
        }
    ids = [player["id"] for player in roster["seats"] + roster["queue"] if player] + ["nobody"]
    rules = msgspec.to_builtins(random_variant(rng)[0])
    often = [
        {"type": "start"},
        {"type": "sit", "name": rng.choice(["Sam", "سارة", ""])},
        {"type": "pause", "paused": False},
        {"type": "act", "action": rng.choice(["draw", "ono", "catch 0"]), "turn": view.get("turn")},
    ]
    seldom = [
        {"type": "leave"},
        {"type": "back"},
        {"type": "rename", "name": "Noor", "avatar": "owl"},
        {"type": "react", "reaction": "wow"},
        {"type": "contribute", "commitment": view["next_commitment"], "value": "0f" * 16},
        {"type": "offer_seat", "token": "t" * 32},
        {"type": "claim_seat", "token": "t" * 32},
        {"type": "add_bot", "level": rng.choice(["easy", "medium", "hard"])},
        {"type": "remove", "player": rng.choice(ids)},
        {"type": "hand_over", "player": rng.choice(ids)},
        {"type": "swap_seats", "player": rng.choice(ids), "other": rng.choice(ids)},
        {"type": "configure", "rules": rules, "adults": rng.random() < 0.5},
        {"type": "configure", "seats": rng.randint(2, 10), "turn_seconds": rng.choice([None, 10])},
        {"type": "configure", "locked": rng.random() < 0.3},
        {"type": "pause", "paused": True},
    ]
    return rng.choice(rng.choice([often, seldom]))
