"""Measurements. Each runs as `python -m benchmarks.NAME` and prints its tables.

Those that docs/figures.md keeps are rewritten there.
"""

import os

# Every figure is for one core. This must be set before NumPy loads.
for _variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ[_variable] = "1"
os.environ["TOKENIZERS_PARALLELISM"] = "false"
