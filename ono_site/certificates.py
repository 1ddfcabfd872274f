"""The certificate for `ono serve`: one that is given, or one made for a home network."""

import ipaddress
import ssl
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Final
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

if TYPE_CHECKING:
    from cryptography.x509 import GeneralName

HOME_MADE: Final = "home-certificate.pem"

# Apple's devices refuse a certificate that lasts more than 825 days.
_LIFE = timedelta(days=800)
_RENEW_BEFORE = timedelta(days=30)


def check_given(certificate: Path, key: Path | None) -> None:
    """With no `key`, the certificate's file must hold it."""
    try:
        # Without a password, OpenSSL would stop to ask for one.
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, password="")
    except ssl.SSLError:
        raise ImproperlyConfigured(
            f"{certificate} and {key or 'the key in it'} are not a certificate and its key; "
            "give both in PEM form, with no password, as --cert and --key."
        ) from None


def home_made(folder: Path, url: str) -> Path:
    """A file with a self-signed certificate and its key. It is kept, so a phone is warned once."""
    from cryptography import x509  # It takes megabytes, which a plain server does without.

    file, now = folder / HOME_MADE, datetime.now(UTC)
    host = urlsplit(url).hostname or "localhost"
    names = [_name(each) for each in dict.fromkeys([host, "localhost", "127.0.0.1"])]
    try:
        kept = x509.load_pem_x509_certificate(file.read_bytes())
    except (FileNotFoundError, ValueError):
        pass
    else:
        covered = kept.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        if set(names) <= set(covered) and now + _RENEW_BEFORE < kept.not_valid_after_utc:
            return file
    file.touch(mode=0o600)
    file.write_bytes(_sign(names, now))
    return file


def _name(host: str) -> "GeneralName":
    from cryptography import x509

    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host.encode("idna").decode())


def _sign(names: "list[GeneralName]", now: datetime) -> bytes:
    from cryptography import x509
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.hashes import SHA256
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "ONO at home")])
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + _LIFE)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([x509.OID_SERVER_AUTH]), critical=False)
        .sign(key, SHA256())
    )
    return certificate.public_bytes(Encoding.PEM) + key.private_bytes(
        Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()
    )
