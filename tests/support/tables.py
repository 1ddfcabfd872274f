"""Tables laid out from a position, which no request can do."""

import time
from random import Random

from games.codes import new_code
from games.delays import Delays
from games.engine.position import Position
from games.engine.rules import read_rules
from games.limits import Limits
from games.table import document, hosting, matches, seating
from games.table.context import Context

PILE = ["B1", "B2", "B3", "B4", "B5", "B6", "B7", "B8", "B9", "Y1", "Y2", "Y3", "Y4", "Y5"]


def new_context(now=0, **delays):
    return Context(Delays(**delays), Limits(), True, Random(1), "here", now)


def laid_out(players, hands, draw, rules=None, kind="private", context=None):
    """A table in play, with seat 0 to start and as host.

    `players` has a visitor's id or a computer's level for each seat. `hands` are like "R7 W+4",
    and so is `draw`, whose first card is turned up.
    """
    context = context or new_context(time.time())
    rules = rules or {}
    host = None if kind == "quick" else players[0]
    table = hosting.new_table(new_code(), kind, len(players), read_rules(rules), host, context)
    # Every table's seed is its own, as a finished round is filed under it.
    table.next_seed = table.code.encode() * 4
    for seat, player in enumerate(players):
        table.seats.append(
            seating.new_computer(table, player, context)
            if player in ("easy", "medium", "hard")
            else seating.new_person(table, player, f"Player {seat}", None, context)
        )
    matches.deal(table, context)
    round_ = table.round
    round_.layout = Position([hand.split() for hand in hands], [*draw.split(), *PILE], rules)
    round_.starter, round_.state = 0, round_.opening()[0]
    round_.state.rules = table.rules
    round_.state.sips = (0,) * len(players) if table.rules.sips else ()
    return table


async def store_table(server, table):
    """Writes a table into a server's store, and returns its code."""
    store = server.open_store()
    assert await store.create(table.code, document.dump(table), time.time())
    await store.close()
    return table.code
