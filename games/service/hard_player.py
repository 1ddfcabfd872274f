"""Loads the hard player when it is first needed, in a thread: NumPy would hold up every table."""

import asyncio
from importlib import import_module

from games.table.model import Table

_loaded = False


async def load() -> None:
    global _loaded
    if not _loaded:
        await asyncio.to_thread(import_module, "games.bots.hard.policy")
        _loaded = True


async def load_if_seated(table: Table) -> None:
    if not _loaded and any(player.level == "hard" for player in table.seated()):
        await load()
