"""The process: command line, config, reload, and one adapter for each platform."""

import os

HUB_TIMEOUT_SECONDS = 10

# Libraries read these once, when they are first imported, so they are set before anything else.
# Our matrices are small, and idle BLAS threads spin on cores that other processes could use.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
# Xet's client has telemetry of its own, and keeps its files in the home folder.
os.environ["HF_HUB_DISABLE_XET"] = "1"
# This would override the timeout that we pass, and a silent hub must not hold up a build.
os.environ["HF_HUB_ETAG_TIMEOUT"] = str(HUB_TIMEOUT_SECONDS)
