"""`ono serve`: the production server."""

import os
import socket
import sys
from contextlib import suppress
from pathlib import Path

import click

_BACKLOG = 4096
# Above the limit on a frame, so that the application can refuse one in words.
_FRAMES_IN_THE_LARGEST = 16
_SHUTDOWN_SECONDS = 3
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.option("--host", help="The address to listen on.  [default: 127.0.0.1]")
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--lan", is_flag=True, help="Let other devices on this network join.")
@click.option(
    "--workers",
    type=click.IntRange(1, 256),
    default=1,
    help="How many processes to run. More than one needs ONO_REDIS_URL.",
)
@click.option("--https", is_flag=True, help="Make a certificate, so that phones get a microphone.")
@click.option("--cert", type=_FILE, help="Serve HTTPS with this certificate chain.")
@click.option("--key", type=_FILE, help="The key for --cert, if it is in a file of its own.")
def serve(
    host: str | None,
    port: int,
    lan: bool,
    workers: int,
    https: bool,
    cert: Path | None,
    key: Path | None,
) -> None:
    """Serve the game."""
    import uvicorn
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from uvicorn.supervisors import Multiprocess

    from ono_site import certificates

    if key and not cert:
        raise click.ClickException("--key needs --cert, the certificate that it belongs to.")
    scheme = "https" if https or cert else "http"
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    listener = _listen(host, port)
    if lan and not os.environ.get("ONO_PUBLIC_URL"):
        os.environ["ONO_PUBLIC_URL"] = _url(scheme, _lan_address() if _is_any(host) else host, port)
    os.environ["DJANGO_SETTINGS_MODULE"] = "ono_site.settings"
    _allow_many_sockets()
    try:
        if workers > 1 and not settings.ONO.site.redis_url:
            raise ImproperlyConfigured(
                "Several workers cannot share tables without Redis; set ONO_REDIS_URL, or run one."
            )
        here = _url(scheme, "127.0.0.1" if _is_any(host) else host, port)
        if cert:
            certificates.check_given(cert, key)
        elif https:
            cert = certificates.home_made(settings.ONO.data_dir, settings.PUBLIC_ORIGIN or here)
            click.echo("Browsers will warn once about this home-made certificate: choose to go on.")
        config = uvicorn.Config(
            "ono_site.asgi:application",
            ws="ono_site.websocket:WebSocket",
            ws_max_size=settings.ONO.limits.frame_bytes * _FRAMES_IN_THE_LARGEST,
            workers=workers,
            ssl_certfile=cert,
            ssl_keyfile=key,
            lifespan="on",
            interface="asgi3",
            backlog=_BACKLOG,
            proxy_headers=False,  # The application does it, for Daphne too.
            server_header=False,
            access_log=False,
            log_config=None,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        if workers == 1:
            config.load()
    except ImproperlyConfigured as error:
        raise click.ClickException(str(error)) from None

    _announce(here, settings.PUBLIC_ORIGIN, lan)
    with suppress(KeyboardInterrupt):
        if workers == 1:
            uvicorn.Server(config).run([listener])
        else:
            Multiprocess(config, sockets=[listener]).run()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except OSError as error:
        why = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise click.ClickException(
            f"Cannot listen on {host} port {port} ({why.lower()}); try another --port or --host."
        ) from None
    listener.set_inheritable(True)
    return listener


def _is_any(host: str) -> bool:
    return host in ("0.0.0.0", "::")


def _lan_address() -> str:
    # Connecting a UDP socket sends nothing; it only asks which address the default route uses.
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))
        except OSError:
            raise click.ClickException(
                "This machine's network address cannot be found; give it with --host."
            ) from None
        return str(probe.getsockname()[0])


def _url(scheme: str, host: str, port: int) -> str:
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):  # macOS reports a limit that it will not grant.
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def _announce(here: str, public: str, lan: bool) -> None:
    click.echo(f"ONO is ready. Play at {public or here}/")
    if lan:
        import segno

        click.echo("On a phone on this network, scan this code:")
        segno.make(public).terminal(compact=True, border=2)
    elif not public:
        click.echo("To let phones on this network join, start it with --lan.")
    sys.stdout.flush()
