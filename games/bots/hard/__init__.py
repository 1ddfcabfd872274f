"""The hard player: a small network scores each option from what its seat can know."""

import os

# The matrices are tiny, so more threads would only cost memory. numpy reads these as it loads.
for _limit in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_limit, "1")
