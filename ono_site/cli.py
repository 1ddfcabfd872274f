"""The `ono` command."""

import click

from ono_site.commands.arena import arena
from ono_site.commands.backup import backup, restore
from ono_site.commands.doctor import doctor
from ono_site.commands.replay import replay
from ono_site.commands.serve import serve
from ono_site.commands.verify import verify


@click.group(commands=[serve, doctor, backup, restore, replay, verify, arena])
@click.version_option(package_name="ono")
def main() -> None:
    """ONO, a card game for the browser."""
