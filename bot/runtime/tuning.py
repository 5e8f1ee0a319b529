"""Settings of the interpreter and its libraries that suit every process of ours."""

import gc
import os

HUB_PATIENCE_SECONDS = 10
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def tune_process() -> None:
    # Our matrices are small, and idle BLAS threads spin on cores that other stages could use.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # By default the collector keeps going over every row of a build, or request of a rush.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # huggingface_hub reads these once, when it is imported.
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    # Xet's client has telemetry of its own, and keeps its files in the home folder.
    os.environ["HF_HUB_DISABLE_XET"] = "1"
    # This would override the timeout that we pass, and a silent hub must not hold up a build.
    os.environ["HF_HUB_ETAG_TIMEOUT"] = str(HUB_PATIENCE_SECONDS)
