"""How fast, and in what sizes, one socket may send."""

from games.engine.errors import Refused, gettext_noop
from games.limits import Limits
from games.wire.reading import too_large

# A client that goes on after this many refusals is not listening to them.
_STRIKES = 2000
# An oversized frame costs as much to take in as a great many commands.
_STRIKES_FOR_SIZE = 100
_MOST_BYTES_IN_A_CHARACTER = 4


class Throttle:
    __slots__ = ("_allowance", "_limits", "_strikes", "heard_at")

    def __init__(self, limits: Limits, now: float) -> None:
        self.heard_at = now
        self._limits = limits
        self._allowance: float = limits.command_burst
        self._strikes = 0

    @property
    def has_given_up(self) -> bool:
        return self._strikes > _STRIKES

    def admit(self, text: str, now: float) -> None:
        limits = self._limits
        earned = (now - self.heard_at) * limits.commands_per_second
        self.heard_at = now
        self._allowance = min(limits.command_burst, self._allowance + earned)
        if self._allowance < 1:
            self._strikes += 1
            raise Refused(
                "too_fast",
                gettext_noop("Too many commands: the limit is %(most)d a second."),
                most=limits.commands_per_second,
            )
        self._allowance -= 1
        most = limits.frame_bytes
        if len(text) * _MOST_BYTES_IN_A_CHARACTER > most and len(text.encode()) > most:
            self._strikes += _STRIKES_FOR_SIZE
            raise too_large(most)
