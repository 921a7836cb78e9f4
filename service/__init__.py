"""The memory operations, their storage, the front doors and the command line."""

import os

# Our arrays are small. After each product, numpy's own threads would spin on the cores that the models need.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
