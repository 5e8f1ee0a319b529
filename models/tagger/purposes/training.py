"""Fitting the classifiers of reading.py to the examples. `make purposes` stores the result."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import Any

import numpy as np

from models.tagger.purposes.reading import (
    LEVELS,
    TOPIC_TASKS,
    TOPICS,
    Decision,
    Reading,
    Space,
    likeness,
)
from models.text import linear
from models.text.encoder import Encoder, unit

_OF_NO_SUBJECT = ("exams", "grades", "logistics")
TECHNICAL = "technical"
# Each decision's file, and the kinds there for which it is yes.
DECISIONS: dict[Decision, tuple[str, Sequence[str]]] = {
    "asks": ("messages", TOPICS),
    "answers": ("staff_replies", ["answers"]),
    "follows_up": ("asker_replies", ["follows up"]),
}

# These were chosen by cross-validation on the examples.
_COMMON_WORDS = 150
_COMPONENTS = 256
_LIKENESS_WEIGHT = 2.8
_VECTOR_WEIGHT = 2.0
_SHARPNESS = 4.0
_JITTER = 1e-3  # Keeps the kernel invertible where two examples are the same to the encoder.


@cache
def examples(name: str) -> list[tuple[str, str]]:
    """Each one's text and kind."""
    return list(zip(*linear.read_examples(files(__package__) / f"{name}.yaml"), strict=True))


def digest() -> str:
    """Of all the examples, which shows whether the stored weights are up to date."""
    names = ["subjects", *(name for name, _ in DECISIONS.values())]
    return sha256(repr(list(map(examples, names))).encode()).hexdigest()


def train(encoder: Encoder) -> dict[str, Any]:
    """The arrays of weights.npz."""
    read = {
        decision: [
            (Reading(text, lambda: encoder), kind)
            for text, kind in examples(name)
            if kind != TECHNICAL
        ]
        for decision, (name, _) in DECISIONS.items()
    }
    everything = [reading for pairs in read.values() for reading, _ in pairs]
    counts = Counter(token for reading in everything for token in reading.tokens)
    common = frozenset(dict(counts.most_common(_COMMON_WORDS)))
    summaries = np.array([reading.summary for reading in everything])
    centre = summaries.mean(axis=0)
    flat = unit(summaries - centre).reshape(len(summaries), -1)
    axes = _quantized(np.linalg.svd(flat, full_matrices=False).Vh[:_COMPONENTS].T)
    arrays = {
        "digest": digest(),
        "encoder": encoder.identity,
        "common": sorted(common),
        "centre": centre,
        "axes": axes,
    }

    for decision, pairs in read.items():
        terms = [reading.term_counts(common) for reading, _ in pairs]
        labels = [kind in DECISIONS[decision][1] for _, kind in pairs]
        places = Space(centre, axes / LEVELS).place(np.array([r.summary for r, _ in pairs]))
        arrays[f"{decision}.examples"] = stored = _quantized(places)
        # Nyström's method: features in which a linear SVM is one with this kernel.
        variances, directions = np.linalg.eigh(likeness(stored / LEVELS, stored / LEVELS))
        whitening = _LIKENESS_WEIGHT * directions / np.sqrt(variances + _JITTER)
        arrays |= _twins(decision, terms, likeness(places, stored / LEVELS) @ whitening, labels)
        name = f"{decision}.meaning.dense_weights"
        arrays[name] = whitening @ arrays[name]

    asked = [(reading, kind) for reading, kind in read["asks"] if kind in TOPICS]
    taught = [(Reading(text, lambda: encoder), kind) for text, kind in examples("subjects")]
    taught += [(reading, "none") for reading, kind in asked if kind in _OF_NO_SUBJECT]
    for task, pairs in zip(TOPIC_TASKS, (asked, taught), strict=True):
        terms = [reading.term_counts(common) for reading, _ in pairs]
        if task == "subjects":  # These are no sentences, so their frames would mislead.
            terms = [groups[:-1] for groups in terms]
        vectors = np.array([reading.vector for reading, _ in pairs])
        arrays |= _twins(task, terms, vectors, [kind for _, kind in pairs], _VECTOR_WEIGHT)
    return arrays


def _twins(
    task: str,
    terms: Sequence[linear.TermCounts],
    dense: np.ndarray,
    labels: Sequence[str] | Sequence[bool],
    scale: float = 1,
) -> dict[str, Any]:
    arrays: dict[str, Any] = {}
    for by, own in (("words", dense[:, :0]), ("meaning", dense)):
        fitted = linear.fit(terms, own, labels, _SHARPNESS, scale)
        arrays |= {
            f"{task}.terms": "\n".join(fitted.terms).encode(),
            f"{task}.idf": fitted.idf.astype(np.float32),
            f"{task}.{by}.term_weights": fitted.term_weights.round(2),  # Compresses better.
            f"{task}.{by}.dense_weights": fitted.dense_weights.astype(np.float32),
            f"{task}.{by}.bias": fitted.bias,
        }
    return arrays


def _quantized(vectors: np.ndarray) -> np.ndarray:
    return np.round(vectors * LEVELS).clip(-127, 127).astype(np.int8)
