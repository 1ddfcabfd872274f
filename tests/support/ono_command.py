"""The `ono` command, run as a user runs it."""

import asyncio
import subprocess

from tests.support.servers import PATIENCE, PROGRAMS, environment


async def ono(*arguments, **settings):
    """Returns its exit status, and all that it wrote."""
    done = await asyncio.to_thread(
        subprocess.run,
        [PROGRAMS / "ono", *map(str, arguments)],
        env=environment(**settings),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=PATIENCE,
    )
    return done.returncode, done.stdout
