"""The stage that encodes courses and words. The answers are published without waiting for it."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import batched, chain

import numpy as np

from bot.pipeline.cache import Kind, clear_cache, digest, open_cache
from bot.pipeline.hub import fetch_encoder
from bot.pipeline.stage import Build, Job, Say, Tables, stage
from db.encoder_files import NONE, encoder_download, encoder_files
from db.folder import Folder, stamp
from db.schema.campus import Course, Department, Level
from db.schema.indexes import CourseVector, EncodedBy, WordVector
from db.schema.quotes import CommentWord
from models.catalog.topics import course_texts, course_vector
from models.errors import ModelError
from models.text.encoder import STORED_DTYPE, Encoder

MOST_WORDS = 8_000  # The commonest. A rarer one is matched only by its stem.
SAVED_EVERY = 2_000  # Texts. A killed build loses no more than these.
MOST_THREADS = 8


def _encoder_in_use(build: Build) -> object:
    """A downloaded one is known by its name, as it is not there before the first build."""
    setting = build.settings.encoder
    files = not encoder_download(build.folder, setting) and encoder_files(build.folder, setting)
    return setting, files and stamp(files.network)


def _needs_download(build: Build) -> bool:
    download = encoder_download(build.folder, build.settings.encoder)
    return download is not None and not download.is_verified()


@stage(
    "Encoding texts for search",
    reads=[Course, Department, CommentWord],
    writes=[CourseVector, WordVector, EncodedBy],
    key=_encoder_in_use,
    rerun_if=_needs_download,
    late=True,
)
def encode(job: Job) -> Tables:
    folder, setting = job.build.folder, job.build.settings.encoder
    try:
        encoder = None if setting == NONE else fetch_encoder(folder, setting, job.step)
    except ModelError as error:
        job.notes.append(f"Encoder: {error}. Search and /ask go by words alone for now.")
        encoder, job.is_finished = None, False
    if not encoder:
        clear_cache(folder, "vectors")
        return {CourseVector: [], WordVector: [], EncodedBy: []}

    courses = job.table(Course).query("running and not individual and title != ''")
    names = courses["department"].map(job.table(Department).set_index("department")["name"])
    facts = (courses["title"], names.fillna(""), courses["description"])
    by_course = list(map(course_texts, *facts, courses["level"] == Level.GRADUATE, strict=True))
    words = job.table(CommentWord).nsmallest(MOST_WORDS, "idf")["word"].tolist()
    groups = [words, *by_course]
    vectors = encode_all(encoder, list(chain(*groups)), folder, job.step)
    of_words, *of_courses = np.split(
        vectors, np.cumsum([len(group) for group in groups[:-1]], dtype=int)
    )
    return {
        CourseVector: courses.assign(
            is_described=courses["description"] != "",
            vector=[course_vector(own).astype(STORED_DTYPE).tobytes() for own in of_courses],
        ),
        WordVector: zip(words, map(bytes, of_words.astype(STORED_DTYPE)), strict=True),
        EncodedBy: [EncodedBy(encoder.identity)],
    }


def encode_all(
    encoder: Encoder, texts: Sequence[str], folder: Folder, step: Say, kind: Kind = "vectors"
) -> np.ndarray:
    """A row for each text. Only those that are not in the cache are encoded."""

    def stored_vector(text: str) -> bytes:
        return encoder.vector(text).astype(STORED_DTYPE).tobytes()

    keys = [digest(text) for text in texts]
    threads = min(os.cpu_count() or 1, MOST_THREADS)
    with open_cache(folder, kind, keys) as cache, ThreadPoolExecutor(threads) as pool:
        known = cache.load(encoder.identity)
        new = {key: text for key, text in zip(keys, texts, strict=True) if key not in known}
        for number, batch in enumerate(batched(new, SAVED_EVERY, strict=False)):
            step(f"Encoding texts for search: {number * SAVED_EVERY:,} of {len(new):,}")
            vectors = pool.map(stored_vector, [new[key] for key in batch])
            made = dict(zip(batch, vectors, strict=True))
            cache.save(encoder.identity, made)
            known |= made
    return encoder.unpacked(known[key] for key in keys)
