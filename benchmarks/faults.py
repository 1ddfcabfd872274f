"""The full fault run of `docs/reliability.md`: python -m benchmarks.faults"""

import asyncio
import json
import tempfile
import time
from pathlib import Path

from tests.support.fault_run import FaultRun

TABLES = 50
FAULTS = 100


async def main() -> None:
    for redis in (True, False):
        with tempfile.TemporaryDirectory() as folder:
            began = time.monotonic()
            found = await FaultRun(Path(folder), redis=redis, think=0.2).run(TABLES, FAULTS)
            seconds = round(time.monotonic() - began)
            print(json.dumps({"redis": redis, **found, "seconds": seconds}), flush=True)


if __name__ == "__main__":
    asyncio.run(main())
