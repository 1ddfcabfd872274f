"""`ono doctor`: checks a deployment."""

import os
import sys

import click

_COLOURS = {"ok": "green", "warn": "yellow", "FAIL": "red"}


@click.command()
@click.argument("url", required=False)
def doctor(url: str | None) -> None:
    """Check the store, the running site, HTTPS, the proxy, STUN and TURN.

    Run it with the server's own settings. URL is the address that players use: by default
    ONO_PUBLIC_URL, or else http://127.0.0.1:8000. The exit status is 1 if a check fails.
    """
    from django.core.exceptions import ImproperlyConfigured

    from ono_site.config import is_origin, read_config
    from ono_site.doctor import site, store, voice

    try:
        config = read_config(os.environ)
    except ImproperlyConfigured as error:
        raise click.ClickException(str(error)) from None
    origin = (url or config.public_origin or "http://127.0.0.1:8000").strip().lower().rstrip("/")
    if not is_origin(origin):
        raise click.BadParameter("give an address with no path, like https://ono.example.org.")

    failed = False
    for examine in (store.examine, site.examine, voice.examine):
        for verdict, subject, detail in examine(config, origin):
            click.echo(f"{click.style(f'{verdict:4}', _COLOURS[verdict])}  {subject}: {detail}")
            failed |= verdict == "FAIL"
    sys.exit(failed)
