"""A refusal on its way to a visitor, by socket or by HTTP."""

from django.utils.translation import gettext

from games import metrics
from games.engine.errors import Refused


def report(refusal: Refused) -> str:
    """Counts the refusal, and gives its message in the active language."""
    metrics.refusals[refusal.code] += 1
    return gettext(refusal.message) % refusal.values
