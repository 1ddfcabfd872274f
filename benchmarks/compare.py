"""ONO beside its peers: three runs, with each ratio taken within a run, and the medians of them.

python -m benchmarks.compare [OPTIONS OF load/drive.js]
"""

import json
import subprocess
import sys
from pathlib import Path
from statistics import median

RUN = Path(__file__).parent / "load" / "run"
SERVERS = ("ono", "colyseus-saved", "boardgameio")
FIGURES = ("moves_per_s", "cpu_us_per_move", "p50_ms", "p99_ms", "memory_mb")
RUNS = 3


def run_once() -> dict[str, dict[str, float]]:
    command = [str(RUN), *SERVERS, "--", *sys.argv[1:]]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    print(output, end="", flush=True)
    return dict(zip(SERVERS, map(json.loads, output.splitlines()), strict=True))


def main() -> None:
    runs = [run_once() for _ in range(RUNS)]
    rows = {name: [median(run[name][key] for run in runs) for key in FIGURES] for name in SERVERS}
    for peer in SERVERS[1:]:
        rows[f"ono / {peer}"] = [
            round(median(run["ono"][key] / run[peer][key] for run in runs), 2) for key in FIGURES
        ]
    for name, cells in {"": FIGURES, **rows}.items():
        print(f"{name:22}", *(f"{cell:>16}" for cell in cells))


if __name__ == "__main__":
    main()
