"""The stages that read comments: points, quotable sentences and word clouds; then summaries."""

from pathlib import Path

import pandas as pd

from bot.pipeline.cache import clear_cache, memoized
from bot.pipeline.language_model import answer_all, model_download
from bot.pipeline.stage import Build, Job, Tables, stage
from db.schema.campus import Class, ClassComment, Course, Instructor, Review, Teaching
from db.schema.quotes import (
    Absence,
    CommentWord,
    CourseSummary,
    FurtherQuote,
    Highlight,
    Sentence,
    WordCloud,
)
from models.comments.faithful import faithful_part
from models.comments.highlights import find_absences, find_highlights
from models.comments.parsing import ParsedComment, parse_comment
from models.comments.wording import SUMMARY_SENTENCES, summary_chat, summary_quotes


def _model_in_use(build: Build) -> object:
    path = build.folder.root / Path(build.settings.llm_model).expanduser()
    return build.settings.llm_model, path.is_file() and path.stat().st_mtime_ns


def _needs_download(build: Build) -> bool:
    download = model_download(build.settings.llm_model, build.folder)
    return download is not None and not download.is_verified()


def rosters_of(job: Job) -> dict[str, list[str]]:
    """The names of those who have taught each course."""
    classes = job.table(Class)[["offering_id", "course_id"]]
    taught = classes.merge(job.table(Teaching)).merge(job.table(Instructor))
    return {str(course): sorted(set(own)) for course, own in taught.groupby("course_id")["name"]}


@stage(
    "Finding pros, cons and advice",
    reads=[ClassComment, Review, Course, Class, Teaching, Instructor],
    writes=[Highlight, FurtherQuote, WordCloud, Sentence, CommentWord, Absence],
    slow_with=[ClassComment, Review],
)
def find_points(job: Job) -> Tables:
    reviews = job.table(Review).assign(term=0)
    comments = pd.concat([job.table(ClassComment)[reviews.columns], reviews])
    courses = job.table(Course)
    titles = dict(zip(courses["course_id"], courses["title"], strict=True))

    folder, texts = job.build.folder, comments["text"]
    with memoized(folder, "parses", parse_comment, ParsedComment.from_json, texts) as parse:
        found = find_highlights(comments, rosters_of(job), titles, parse)
    return {
        Highlight: found.highlights,
        FurtherQuote: found.highlight_quotes,
        WordCloud: found.cloud_words,
        Sentence: found.sentences,
        CommentWord: found.comment_words,
        Absence: find_absences(found.sentences, job.table(Course)),
    }


@stage(
    "Summing up with the language model",
    reads=[Highlight, Class],
    writes=[CourseSummary],
    key=_model_in_use,
    rerun_if=_needs_download,
    late=True,
)
def sum_up(job: Job) -> Tables:
    if not job.build.settings.llm_model:
        clear_cache(job.build.folder, "summaries")  # They quote sources that may be removed.
        return {CourseSummary: []}
    sizes = job.table(Class).groupby("course_id")["enrolled"].max().fillna(0).to_dict()
    quotes = summary_quotes(job.table(Highlight))
    ids = sorted(quotes, key=lambda course_id: -sizes.get(course_id, 0))
    chats = [summary_chat(quotes[course_id]) for course_id in ids]
    answers, problem = answer_all(chats, job.build.folder, job.build.settings, job.step)
    waiting = answers.count(None)
    if problem:
        job.notes.append(f"Language model: {problem}. Quotes are shown without its summaries.")
    elif waiting:
        job.notes.append(f"Language model: {waiting:,} courses are left for the next build.")
    job.is_finished = not waiting
    return {
        CourseSummary: [
            CourseSummary(course_id, text)
            for course_id, answer in zip(ids, answers, strict=True)
            if (text := faithful_part(answer or "", quotes[course_id], SUMMARY_SENTENCES))
        ]
    }
