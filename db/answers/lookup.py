"""Looking courses, departments and people up by what someone typed."""

import sys
from collections.abc import Sequence

from db.answers.store import Answers
from db.schema.campus import Course
from db.schema.indexes import Person
from db.schema.row import Row

MOST_MATCHES = 25
MOST_PEOPLE = 200


# Words that must all be there. Each may have several spellings; a final * stands for any ending.
Wanted = Sequence[Sequence[str]]


class CodeMatch(Row):
    """A course under whichever of its codes was found."""

    key: str
    code: str
    course_id: str
    title: str
    running: bool


class CodeHolder(Course):
    held_until: int


class TitledCourse(Course):
    words: str


_BY_CODE = """SELECT key, a.code, course_id, title, running
              FROM aliases a JOIN courses USING (course_id)"""
_BY_TITLE = "SELECT c.*, words FROM titles t JOIN courses c USING (course_id)"


def exactly(words: Sequence[str]) -> Wanted:
    return [[word] for word in words]


def unfinished(words: Sequence[str]) -> Wanted:
    return exactly([*words[:-1], *(f"{word}*" for word in words[-1:])])


def _match(wanted: Wanted) -> str:
    """A full-text query. Each word is quoted, so that none is taken for search syntax."""

    def quoted(word: str) -> str:
        phrase = '"' + word.rstrip("*").replace('"', "") + '"'
        return f"{phrase}*" if word.endswith("*") else phrase

    return " AND ".join(f"({' OR '.join(map(quoted, spellings))})" for spellings in wanted) or '""'


def course_by_id(answers: Answers, text: str) -> Course | None:
    """By any of its ids, or by a button's handle for one."""
    found = answers.select(
        Course,
        """WHERE course_id IN (SELECT course_id FROM handles WHERE handle = ?1 UNION
                               SELECT course_id FROM course_ids WHERE any_id = ?1)""",
        text,
    )
    return next(iter(found), None)


def holders_of_code(answers: Answers, key: str) -> list[CodeHolder]:
    """Every course that has had this code, the latest first."""
    return answers.query(
        CodeHolder,
        """SELECT c.*, a.last_term AS held_until FROM aliases a JOIN courses c USING (course_id)
           WHERE key = ? ORDER BY a.last_term DESC, running DESC""",
        key,
    )


def courses_nicknamed(answers: Answers, key: str) -> list[Course]:
    clauses = "WHERE course_id IN (SELECT course_id FROM nicknames WHERE key = ?)"
    return answers.select(Course, f"{clauses} ORDER BY running DESC LIMIT ?", key, MOST_MATCHES)


def codes_starting(answers: Answers, key: str, most: int) -> list[CodeMatch]:
    sql = f"{_BY_CODE} WHERE key >= ? AND key < ? ORDER BY key LIMIT ?"
    return answers.query(CodeMatch, sql, key, key + chr(sys.maxunicode), most)


def codes_numbered(answers: Answers, number: str) -> list[CodeMatch]:
    sql = f"""{_BY_CODE} WHERE a.rowid IN (SELECT rowid FROM aliases_fts(?) LIMIT ?)
              ORDER BY running DESC"""
    return answers.query(CodeMatch, sql, _match([[number]]), MOST_MATCHES)


def courses_titled(answers: Answers, words: Sequence[str]) -> list[TitledCourse]:
    sql = f"{_BY_TITLE} WHERE words = ? ORDER BY t.rowid LIMIT ?"
    return answers.query(TitledCourse, sql, " ".join(words), MOST_MATCHES)


def courses_with_words(answers: Answers, wanted: Wanted) -> list[TitledCourse]:
    """Those that still run, and the larger, come first."""
    sql = f"{_BY_TITLE} WHERE t.rowid IN (SELECT rowid FROM titles_fts(?) LIMIT ?) ORDER BY t.rowid"
    return answers.query(TitledCourse, sql, _match(wanted), MOST_MATCHES)


def title_words(answers: Answers) -> list[str]:
    return answers.column("SELECT word FROM title_words ORDER BY rowid")


def example_codes(answers: Answers) -> dict[str, str]:
    """One code from each department, to show what its subject is called."""
    return dict(answers.tuples("SELECT department, min(code) FROM aliases GROUP BY department"))


def person_by_handle(answers: Answers, handle: str) -> Person | None:
    return next(iter(answers.select(Person, "WHERE handle = ?", handle)), None)


def people_with_words(answers: Answers, wanted: Wanted) -> list[Person]:
    clauses = "WHERE rowid IN (SELECT rowid FROM people_fts(?) LIMIT ?)"
    return answers.select(Person, clauses, _match(wanted), MOST_PEOPLE)


def name_words(answers: Answers) -> list[str]:
    names = answers.column("SELECT words FROM people")
    return sorted({word for name in names for word in name.split()})
