"""A sentence encoder in ONNX: the mean of its tokens' vectors, at unit length."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from models.errors import ModelError

# Longer inputs do not improve search, and take longer to encode.
MAX_TOKENS = 64
STORED_DTYPE = np.float16


class Encoder:
    """Safe to share between threads. A call uses one core."""

    def __init__(self, network: Path, tokenizer: Path) -> None:
        # Otherwise the import saves a device id and queues events for Microsoft.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            self._session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
            editable = Tokenizer.from_file(str(tokenizer))
            editable.padding, editable.truncation = None, Truncation(max_length=MAX_TOKENS)
            self._tokenizer = editable.compile()
            self._inputs = [each.name for each in self._session.get_inputs()]
            self.width = len(self.vector("course"))
        except Exception as error:  # Neither library has a base class for its errors.
            raise ModelError(f"{network} and its tokenizer are no sentence encoder") from error
        with network.open("rb") as file:
            # Vectors can be compared only if they are from one encoder.
            self.identity = hashlib.file_digest(file, "sha256").hexdigest()[:16]

    def vector(self, text: str) -> np.ndarray:
        return unit(self.token_vectors(text).mean(axis=0))

    def token_vectors(self, text: str) -> np.ndarray:
        """A row for each token. The first and the last mark the text's start and end."""
        # One text at a time: in a quantized network, a batch's texts change each other's vectors.
        ids = np.array([self._tokenizer.encode(text, encode_special_tokens=True).ids], np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
        by_token = self._session.run(None, {name: given[name] for name in self._inputs})[0]
        return np.asarray(by_token)[0]

    def vectors(self, texts: Iterable[str]) -> np.ndarray:
        return np.array([self.vector(text) for text in texts], np.float32).reshape(-1, self.width)

    def knows(self, word: str) -> bool:
        """Whether it is one of the common words, which the encoder need not spell out in pieces."""
        return len(self._tokenizer.encode(word, add_special_tokens=False)) == 1

    def unpacked(self, stored: Iterable[bytes]) -> np.ndarray:
        return (
            np.frombuffer(b"".join(stored), STORED_DTYPE).reshape(-1, self.width).astype(np.float32)
        )


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-6)
