"""Looking courses, departments and people up by what someone typed."""

from collections.abc import Sequence

from db.answers.store import Answers
from db.rows import Row

MOST_MATCHES = 25


# Words that must all be there. Each may have several spellings; a final * stands for any ending.
Wanted = Sequence[Sequence[str]]


def exactly(words: Sequence[str]) -> Wanted:
    return [[word] for word in words]


def unfinished(words: Sequence[str]) -> Wanted:
    return exactly([*words[:-1], *(f"{word}*" for word in words[-1:])])


def _match(wanted: Wanted) -> str:
    """A full-text query. Each word is quoted, so that none is taken for search syntax."""

    def quoted(word: str) -> str:
        return '"' + word.rstrip("*").replace('"', "") + '"' + "*" * word.endswith("*")

    return " AND ".join(f"({' OR '.join(map(quoted, spellings))})" for spellings in wanted) or '""'


def course_by_id(answers: Answers, text: str) -> Row | None:
    """By any of its ids, or by a button's handle for one."""
    return answers.row(
        """SELECT * FROM courses WHERE course_id IN (
               SELECT course_id FROM handles WHERE handle = ?1 UNION
               SELECT course_id FROM course_ids WHERE any_id = ?1)""",
        text,
    )


def holders_of_code(answers: Answers, key: str) -> list[Row]:
    """Every course that has had this code, the latest first."""
    return answers.rows(
        """SELECT c.*, a.last_term FROM aliases a JOIN courses c USING (course_id)
           WHERE key = ? ORDER BY a.last_term DESC, running DESC""",
        key,
    )


def codes_starting(answers: Answers, key: str, most: int) -> list[Row]:
    return answers.rows(
        """SELECT a.key, a.code, course_id, title, running
           FROM aliases a JOIN courses USING (course_id)
           WHERE key >= ?1 AND key < ?1 || char(1114111) ORDER BY key LIMIT ?2""",
        key,
        most,
    )


def codes_numbered(answers: Answers, number: str) -> list[Row]:
    return answers.rows(
        """SELECT a.code, course_id, title, running FROM aliases a JOIN courses USING (course_id)
           WHERE a.rowid IN (SELECT rowid FROM aliases_fts(?) LIMIT ?) ORDER BY running DESC""",
        _match([[number]]),
        MOST_MATCHES,
    )


def courses_titled(answers: Answers, words: Sequence[str]) -> list[Row]:
    return answers.rows(
        """SELECT c.*, words FROM titles t JOIN courses c USING (course_id)
           WHERE words = ? ORDER BY t.rowid LIMIT ?""",
        " ".join(words),
        MOST_MATCHES,
    )


def courses_with_words(answers: Answers, wanted: Wanted) -> list[Row]:
    """Those that still run, and the larger, come first."""
    return answers.rows(
        """SELECT c.*, t.words FROM titles t JOIN courses c USING (course_id)
           WHERE t.rowid IN (SELECT rowid FROM titles_fts(?) LIMIT ?) ORDER BY t.rowid""",
        _match(wanted),
        MOST_MATCHES,
    )


def title_words(answers: Answers) -> list[str]:
    return [word for (word,) in answers.tuples("SELECT word FROM title_words")]


def departments(answers: Answers) -> list[Row]:
    return answers.rows("SELECT * FROM departments")


def subject_departments(answers: Answers) -> list[Row]:
    """One code from each department, to show what its subject is called."""
    return answers.rows("SELECT department, min(code) AS code FROM aliases GROUP BY department")


def person_by_handle(answers: Answers, handle: str) -> Row | None:
    return answers.row("SELECT * FROM people WHERE handle = ?", handle)


def people_with_words(answers: Answers, wanted: Wanted) -> list[Row]:
    return answers.rows(
        "SELECT * FROM people WHERE rowid IN (SELECT rowid FROM people_fts(?) LIMIT 200)",
        _match(wanted),
    )


def name_words(answers: Answers) -> list[str]:
    names = answers.tuples("SELECT words FROM people")
    return sorted({word for (name,) in names for word in name.split()})
