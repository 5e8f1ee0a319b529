"""Settings of the interpreter that suit every process of ours."""

import gc
import os

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def tune_process() -> None:
    # Our matrices are small, and idle BLAS threads spin on cores that other stages could use.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # By default the collector keeps going over every row of a build, or request of a rush.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
