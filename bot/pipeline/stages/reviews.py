"""The stages for reviews written in chat: the models of evaluations, run on the reviews alone.

No other stage reads these tables, so reviews move no official figure and train nothing. The scales
are set to their posterior mode and not sampled, so that a batch is out in seconds.
"""

import pandas as pd

from bot.pipeline.cache import clear_cache
from bot.pipeline.stage import Build, Job, Say, Tables, stage
from bot.pipeline.stages.highlights import rosters_of
from bot.pipeline.stages.meaning import MOST_WORDS, encode_all
from db.encoder_files import encoder_files
from db.frames import frame
from db.merge.gate import Gate
from db.merge.reviews import merge_reviews
from db.schema.analytics import CourseGpa, Gem, ReviewScore
from db.schema.campus import (
    Class,
    Course,
    CourseId,
    Grades,
    Instructor,
    Meeting,
    Offering,
    Teaching,
    Team,
    TeamMember,
)
from db.schema.indexes import EncodedBy
from db.schema.keys import handle
from db.schema.reviews import (
    ChatComment,
    ChatGem,
    ChatHighlight,
    ChatPolarity,
    ChatQuote,
    ChatSentence,
    ChatWord,
    ChatWordVector,
    ChatWorkload,
    Reviewed,
)
from db.schema.state import ChatReview
from db.state import reviews
from db.state.store import State
from models.analytics.forecasts import CourseTables, estimate_workload
from models.analytics.gem import INGREDIENTS, GemInputs, estimate_ingredients, score_gems
from models.analytics.offerings import MIN_HOURS
from models.analytics.polarity import estimate_polarity
from models.analytics.sentiment import with_scores
from models.catalog.compile import normal_scores
from models.comments.highlights import find_highlights
from models.comments.screen import is_prompt_injection
from models.text.encoder import STORED_DTYPE, Encoder

# GEM compares a course with the median. These stand in for the campus while few have figures, or
# the first course to be reviewed would be the median whatever was said of it.
USUAL_COURSES = [{"hours": 7.0, "recommend": 4.0, "reception": 0.35, "prior": 0.25}] * 5
_SCORES = {"gem_score": "gem", "hours_score": "hours", "praise_score": "recommend"}


def _batched(build: Build) -> list[ChatReview]:
    is_on = build.settings.reviews and build.folder.state.exists()
    return reviews.batched(State(build.folder.state)) if is_on else []


@stage(
    "Gathering reviews",
    reads=[CourseId],
    writes=[Reviewed, ChatComment],
    key=lambda build: (_batched(build), build.settings.min_responses),
)
def gather_reviews(job: Job) -> Tables:
    ids = job.table(CourseId)
    current = dict(zip(ids["any_id"], ids["course_id"], strict=True))
    least = job.build.settings.min_responses
    shown = reviews.shown_answers(_batched(job.build), current, least)
    figures, comments = merge_reviews(shown, current, Gate(least))
    return {
        Reviewed: figures,
        ChatComment: [row for row in comments if not is_prompt_injection(row.text)],
    }


@stage(
    "Fitting reviews",
    reads=[Reviewed, ChatComment, Course, Gem],
    writes=[ChatWorkload, ChatPolarity, ChatGem],
)
def fit_reviews(job: Job) -> Tables:
    figures, comments = job.table(Reviewed).query("instructor == ''"), job.table(ChatComment)
    if figures.empty and comments.empty:
        return {ChatWorkload: [], ChatPolarity: [], ChatGem: []}
    courses = job.table(Course)
    courses = courses[courses["course_id"].isin([*figures["course_id"], *comments["course_id"]])]
    campus = CourseTables(courses, frame(Teaching), frame(Team), frame(TeamMember))
    classes = _as_offerings(figures, courses)
    scored = frame(ReviewScore, with_scores(comments, courses))
    scored = scored.assign(term=0, offering_id=float("nan"))

    polarity, _ = estimate_polarity(courses, classes, scored, job.step, sampled=False)
    workload, polarity = _workload(classes, campus, job.step), frame(ChatPolarity, polarity)
    no_stars = pd.DataFrame(columns=["stars", "raters"], dtype=float)
    inputs = GemInputs(classes, frame(Grades), no_stars, polarity, workload, frame(CourseGpa))
    others = pd.concat([job.table(Gem), pd.DataFrame(USUAL_COURSES)], ignore_index=True)
    others = others[[name for name in INGREDIENTS if name in USUAL_COURSES[0]]]
    gems, _ = score_gems(estimate_ingredients(campus, inputs), classes, scored, others)
    ranked = pd.concat([gems, job.table(Gem)])
    for score, name in _SCORES.items():
        gems[score] = normal_scores(ranked[name].to_numpy(float))[: len(gems)]
    # Without ratings or hours, a score would rest on the tone of a few comments.
    gems = gems[gems["course_id"].isin(figures["course_id"])]
    return {ChatWorkload: workload, ChatPolarity: polarity, ChatGem: gems}


def _workload(classes: pd.DataFrame, campus: CourseTables, step: Say) -> pd.DataFrame:
    """The model's interval, around the reviews' own mean.

    With one class for each course the model cannot tell courses' differences from noise, and its
    median is pulled too far toward the campus's.
    """
    timed = classes.assign(responded=classes["hours_count"])
    found = frame(ChatWorkload, estimate_workload(timed, campus, step, sampled=False).courses)
    reported = found["course_id"].map(classes.set_index("course_id")["hours"]).astype(float)
    figures = ["hours_next", "hours_next_low", "hours_next_high"]
    found[figures] = (
        found[figures].div(found["hours_next"], axis=0).mul(reported.clip(lower=MIN_HOURS), axis=0)
    )
    return found


def _as_offerings(figures: pd.DataFrame, courses: pd.DataFrame) -> pd.DataFrame:
    """Each course's reviews as one undated class."""
    classes = figures.merge(courses).assign(
        offering_id=lambda rows: rows.index + 1,
        responded=lambda rows: rows[["rating_count", "hours_count"]].max(axis=1),
        term=0,
        year=0,
        short=False,
        section="",
        comments=0,
    )
    return frame(Offering, classes.reindex(columns=frame(Offering).columns))


@stage(
    "Reading reviews' comments",
    reads=[ChatComment, Course, Class, Teaching, Instructor, Meeting],
    writes=[ChatHighlight, ChatQuote, ChatSentence, ChatWord],
)
def read_comments(job: Job) -> Tables:
    comments = job.table(ChatComment)
    if comments.empty:
        return {ChatHighlight: [], ChatQuote: [], ChatSentence: [], ChatWord: []}
    rosters = rosters_of(job)
    listed = job.table(Meeting)[["course_id", "instructors"]].drop_duplicates()
    for course_id, names in listed.itertuples(index=False):
        rosters.setdefault(course_id, []).extend(filter(None, names.split("; ")))
    courses = job.table(Course)
    titles = dict(zip(courses["course_id"], courses["title"], strict=True))
    found = find_highlights(comments.assign(term=0), rosters, titles)
    sources = comments[["course_id"]].assign(
        comment=comments.groupby("course_id").cumcount(), source=comments["text"].map(handle)
    )
    return {
        ChatHighlight: found.highlights,
        ChatQuote: found.highlight_quotes,
        ChatSentence: found.sentences.merge(sources, on=["course_id", "comment"]),
        ChatWord: found.comment_words,
    }


@stage("Encoding reviews' words", reads=[ChatWord, EncodedBy], writes=[ChatWordVector], late=True)
def encode_words(job: Job) -> Tables:
    folder, wanted = job.build.folder, job.table(ChatWord).nsmallest(MOST_WORDS, "idf")["word"]
    files = encoder_files(folder, job.build.settings.encoder)
    if wanted.empty or job.table(EncodedBy).empty or not files:
        clear_cache(folder, "review words")
        return {ChatWordVector: []}
    vectors = encode_all(Encoder(*files), wanted.tolist(), folder, lambda _: None, "review words")
    return {ChatWordVector: zip(wanted, map(bytes, vectors.astype(STORED_DTYPE)), strict=True)}
