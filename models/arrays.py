"""Named arrays as one blob, in numpy's own format and never pickled."""

import io
from typing import Any

import numpy as np


def packed(arrays: dict[str, Any]) -> bytes:
    blob = io.BytesIO()
    np.savez(blob, allow_pickle=False, **arrays)
    return blob.getvalue()


def unpacked(blob: bytes) -> dict[str, Any]:
    with np.load(io.BytesIO(blob), allow_pickle=False) as arrays:
        return {name: array if array.ndim else array.item() for name, array in arrays.items()}
