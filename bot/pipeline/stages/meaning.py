"""The stage that encodes courses and words. The answers are published without waiting for it."""

from itertools import chain

from bot.pipeline.stage import Build, Job, Tables, stage
from db.encoder_files import NONE, encoder_download, encoder_files
from db.folder import stamp
from db.schema.campus import Course, Department
from db.schema.indexes import CourseVector, EncodedBy, WordVector
from db.schema.levels import Level
from db.schema.quotes import CommentWord
from models.errors import ModelError

MOST_WORDS = 8_000  # The commonest. A rarer one is matched only by its stem.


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
    import numpy as np

    from bot.pipeline.encoding import encode_all, fetch_encoder
    from models.catalog.topics import course_texts, course_vector
    from models.text.encoder import STORED

    folder, setting = job.build.folder, job.build.settings.encoder
    try:
        encoder = None if setting == NONE else fetch_encoder(folder, setting, job.step)
    except ModelError as error:
        job.notes.append(f"Encoder: {error}. Search and /ask go by words alone for now.")
        encoder, job.is_finished = None, False
    if not encoder:
        folder.vectors.unlink(missing_ok=True)
        return {CourseVector: [], WordVector: [], EncodedBy: []}

    courses = job.table(Course).query("running and not individual and title != ''")
    names = courses["department"].map(job.table(Department).set_index("department")["name"])
    facts = (courses["title"], names.fillna(""), courses["description"])
    by_course = list(map(course_texts, *facts, courses["level"] == Level.GRADUATE, strict=True))
    words = job.table(CommentWord).nsmallest(MOST_WORDS, "idf")["word"].tolist()
    groups = [words, *by_course]
    vectors = encode_all(encoder, list(chain(*groups)), folder.vectors, job.step)
    of_words, *of_courses = np.split(
        vectors, np.cumsum([len(group) for group in groups[:-1]], dtype=int)
    )
    return {
        CourseVector: courses.assign(
            is_described=courses["description"] != "",
            vector=[course_vector(own).astype(STORED).tobytes() for own in of_courses],
        ),
        WordVector: zip(words, map(bytes, of_words.astype(STORED)), strict=True),
        EncodedBy: [EncodedBy(encoder.identity)],
    }
