"""Which earlier questions a new one repeats. Nothing is trained.

    similarity = the cosine of their vectors, about the mean of the channel's questions

Subtracting the mean removes what all the questions share, such as the course's subject.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from models.tagger import features, specifics
from models.tagger.shorthand import spelled_out
from models.text.encoder import Encoder, unit

MAX_HINTS = 3
# The similarity at which a first link is shown, and a further one.
FIRST_LINK_SIMILARITY, FURTHER_LINK_SIMILARITY = 0.62, 0.72
SHORTLIST = 20
REDUNDANCY_PENALTY = 0.3  # As in maximal marginal relevance, so that the links differ.
PRIOR_QUESTIONS = 10  # Shrinks the mean of a young channel.
# Until its mean is known, a channel's questions all seem this much more alike than they are.
YOUNG_CHANNEL_MARGIN = 0.1
# Saved answers are few, and are most needed when a channel is young, so they get less of it.
SAVED_MARGIN = 0.03
_LEVELS = 127
# In chemistry this is wrong, but alike in both of the questions that are compared.
_OFFICE_HOURS = re.compile(r"\bOHs?\b")


class Repeat(NamedTuple):
    earlier: int
    is_sure: bool


def quantized_vector(encoder: Encoder, message: str) -> bytes:
    """A byte for each dimension."""
    text = _OFFICE_HOURS.sub("office hours", spelled_out(message))
    vector = encoder.vector(features.sentence(features.words(text)))
    return np.round(vector * _LEVELS / np.abs(vector).max()).astype(np.int8).tobytes()


def dequantize(stored: list[bytes]) -> np.ndarray:
    vectors = np.frombuffer(b"".join(stored), np.int8).reshape(len(stored), -1).astype(np.float32)
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
    return vectors


def repeats(
    question: np.ndarray, earlier: np.ndarray, linkable: np.ndarray | None = None, saved: int = 0
) -> list[Repeat]:
    """The likeliest first. All vectors are of unit length, and the last `saved` are staff's."""
    weight = 1 / (len(earlier) + PRIOR_QUESTIONS)
    mean = np.full(len(earlier), weight, np.float32) @ earlier
    own = unit(question - mean)
    lengths = np.sqrt(1 - 2 * (earlier @ mean) + mean @ mean)
    similarity = (earlier @ own - mean @ own) / lengths
    candidates = np.arange(len(earlier)) if linkable is None else np.flatnonzero(linkable)
    if len(candidates) > SHORTLIST:
        candidates = candidates[np.argpartition(-similarity[candidates], SHORTLIST)[:SHORTLIST]]
    margin = np.where(candidates < len(earlier) - saved, YOUNG_CHANNEL_MARGIN, SAVED_MARGIN)
    margin *= PRIOR_QUESTIONS * weight
    vectors, similarity = unit(earlier[candidates] - mean), similarity[candidates] - margin

    chosen: list[int] = []
    for _ in range(min(MAX_HINTS, len(candidates))):
        score = similarity - REDUNDANCY_PENALTY * (vectors @ vectors[chosen].T).max(
            axis=1, initial=0
        )
        score[chosen] = -np.inf
        chosen.append(int(score.argmax()))
    thresholds = chain([FIRST_LINK_SIMILARITY], repeat(FURTHER_LINK_SIMILARITY))
    return [
        Repeat(int(candidates[at]), bool(similarity[at] >= threshold))
        for at, threshold in zip(chosen, thresholds, strict=False)
    ]


def without_conflict(own: bytes, earlier: Sequence[bytes | None]) -> np.ndarray:
    """Marks the earlier questions that name no other number, day or date. None means unknown."""
    agrees = {
        other: not own if other is None else not specifics.conflict(own, other)
        for other in set(earlier)
    }
    return np.array([agrees[other] for other in earlier], bool)


def repeats_in_order(encoder: Encoder, messages: Sequence[str]) -> Iterator[list[Repeat]]:
    """For each message in turn, its repeats among those before it."""
    has_words = np.array([bool(features.words(message)) for message in messages])
    vectors = dequantize([quantized_vector(encoder, message) for message in messages or [""]])
    named = [specifics.checksums(message) for message in messages]
    for at in range(len(messages)):
        linkable = has_words[:at] & without_conflict(named[at], named[:at])
        yield repeats(vectors[at], vectors[:at], linkable) if has_words[at] else []
