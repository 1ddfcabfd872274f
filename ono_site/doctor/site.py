"""The running site as a player reaches it: its certificate, its proxy and its sockets."""

import ipaddress
import secrets
import ssl
import time
from base64 import b64encode
from collections.abc import Iterator
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import urlsplit

from ono_site import certificates
from ono_site.config import Config
from ono_site.doctor.findings import PATIENCE_SECONDS, Finding
from ono_site.health import SEEN_AS

_FORGED = "192.0.2.1"


def examine(config: Config, origin: str) -> Iterator[Finding]:
    try:
        with closing(_connect(config, origin)) as connection:
            own_address = connection.sock.getsockname()[0]
            https = _https(connection, origin)
            connection.request("GET", "/healthz")
            health = connection.getresponse()
        if SEEN_AS not in health.headers:
            yield Finding("FAIL", "site", f"{origin} answers {health.status}, but not from ONO.")
            return
        if health.status == HTTPStatus.OK:
            yield Finding("ok", "site", f"{origin} is serving.")
        else:
            yield Finding("FAIL", "site", f"{origin} is running, but cannot use its store.")
        yield https
        yield _proxy(config, origin, health.headers[SEEN_AS], own_address)
        yield _sockets(config, origin)
    except ssl.SSLCertVerificationError as error:
        yield Finding("FAIL", "HTTPS", f"The certificate is not trusted: {error.verify_message}")
    except (OSError, HTTPException, UnicodeError) as error:
        yield Finding("FAIL", "site", f"{origin} does not answer ({error}); is it running there?")


def _connect(config: Config, origin: str) -> HTTPConnection:
    parts = urlsplit(origin)
    connection = HTTPConnection(parts.netloc, timeout=PATIENCE_SECONDS)
    if parts.scheme == "https":
        context = ssl.create_default_context()
        if (home_made := config.data_dir / certificates.HOME_MADE).exists():
            context.load_verify_locations(home_made)
        connection = HTTPSConnection(parts.netloc, timeout=PATIENCE_SECONDS, context=context)
    connection.connect()
    return connection


def _https(connection: HTTPConnection, origin: str) -> Finding:
    if isinstance(connection.sock, ssl.SSLSocket):
        certificate = connection.sock.getpeercert() or {}
        start, end = (
            ssl.cert_time_to_seconds(str(certificate[key])) for key in ("notBefore", "notAfter")
        )
        detail = f"The certificate lasts until {certificate['notAfter']}."
        # Whatever renews a certificate does so long before its last tenth.
        if end - time.time() < (end - start) / 10:
            return Finding("warn", "HTTPS", f"{detail} Renew it.")
        return Finding("ok", "HTTPS", detail)
    advice = "Use a proxy such as Caddy, or --cert, or at home --https."
    return Finding("warn", "HTTPS", f"At {origin}, other devices get no microphone. {advice}")


def _proxy(config: Config, origin: str, seen_as: str, own_address: str) -> Finding:
    scheme, _, address = seen_as.partition(" ")
    trust = "and its address must be in ONO_TRUSTED_PROXIES."
    if scheme != urlsplit(origin).scheme:
        return Finding("FAIL", "proxy", f"The proxy must send X-Forwarded-Proto, {trust}")
    if address != own_address and not _is_global(address):
        detail = f"Players from {own_address} are seen as {address}, and may all share its limits."
        return Finding("FAIL", "proxy", f"{detail} The proxy must send X-Forwarded-For, {trust}")
    own = ipaddress.ip_address(own_address)
    if not any(own in ipaddress.ip_network(proxy) for proxy in config.trusted_proxies):
        with closing(_connect(config, origin)) as connection:
            connection.request("GET", "/healthz", headers={"X-Forwarded-For": _FORGED})
            if connection.getresponse().getheader(SEEN_AS, "").endswith(f" {_FORGED}"):
                advice = "The proxy must add the true one to X-Forwarded-For."
                return Finding("FAIL", "proxy", f"A player can claim any address. {advice}")
    return Finding("ok", "proxy", f"This machine is seen as {address}, over {scheme}.")


def _is_global(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_global
    except ValueError:
        return False


def _sockets(config: Config, origin: str) -> Finding:
    headers = {
        "Origin": origin,
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": b64encode(secrets.token_bytes(16)).decode(),
    }
    with closing(_connect(config, origin)) as connection:
        connection.request("GET", "/ws/tables/none/", headers=headers)
        status = connection.getresponse().status
    if status == HTTPStatus.SWITCHING_PROTOCOLS:
        return Finding("ok", "sockets", "WebSockets open.")
    advice = "The proxy must pass on Upgrade and Host, or ONO_PUBLIC_URL must be this address."
    return Finding("FAIL", "sockets", f"A WebSocket was answered with {status}. {advice}")
