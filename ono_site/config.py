"""The `ONO_…` environment variables, read and checked. `docs/settings.md` explains each."""

import ipaddress
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

import msgspec
from django.core.exceptions import ImproperlyConfigured
from msgspec import Struct
from platformdirs import user_data_path

from games.delays import Delays
from games.limits import Limits
from signalling.config import Voice

StructT = TypeVar("StructT", bound=Struct)

_SWITCHES = {"on": "true", "yes": "true", "off": "false", "no": "false"}


class Site(Struct, frozen=True):
    data_dir: str = ""
    public_url: str = ""
    redis_url: str = ""
    metrics_token: str = ""
    trusted_proxies: str = "127.0.0.1,::1"
    sips: bool = True
    debug: bool = False


class Config(Struct, frozen=True):
    site: Site
    limits: Limits
    delays: Delays
    voice: Voice

    @property
    def data_dir(self) -> Path:
        return Path(self.site.data_dir or user_data_path("ono", appauthor=False)).expanduser()

    @property
    def public_origin(self) -> str:
        """The public address without its last slash, or empty if none is set."""
        return self.site.public_url.lower().rstrip("/")

    @property
    def trusted_proxies(self) -> list[str]:
        return self.site.trusted_proxies.replace(",", " ").split()


def read_config(environ: Mapping[str, str]) -> Config:
    config = Config(
        read_section(Site, "ONO_", environ),
        read_section(Limits, "ONO_MAX_", environ),
        read_section(Delays, "ONO_DELAY_", environ),
        read_section(Voice, "ONO_", environ),
    )
    if config.public_origin and not is_origin(config.public_origin):
        raise ImproperlyConfigured(
            "ONO_PUBLIC_URL must be an address with no path, like https://ono.example.org, "
            f"not {config.site.public_url!r}."
        )
    redis_url = config.site.redis_url
    if redis_url and not redis_url.startswith(("redis://", "rediss://", "unix://")):
        raise ImproperlyConfigured("ONO_REDIS_URL must start with redis://, rediss:// or unix://.")
    for proxy in config.trusted_proxies:
        try:
            ipaddress.ip_network(proxy)
        except ValueError:
            raise ImproperlyConfigured(
                f"ONO_TRUSTED_PROXIES must list addresses or networks, and {proxy!r} is neither."
            ) from None
    return config


def read_section(section: type[StructT], prefix: str, environ: Mapping[str, str]) -> StructT:
    """Fills each field from the variable of its name. An empty variable counts as unset."""
    values = {}
    for field in msgspec.structs.fields(section):
        name = prefix + field.name.upper()
        if text := environ.get(name, "").strip():
            written = _SWITCHES.get(text.lower(), text) if field.type is bool else text
            try:
                values[field.name] = msgspec.convert(written, field.type, strict=False)
            except msgspec.ValidationError as error:
                why = str(error).removesuffix(", got `str`")
                raise ImproperlyConfigured(f"{name} cannot be {text!r}: {why}.") from None
    return section(**values)


def is_origin(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_host = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return has_host and url in (f"http://{parts.netloc}", f"https://{parts.netloc}")
