"""All that a table needs from outside itself."""

from collections.abc import Collection
from dataclasses import dataclass, field
from random import Random

from games.delays import Delays
from games.limits import Limits
from games.table.onlooker import Onlooker


@dataclass(slots=True)
class Context:
    delays: Delays
    limits: Limits
    sips_allowed: bool
    rng: Random
    """The system's own source outside tests, as seeds come from it."""
    worker: str
    now: float = 0
    connected: Collection[str] | None = None
    """The visitors connected to this worker, or None if it has no socket at the table."""
    onlooker: Onlooker = field(default_factory=Onlooker, init=False)
