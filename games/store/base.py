"""What a store must do. It sees documents as bytes and knows nothing of the game."""

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Final, Protocol

from msgspec import Struct

from games.engine.errors import Refused, gettext_noop

REMEMBERED_TABLES: Final = 20
WINDOW_SECONDS: Final = 60


class Unavailable(Refused):
    def __init__(self, *, disk_full: bool = False) -> None:
        super().__init__(
            "unavailable",
            gettext_noop("The server's disk is full, so nothing can be saved. Try again soon.")
            if disk_full
            else gettext_noop("The server cannot reach its store just now. Try again soon."),
        )


class FinishedRound(Struct, frozen=True):
    number: int
    replay_id: str
    file: bytes


class Move(Struct, frozen=True, gc=False):
    """A version of a table that is one move on from the version before it."""

    code: str
    version: int
    data: bytes


class Snapshot(Struct, frozen=True, gc=False):
    """A version of a table in whole, and the round that it has ended, if it has."""

    code: str
    version: int
    data: bytes
    now: float
    finished: FinishedRound | None = None


Entry = Move | Snapshot


class Store(Protocol):
    """Every method may raise `Unavailable`."""

    shared: bool
    """Whether other processes write to it too."""

    async def start(self) -> None: ...

    async def close(self) -> None: ...

    async def check(self) -> None:
        """Returns if the store answers."""

    async def create(self, code: str, document: bytes, now: float) -> bool:
        """Stores version 0, unless the code is taken."""

    async def load(self, code: str) -> list[bytes]:
        """The document and then the moves appended to it, or nothing for an unknown code."""

    async def write(self, entry: Entry) -> bool:
        """Stores a version, only over the version before it."""

    @property
    def write_at_once(self) -> Callable[[Entry], bool] | None:
        """`write` as a plain function, whenever it would not have to wait. Never if `shared`."""

    async def versions(self, codes: Sequence[str]) -> list[int | None]: ...

    async def count_tables(self) -> int: ...

    async def sweep(self, untouched_since: float) -> bool:
        """Deletes a few old tables with all that belongs to them. True if more may be left."""

    async def load_round(self, code: str, number: int) -> bytes | None: ...

    async def load_replay(self, replay_id: str) -> bytes | None: ...

    async def note_seat(self, visitor: str, code: str, now: float) -> None: ...

    async def forget_seat(self, visitor: str, code: str) -> None: ...

    async def noted_seats(self, visitor: str) -> list[str]:
        """The last tables at which the visitor took a seat, newest first."""

    def lock_queue(self) -> AbstractAsyncContextManager[object]:
        """Lets quick-match arrivals through one at a time."""

    async def filling(self, size: int) -> str | None:
        """The quick-match table that is filling up."""

    async def set_filling(self, size: int, code: str) -> None: ...

    async def tally(self, key: str, amount: int) -> int:
        """Adds to a count that lapses after a minute, and returns it."""

    async def renew_lease(self, worker: str, seconds: float) -> frozenset[str]:
        """Returns the workers whose leases run."""

    async def sockets_elsewhere(self, address: str, worker: str, here: int) -> int:
        """Records a worker's sockets from an address, and returns those of the other live ones."""
