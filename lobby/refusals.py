"""A refusal as an HTTP answer."""

from django.utils.translation import gettext

from games import metrics
from games.engine.errors import Refused
from games.service.gate import OverLimit
from games.service.room import NoSuchTable
from games.store.base import Unavailable


class NotFound(Refused):
    pass


_STATUSES = {NoSuchTable: 404, NotFound: 404, OverLimit: 429, Unavailable: 503}


def explain(refusal: Refused) -> tuple[str, int]:
    """The message in the visitor's language, and the status."""
    metrics.refusals[refusal.code] += 1
    return gettext(refusal.message) % refusal.values, _STATUSES.get(type(refusal), 400)
