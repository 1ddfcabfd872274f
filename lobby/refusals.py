"""A refusal as an HTTP answer."""

from games.engine.errors import Refused
from games.refusals import report
from games.service.gate import OverLimit
from games.service.room import NoSuchTable
from games.store.base import Unavailable


class NotFound(Refused):
    pass


_STATUSES = {NoSuchTable: 404, NotFound: 404, OverLimit: 429, Unavailable: 503}


def explain(refusal: Refused) -> tuple[str, int]:
    """The message in the visitor's language, and the status."""
    return report(refusal), _STATUSES.get(type(refusal), 400)
