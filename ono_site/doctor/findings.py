"""What a check says."""

from typing import Final, Literal, NamedTuple

PATIENCE_SECONDS: Final = 5


class Finding(NamedTuple):
    verdict: Literal["ok", "warn", "FAIL"]
    subject: str
    detail: str
    """For anything but `ok`, it also says what to do."""
