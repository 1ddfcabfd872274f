"""The servers that help two browsers to reach each other."""

import hmac
from base64 import b64encode
from urllib.parse import urlsplit

from signalling.config import Voice
from signalling.wire import IceServer


def own_stun(voice: Voice, origin: str, site_port: int | None) -> list[IceServer]:
    """The built-in responder, for a client that knows the site by this origin."""
    anywhere = voice.stun_host in ("", "0.0.0.0", "::")
    host = (urlsplit(origin).hostname or "") if anywhere else voice.stun_host
    bracketed = f"[{host}]" if ":" in host else host
    port = voice.stun_port or site_port
    return [IceServer([f"stun:{bracketed}:{port}"])] if port else []


def coturn(voice: Voice, player: str, expires: float) -> list[IceServer]:
    """Credentials as coturn's `use-auth-secret` checks them. It answers STUN on the same port."""
    username = f"{int(expires)}:{player}"
    password = b64encode(hmac.digest(voice.turn_secret.encode(), username.encode(), "sha1"))
    over_udp = [url for url in voice.relays if url.startswith("turn:") and "=tcp" not in url]
    stun = [IceServer(["stun" + url.removeprefix("turn").partition("?")[0]]) for url in over_udp]
    return [*stun[:1], IceServer(voice.relays, username, password.decode())]


def candidates_in(sdp: str) -> list[str]:
    return [line.removeprefix("a=") for line in sdp.splitlines() if line.startswith("a=candidate:")]


def is_relayed(candidate: str) -> bool:
    return candidate.split()[6:8] == ["typ", "relay"]
