"""The sentence encoder and its vectors, loaded on first use. Without them, words must do."""

import logging
import threading
from functools import lru_cache

import numpy as np

from db.answers.store import Answers
from db.encoder_files import NONE, EncoderFiles, encoder_files
from db.folder import stamp
from db.schema.meaning import CourseVector, EncodedBy
from handlers.context import Context
from handlers.recommending import course_ids
from models.errors import ModelError
from models.meaning.encoder import STORED, Encoder
from models.meaning.topics import Topics

log = logging.getLogger(__name__)

_loading = threading.Lock()  # Or a rush of first requests would each load a copy.


def encoder_of(context: Context) -> Encoder | None:
    """Only if it is the one that made the stored vectors."""
    campus = context.campus
    made_by = context.answers.derived(_made_by)
    if not made_by or campus.settings.encoder == NONE:
        return None
    if not (files := encoder_files(campus.folder, campus.settings.encoder)):
        campus.jobs.fetch_encoder_soon()  # The answers were built on another machine.
        return None
    with _loading:
        encoder = _loaded(files, stamp(files.network))
    return encoder if encoder and encoder.identity == made_by else None


def topics_of(context: Context) -> Topics | None:
    encoder = encoder_of(context)
    stored = encoder and context.answers.derived(_course_vectors)
    return Topics(encoder, *stored) if encoder and stored else None


def _made_by(answers: Answers) -> str:
    return "".join(row.identity for row in answers.select(EncodedBy))


@lru_cache(1)
def _loaded(files: EncoderFiles, _stamp: object) -> Encoder | None:
    try:
        return Encoder(*files)
    except ModelError as error:
        log.warning("Encoder: %s. Search and /ask go by words alone.", error)
        return None


def _course_vectors(answers: Answers) -> tuple[np.ndarray, np.ndarray, np.ndarray] | None:
    positions = course_ids(answers).positions
    rows = [row for row in answers.select(CourseVector) if row.course_id in positions]
    if not rows:
        return None
    known = [positions[row.course_id] for row in rows]
    stored = np.frombuffer(b"".join(row.vector for row in rows), STORED).reshape(len(rows), -1)
    vectors = np.zeros((len(positions), stored.shape[1]), np.float32)
    is_described = np.zeros(len(positions), bool)
    vectors[known], is_described[known] = stored, [row.is_described for row in rows]
    return vectors, is_described, vectors.sum(axis=0) / len(rows)
