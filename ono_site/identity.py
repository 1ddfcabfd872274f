"""A visitor is a random token in a cookie. Only its hash goes further, and it needs no key."""

import ipaddress
import re
import secrets
from hashlib import sha256
from typing import Final

COOKIE: Final = "ono_visitor"
COOKIE_SECONDS: Final = 365 * 86_400

_TOKEN = re.compile(r"[0-9a-f]{32}")


def new_token() -> str:
    return secrets.token_hex(16)


def visitor_id(token: str) -> str:
    """Empty for a token that is not one of ours."""
    return sha256(token.encode()).hexdigest()[:32] if _TOKEN.fullmatch(token) else ""


def counted_address(host: str) -> str:
    """One subscriber holds a whole IPv6 /64, so it counts as one address."""
    if ":" not in host:
        return host
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
