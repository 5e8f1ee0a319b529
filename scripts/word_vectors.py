"""Makes the word vectors that the screen ships with. It downloads 460 MB and takes a few minutes.

    python scripts/word_vectors.py models/comments/word_vectors.npz

A word's vector joins two views of it: MiniLM's encoding of the word alone, which knows its subject,
and MPNet's input embedding, which knows its part of speech and tone. Both are under Apache 2.0.
"""

import json
import sys
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from spylls.hunspell import Dictionary
from tokenizers import Tokenizer

from models.comments.word_lists import EVERYDAY
from models.text.encoder import Encoder, unit

MINILM, MPNET = "Xenova/all-MiniLM-L6-v2", "sentence-transformers/all-mpnet-base-v2"
DIMENSIONS = 256
STEPS_PER_UNIT = 32  # Rounding to half a standard deviation makes the file a third of the size.


def vocabulary() -> list[str]:
    """The dictionary's words and acronyms, and the other words that the models know whole."""
    dictionary = Dictionary.from_files("en_US")
    stems = {word.stem.lower() for word in dictionary.dic.words if not word.stem.istitle()}
    tokens = json.loads(Path(hf_hub_download(MPNET, "tokenizer.json")).read_bytes())
    whole = {word for word in tokens["model"]["vocab"] if dictionary.lookup(word.title())}
    return sorted(word for word in stems | whole | EVERYDAY if word.isascii() and word.isalpha())


def encodings(words: list[str]) -> np.ndarray:
    files = ("onnx/model_quantized.onnx", "tokenizer.json")
    return Encoder(*(Path(hf_hub_download(MINILM, name)) for name in files)).vectors(words)


def input_embeddings(words: list[str]) -> np.ndarray:
    with safe_open(hf_hub_download(MPNET, "model.safetensors"), "np") as weights:
        by_token = weights.get_tensor("embeddings.word_embeddings.weight")
    editable = Tokenizer.from_file(hf_hub_download(MPNET, "tokenizer.json"))
    editable.padding = None
    tokenizer = editable.compile()
    pieces = (tokenizer.encode(word, add_special_tokens=False).ids for word in words)
    return unit(np.array([by_token[ids].mean(axis=0) for ids in pieces]))


def main(path: str) -> None:
    words = vocabulary()
    views = encodings(words), input_embeddings(words)
    joined = np.hstack([unit(view - view.mean(axis=0)) for view in views])
    axes = np.linalg.eigh(joined.T @ joined).eigenvectors[:, -DIMENSIONS:]
    vectors = np.round(STEPS_PER_UNIT * unit(joined @ axes)).astype(np.int8)
    np.savez_compressed(path, words=np.array(words, "S"), vectors=vectors)


if __name__ == "__main__":
    main(sys.argv[1])
