"""The vectors that a build stored, and the encoder that goes with them. Both may be missing."""

import numpy as np

from db.answers.store import Answers
from db.encoder_files import NONE
from db.schema.indexes import CourseVector, EncodedBy
from handlers.choosing.recommender import course_ids
from handlers.core.context import Campus, Context
from handlers.core.encoder import local_encoder
from models.catalog.topics import Topics
from models.text.encoder import STORED_DTYPE, Encoder


def campus_encoder(campus: Campus) -> Encoder | None:
    encoder = local_encoder(campus.folder, campus.settings.encoder)
    if not encoder and campus.settings.encoder != NONE:
        campus.jobs.fetch_encoder_soon()  # The answers may have been built on another machine.
    return encoder


def encoder_of(context: Context) -> Encoder | None:
    """Only if it is the one that made the stored vectors."""
    made_by = context.answers.derived(_made_by)
    encoder = campus_encoder(context.campus) if made_by else None
    return encoder if encoder and encoder.identity == made_by else None


def topics_of(context: Context) -> Topics | None:
    encoder = encoder_of(context)
    stored = encoder and context.answers.derived(_course_vectors)
    return Topics(encoder, *stored) if encoder and stored else None


def _made_by(answers: Answers) -> str:
    return "".join(row.identity for row in answers.select(EncodedBy))


def _course_vectors(answers: Answers) -> tuple[np.ndarray, np.ndarray, np.ndarray] | None:
    positions = course_ids(answers).positions
    rows = [row for row in answers.select(CourseVector) if row.course_id in positions]
    if not rows:
        return None
    known = [positions[row.course_id] for row in rows]
    stored = np.frombuffer(b"".join(row.vector for row in rows), STORED_DTYPE).reshape(
        len(rows), -1
    )
    vectors = np.zeros((len(positions), stored.shape[1]), np.float32)
    is_described = np.zeros(len(positions), bool)
    vectors[known], is_described[known] = stored, [row.is_described for row in rows]
    return vectors, is_described, vectors.sum(axis=0) / len(rows)
