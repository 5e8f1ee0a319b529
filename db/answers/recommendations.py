"""The fitted recommender and star models, and search. Arrays come back as their stored bytes."""

from collections.abc import Collection, Iterable

from db.answers.store import Answers
from db.database import IN_LIST, as_list
from db.schema.campus import Alias, Course, CourseId
from db.schema.recommender import CommentTerm, CourseSpelling, History


def links(answers: Answers, positions: list[int]) -> list[bytes]:
    """Each course's links from text and from ratings, end to end, in the order asked."""
    found = answers.tuples(
        """SELECT t.links, c.links FROM json_each(?) asked
           JOIN text_links t ON t.position = asked.value
           JOIN crowd_links c ON c.position = asked.value ORDER BY asked.key""",
        as_list(positions),
    )
    return [text + crowd for text, crowd in found]


def bm25_scores(answers: Answers, phrases: Collection[str]) -> list[tuple[int, float]]:
    """Positions and scores of the courses with any of these. A course's rows are to be added."""
    if not phrases:
        return []
    # The weights are of the title, the subject and the description, then of the comments.
    return answers.tuples(
        """SELECT rowid, -bm25(catalog_texts_fts, 20, 6, 5) FROM catalog_texts_fts(?)
           UNION ALL
           SELECT rowid, -0.3 * bm25(comment_texts_fts, 0.3) FROM comment_texts_fts(?)""",
        _any_of(phrases),
        _any_of(phrases),
    )


def courses_with(answers: Answers, terms: Collection[str]) -> set[int]:
    """The positions of those whose catalog entry or comments have any of these."""
    sql = "SELECT rowid FROM catalog_texts_fts(?) UNION SELECT rowid FROM comment_texts_fts(?)"
    return set(answers.column(sql, _any_of(terms), _any_of(terms))) if terms else set()


def entries_with_all(answers: Answers, terms: Collection[str]) -> list[int]:
    """The positions of the courses whose catalog entry has every one of these."""
    every = " AND ".join(f'"{term}"' for term in terms)
    return answers.column("SELECT rowid FROM catalog_texts_fts(?)", every) if terms else []


def any_title_has(answers: Answers, phrases: Collection[str]) -> bool:
    sql = "SELECT 1 FROM catalog_texts_fts(?) LIMIT 1"
    return bool(phrases and answers.column(sql, f"title: ({_any_of(phrases)})"))


def _any_of(phrases: Iterable[str]) -> str:
    """An FTS5 query. Search terms hold no quotation marks."""
    return " OR ".join(f'"{phrase}"' for phrase in dict.fromkeys(phrases))


def comment_terms(answers: Answers, terms: Iterable[str]) -> list[CommentTerm]:
    return answers.select(CommentTerm, f"WHERE term {IN_LIST} ORDER BY term", as_list(terms))


def added_histories(answers: Answers) -> dict[str, bytes]:
    return {row.user: row.history for row in answers.select(History)}


def spellings(answers: Answers) -> dict[str, str]:
    """The course_id of each name in the added ratings files."""
    return {row.course: row.course_id for row in answers.select(CourseSpelling)}


def current_ids(answers: Answers, ids: Iterable[str]) -> dict[str, str]:
    found = answers.select(CourseId, f"WHERE any_id {IN_LIST}", as_list(ids))
    return {row.any_id: row.course_id for row in found}


def all_ids(answers: Answers, course_id: str) -> list[str]:
    """Those under which something may have been saved for it."""
    return answers.column("SELECT any_id FROM course_ids WHERE course_id = ?", course_id)


def courses_by_id(answers: Answers, ids: Iterable[str]) -> dict[str, Course]:
    found = answers.select(Course, f"WHERE course_id {IN_LIST}", as_list(ids))
    return {course.course_id: course for course in found}


def ids_by_code(answers: Answers) -> dict[str, str]:
    """A code that was reused means the course that had it last."""
    return {row.key: row.course_id for row in answers.select(Alias, "ORDER BY last_term")}


def credits(answers: Answers) -> dict[str, str]:
    """By course_id, as the catalog writes them."""
    return dict(answers.tuples("SELECT course_id, credits FROM courses"))
