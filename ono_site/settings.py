"""Django's settings. What an operator may change comes from `ono_site.config`."""

import os
from pathlib import Path

from ono_site import assets, data_dir, identity, languages
from ono_site.config import read_config

ONO = read_config(os.environ)
PUBLIC_ORIGIN = ONO.public_origin

# A wheel carries the templates and static files inside this package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
BASE_DIR = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

DEBUG = ONO.site.debug
SECRET_KEY = data_dir.secret_key(ONO.data_dir)
# Players come by whatever name this machine has on their network. Sockets compare Origin with Host.
ALLOWED_HOSTS = ["*"]

INSTALLED_APPS = ["lobby"]
ROOT_URLCONF = "ono_site.urls"
ASGI_APPLICATION = "ono_site.asgi.application"
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "ono_site.middleware.SiteMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "lobby.head.context",
            ]
        },
    }
]

STATIC_SOURCE = BASE_DIR / "static"
STATIC_VERSION = assets.digest(STATIC_SOURCE)
STATIC_URL = f"/static/{STATIC_VERSION}/"

LANGUAGE_CODE = "en"
LOCALE_PATHS = [languages.compiled_folder()]
LANGUAGES = languages.discover(LOCALE_PATHS[0])
TRANSLATIONS_VERSION = assets.digest(LOCALE_PATHS[0])
LANGUAGE_COOKIE_AGE = identity.COOKIE_SECONDS
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"

DATA_UPLOAD_MAX_MEMORY_SIZE = ONO.limits.frame_bytes
CSRF_FAILURE_VIEW = "lobby.errors.csrf_failure"
CSRF_TRUSTED_ORIGINS = [PUBLIC_ORIGIN] if PUBLIC_ORIGIN else []
CSRF_COOKIE_SECURE = PUBLIC_ORIGIN.startswith("https:")
SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # SiteMiddleware sends it, under HTTPS only.
SECURE_HSTS_SECONDS = 365 * 86_400 if PUBLIC_ORIGIN.startswith("https:") else 0
SILENCED_SYSTEM_CHECKS = [
    # Under HTTPS ONO has no plain port to redirect from; a proxy in front of it does its own.
    "security.W008",
    # HSTS for subdomains, and preloading, bind hosts that are not ours to speak for.
    "security.W005",
    "security.W021",
]

if ONO.site.redis_url:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            # With redis-py's own timeout, an idle subscription dies after 5 s.
            "CONFIG": {"hosts": [{"address": ONO.site.redis_url, "socket_timeout": 15}]},
        }
    }

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "games": {"level": "INFO"},
        "ono_site": {"level": "INFO"},
        "signalling": {"level": "INFO"},
        # Their lines for refused requests hold the path, and a table's code admits whoever reads it.
        "django": {"handlers": [], "level": "ERROR"},
        # A traceback for each request that is refused as malformed.
        "django.security": {"level": "CRITICAL"},
        # It prints a traceback every second of an outage that the store has already reported.
        "channels_redis": {"level": "CRITICAL"},
    },
}
