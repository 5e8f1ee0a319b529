"""The tables of state.db. To change one, see db/state/migrations.py.

A `tagger` is the name of a shared tagger, or the key of an OwnTagger.
"""

from typing import Literal

from db.schema.row import Row

Style = Literal["reaction", "reply"]
TagStatus = Literal["automatic", "manual", "removed", "manual, removed"]
CommentStatus = Literal["waiting", "approved", "reported", "rejected"]


class StateRow(Row):
    """Erasure finds rows by `community`, and by a column `user` where they are someone's own."""

    community: str


class ChatRating(StateRow, table="ratings", key=("user", "course_id")):
    """It belongs to its user in every community. `community` is where it was last given."""

    user: str
    course_id: str
    code: str  # Names the course if it leaves the data.
    stars: float | None  # None: taken, but not rated.
    is_from_review: bool = False  # Then it counts for its user alone.


class ChatReview(
    StateRow, table="reviews", key=("user", "course_id"), indexes=["course_id", "review_id"]
):
    """Like a rating, it is its user's in every community. db/state/reviews.py explains batches."""

    user: str
    course_id: str
    code: str  # Names the course if it leaves the data.
    review_id: str  # Random, and new with each edit. It is all that a moderator's button holds.
    term: int
    instructor: str
    rating: float
    hours: float | None
    comment: str
    status: CommentStatus = "waiting"
    # The last batch that each part was shown in. Empty if it never was.
    rating_batch: str = ""
    hours_batch: str = ""
    comment_batch: str = ""


class ReviewBar(StateRow, table="review_bars", key="checksum"):
    """It has no `user`, so that it outlasts their `forget`."""

    checksum: str  # Of their id.
    bar_id: str  # Random.
    day: str


class ReviewTally(StateRow, table="review_tallies", key="checksum"):
    """For the daily limit. Like a bar it outlasts `forget`, but only until its day is over."""

    checksum: str
    day: str
    saved: int


class PlannedCourse(StateRow, table="planned_courses", key=("user", "term", "course_id")):
    """A course in a student's plan for one term. Like a rating, it is theirs in every community."""

    user: str
    term: int
    course_id: str
    code: str  # Names the course if it leaves the data.
    sections: str = (
        ""  # The student's pins on them, one on each line: see models/timetable/pins.py.
    )


class PlanTimes(StateRow, table="plan_times", key=("user", "term")):
    """The days and times that a student has ruled out for one plan."""

    user: str
    term: int
    closed: str  # A JSON list of [start, end], in minutes since the start of Monday.


class Profile(StateRow, table="profiles", key="user"):
    user: str
    standing: int  # A Standing.
    busy: str | None = None  # As PlanTimes.closed, but for every plan.


class Binding(StateRow, table="channels", key=("community", "channel")):
    """What staff chose for a channel. It overrides the config."""

    channel: str
    tagger: str = ""
    watched: bool = False
    style: Style = "reaction"
    dry_run: bool = False
    hints: bool = False


class OwnTagger(StateRow, table="own_taggers", key="tagger"):
    """A tagger made in chat. Names may repeat, so nobody can take one from its course."""

    tagger: str
    name: str
    base: str  # The shared tagger that it is a changed copy of, if any.
    channel: str  # Its home, where it was made. That channel's staff own it.


class Share(StateRow, table="tagger_shares", key=("tagger", "channel")):
    """Another channel that has asked for a tagger. Once accepted, its staff may change it."""

    tagger: str
    channel: str
    accepted: bool


class Editor(StateRow, table="tagger_keepers", key=("tagger", "user")):
    """Someone who has worked on a tagger. It shows which one they mean, and grants nothing."""

    tagger: str
    user: str


class TagRule(StateRow, table="tag_rules", key=("tagger", "tag")):
    tagger: str
    tag: str
    keywords: str | None  # A JSON list, or None to keep those of the base.
    status: TagStatus
    emoji: str = ""  # As staff typed it.
    renamed_to: str = ""  # The tag that has its examples now.


class Example(
    StateRow,
    table="tagger_examples",
    key="id",
    indexes=["tagger", ("community", "channel", "message")],
):
    """A row of an uploaded file or, only where a community has opted in, a corrected message."""

    tagger: str
    tag: str
    content: str
    channel: str | None = None
    message: str | None = None
    user: str | None = None  # The message's author.
    id: int | None = None  # SQLite gives it one.


class Faq(StateRow, table="faqs", key="faq", indexes=["tagger"]):
    """A question and its answer, both in staff's own words."""

    tagger: str
    faq: str  # Random, and unlike any message's id.
    question: str
    answer: str
    saved: float


class TaggedMessage(
    StateRow,
    table="tagged_messages",
    key=("community", "channel", "message"),
    indexes=[("community", "channel", "sent", "tag", "given"), "sent"],
):
    """Neither the text of a message nor its author is kept."""

    channel: str
    message: str
    sent: float
    given: str | None = None  # The bot's own tag, or None where it kept silent.
    confidence: float | None = None
    tag: str | None = None  # The tag that stands.
    fixed_by: Literal["author", "staff"] | None = None
    receipt: str = ""
    in_forum: bool = False
    is_question: bool = False  # It has a tag, or asks for help. Only those can be open.
    answered: float | None = None  # When it was closed.
    reopened: float = 0  # A reply from before then, heard again, does not close it.
    is_unencoded: bool = False  # It was asked with hints on, and has no vector yet.
    hint: str = ""  # The id of the bot's message with links to earlier answers.
    is_due: bool = False  # The platform does not show the tag that stands yet.
    hint_is_due: bool = False
    first_answer: float | None = None  # Set only where that was before it was last closed.


class ThreadReply(StateRow, table="thread_replies", key=("community", "channel", "message")):
    """A reply to a question or to another of these. Neither its text nor its author is kept."""

    channel: str
    message: str
    question: str


class CaughtUp(StateRow, table="caught_up", key=("community", "channel")):
    """Every message of a watched channel up to this time has been heard."""

    channel: str
    until: float


class QuestionVector(StateRow, table="question_vectors", key=("community", "channel", "message")):
    """Kept only while its channel has hints on."""

    channel: str
    message: str
    user: str  # Its author, so that they can erase it.
    encoder: str
    vector: bytes
    # Checksums of the numbers and dates that it names. None until an older one is read again.
    specifics: bytes | None


class HintLink(StateRow, table="hint_links", key=("community", "channel", "message", "earlier")):
    channel: str
    message: str
    earlier: str  # A message, or a Faq.
    is_struck: bool = False


class WeeklyReport(StateRow, table="weekly_reports", key=("community", "channel", "user")):
    channel: str
    user: str
    due: float


STATE_TABLES = StateRow.__subclasses__()
