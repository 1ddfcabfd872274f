"""The settings for `manage.py`. Daphne's app brings in Twisted, which `ono serve` does without."""

from ono_site import settings
from ono_site.settings import *  # noqa: F403

INSTALLED_APPS = ["daphne", *settings.INSTALLED_APPS]
