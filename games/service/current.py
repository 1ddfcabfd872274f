"""This process's service, which the site installs and the views and consumers ask for."""

from games.service.service import Service

_installed: Service | None = None


def install(service: Service) -> None:
    global _installed
    _installed = service


def current_service() -> Service:
    assert _installed, "the site installs a service before it serves"
    _installed.start()
    return _installed
