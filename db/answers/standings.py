"""Rankings and distributions, by scope and period as models.standings.tables defines them."""

from db.answers.store import Answers
from db.rows import Row


def gems(
    answers: Answers,
    scope: str,
    period: str,
    most: int,
    skip: int = 0,
    max_hours: float | None = None,
    retired: bool = True,
    also_in: str = "",
) -> list[Row]:
    return answers.rows(
        """SELECT r.*, code, title FROM ranking r JOIN courses USING (course_id)
           WHERE scope = ?1 AND period = ?2 AND gem IS NOT NULL
             AND (?3 IS NULL OR hours <= ?3) AND (?4 OR r.running) AND ?5 IN ('', division)
           ORDER BY gem DESC LIMIT ?6 OFFSET ?7""",
        scope,
        period,
        max_hours,
        retired,
        also_in,
        most,
        skip,
    )


def heaviest(answers: Answers, scope: str, year: int, most: int) -> list[Row]:
    return answers.rows(
        """SELECT r.*, code FROM ranking r JOIN courses USING (course_id)
           WHERE scope = ? AND period = ? AND hours IS NOT NULL ORDER BY hours DESC LIMIT ?""",
        scope,
        str(year),
        most,
    )


def years(answers: Answers, scope: str) -> list[int]:
    """The academic years that have reports, the latest first."""
    found = answers.tuples("SELECT year FROM scopes WHERE scope = ? ORDER BY year DESC", scope)
    return [year for (year,) in found]


def summary(answers: Answers, scope: str, year: int) -> Row:
    return answers.rows("SELECT * FROM scopes WHERE scope = ? AND year = ?", scope, year)[0]


def by_hours(
    answers: Answers,
    kind: str,
    year: int,
    most: int,
    lightest: bool = False,
    fewest_classes: int = 1,
) -> list[Row]:
    """Departments or divisions, the heaviest first unless `lightest`."""
    return answers.rows(
        f"""SELECT *, substr(scope, length(?1) + 2) AS name FROM scopes
            WHERE year = ?2 AND scope LIKE ?1 || ':%' AND classes >= ?3
            ORDER BY hours {"ASC" if lightest else "DESC"} NULLS LAST LIMIT ?4""",
        kind,
        year,
        fewest_classes,
        most,
    )
