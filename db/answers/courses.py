"""What is known of one course, where that takes more than a look-up by its id."""

from collections.abc import Collection, Sequence
from typing import Any

from db.answers.store import Answers
from db.database import IN_LIST, as_list
from db.schema.analytics import Gem, Polarity, PolarityLevel, Workload
from db.schema.campus import Alias, Class, Course, Meeting, ScoreScale
from db.schema.quotes import FurtherQuote, Highlight, Sentence
from db.schema.reviews import (
    ChatGem,
    ChatHighlight,
    ChatPolarity,
    ChatQuote,
    ChatWorkload,
    FromChat,
)
from db.schema.row import Row
from db.schema.scales import SCORES, STORED, Scale
from db.schema.standings import CourseTerm


class Namesake(Row):
    course_id: str
    code: str
    title: str


class SectionFigures(Row):
    offering_id: int
    section: str
    teachers: str | None
    responded: int | None
    hours: float | None
    rating: float | None
    graded: int | None
    gpa: float | None
    too_small: bool


class Teacher(Row):
    name: str
    rating: float | None


def codes(answers: Answers, course_id: str) -> list[Alias]:
    return answers.select(Alias, "WHERE course_id = ? ORDER BY last_term DESC, code", course_id)


def namesakes(answers: Answers, course_id: str) -> list[Namesake]:
    """Other courses that have had one of its codes."""
    return answers.query(
        Namesake,
        """SELECT other.code, c.course_id, title
           FROM aliases own JOIN aliases other USING (key)
           JOIN courses c ON c.course_id = other.course_id
           WHERE own.course_id = ?1 AND other.course_id != ?1
           ORDER BY other.last_term DESC LIMIT 3""",
        course_id,
    )


def terms(answers: Answers, course_id: str) -> list[CourseTerm]:
    """Its figures for each term, sections pooled, the latest first."""
    return answers.select(CourseTerm, "WHERE course_id = ? ORDER BY term DESC", course_id)


def classes(answers: Answers, course_id: str) -> list[Class]:
    return answers.select(Class, "WHERE course_id = ? ORDER BY term DESC", course_id)


def small_classes(answers: Answers, course_id: str) -> list[Class]:
    return answers.select(Class, "WHERE course_id = ? AND too_small ORDER BY term DESC", course_id)


def ungraded_small_classes(answers: Answers, course_id: str) -> list[Class]:
    """The classes whose grades are withheld."""
    clauses = """WHERE course_id = ?1 AND too_small AND responded IS NULL AND NOT comments
                 AND offering_id NOT IN (SELECT offering_id FROM grades WHERE course_id = ?1)"""
    return answers.select(Class, f"{clauses} ORDER BY term DESC", course_id)


def has_teachers(answers: Answers, course_id: str) -> bool:
    sql = """SELECT 1 FROM courses JOIN classes USING (course_id) JOIN teaching USING (offering_id)
             WHERE course_id = ? AND NOT individual LIMIT 1"""
    return bool(answers.column(sql, course_id))


def last_taught(answers: Answers, course_id: str) -> int | None:
    return answers.column("SELECT max(term) FROM classes WHERE course_id = ?", course_id)[0]


def likely_earlier(answers: Answers, course_id: str) -> list[Course]:
    """What it may have been before a renumbering."""
    earlier = "SELECT earlier_id FROM renumberings WHERE course_id = ?"
    return answers.select(Course, f"WHERE course_id IN ({earlier})", course_id)


def likely_later(answers: Answers, course_id: str) -> list[Course]:
    later = "SELECT course_id FROM renumberings WHERE earlier_id = ?"
    return answers.select(Course, f"WHERE course_id IN ({later})", course_id)


def sections(answers: Answers, course_id: str, term: int) -> list[SectionFigures]:
    return answers.query(
        SectionFigures,
        """SELECT c.offering_id, c.section, c.responded, hours, rating, graded, gpa, too_small,
                  (SELECT group_concat(name, '; ')
                   FROM teaching t JOIN instructors USING (instructor_id)
                   WHERE t.offering_id = c.offering_id) AS teachers
           FROM classes c LEFT JOIN offerings USING (offering_id)
           LEFT JOIN grades USING (offering_id)
           WHERE c.course_id = ? AND c.term = ? ORDER BY c.section, c.offering_id""",
        course_id,
        term,
    )


def teachers(answers: Answers, course_id: str, term: int) -> list[Teacher]:
    return answers.query(
        Teacher,
        """SELECT name, avg(rating) AS rating FROM teaching JOIN instructors USING (instructor_id)
           WHERE offering_id IN (SELECT offering_id FROM classes WHERE course_id = ? AND term = ?)
           GROUP BY instructor_id ORDER BY name""",
        course_id,
        term,
    )


def schedule(answers: Answers, course_id: str) -> list[Meeting]:
    return answers.select(Meeting, "WHERE course_id = ? ORDER BY term, rowid", course_id)


def meetings(answers: Answers, course_id: str, term: int) -> list[Meeting]:
    return answers.select(
        Meeting, "WHERE course_id = ? AND term = ? ORDER BY rowid", course_id, term
    )


def with_class_number(answers: Answers, number: str) -> list[Meeting]:
    return answers.select(Meeting, "WHERE class_number = ? ORDER BY rowid", number)


def main_campus(answers: Answers) -> str:
    sql = "SELECT campus FROM schedule WHERE campus != '' GROUP BY campus ORDER BY count(*) DESC"
    return next(iter(answers.column(sql)), "")


def ranked_courses(answers: Answers) -> int:
    return answers.column("SELECT count(*) FROM gems")[0]


def workload(answers: Answers, course_id: str) -> Workload | None:
    """Like `gem` and `highlights`, it is from reviews only where there is no official one."""
    forecast = answers.get(Workload, course_id)
    if forecast is None:
        return answers.get(ChatWorkload, course_id)
    return forecast if forecast.responses else None


def gem(answers: Answers, course_id: str) -> Gem | None:
    return answers.get(Gem, course_id) or answers.get(ChatGem, course_id)


def highlights(answers: Answers, course_id: str) -> Sequence[Highlight]:
    clauses = "WHERE course_id = ? ORDER BY position"
    official = answers.select(Highlight, clauses, course_id)
    return official or answers.select(ChatHighlight, clauses, course_id)


def further_quotes(answers: Answers, course_id: str) -> Sequence[FurtherQuote]:
    """From the same comments as its `highlights`."""
    points = highlights(answers, course_id)
    row = ChatQuote if points and isinstance(points[0], FromChat) else FurtherQuote
    return answers.select(row, "WHERE course_id = ?", course_id)


def polarity(answers: Answers, level: PolarityLevel, key: str) -> Polarity | None:
    """From reviews, if only they have comments on it."""
    official, from_chat = (answers.get(row, level, key) for row in (Polarity, ChatPolarity))
    is_known = official and (official.comments or official.summarised)
    return from_chat if from_chat and from_chat.comments and not is_known else official


def catalog_terms(answers: Answers, course_id: str) -> list[int]:
    return answers.column("SELECT DISTINCT term FROM schedule WHERE course_id = ?", course_id)


def usual_sections(answers: Answers, course_id: str) -> int:
    """How many sections it runs: the lower count of its last two full terms."""
    counts = answers.column(
        """SELECT count(*) FROM classes WHERE course_id = ? AND NOT short
           GROUP BY term ORDER BY term DESC LIMIT 2""",
        course_id,
    )
    return min(counts, default=0)


def scales_of(answers: Answers, course_id: str = "") -> dict[str, Scale]:
    """One for each of SCORES: a course's own, or else the campus's."""
    rows = answers.select(ScoreScale, "WHERE course_id IN ('', ?) ORDER BY course_id", course_id)
    return dict.fromkeys(SCORES, STORED) | {row.figure: Scale(row.worst, row.best) for row in rows}


# Past this many, the earlier ones go unread, so that an answer takes a bounded time.
MOST_SENTENCES = 4_000


def sentences(answers: Answers, course_id: str) -> list[Sentence]:
    """The latest first."""
    clauses = "WHERE course_id = ? ORDER BY term DESC, rowid LIMIT ?"
    return answers.select(Sentence, clauses, course_id, MOST_SENTENCES)


def idf(answers: Answers, words: Collection[str]) -> dict[str, float]:
    return _by_word(answers, "idf", "comment_words", words)


def word_vectors(answers: Answers, words: Collection[str]) -> dict[str, bytes]:
    return _by_word(answers, "vector", "word_vectors", words)


def _by_word(answers: Answers, column: str, table: str, words: Collection[str]) -> dict[str, Any]:
    """Reviews fill in for the words that official comments lack."""
    found: dict[str, Any] = {}
    for name in (f"chat_{table}", table):
        sql = f"SELECT word, {column} FROM {name} WHERE word {IN_LIST}"
        found.update(answers.tuples(sql, as_list(words)))
    return found
