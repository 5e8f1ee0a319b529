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


def divisions(answers: Answers, year: int, most: int) -> list[Row]:
    """The heaviest first. Each + keeps SQLite off an index that would be the slower one."""
    return answers.rows(
        """SELECT *, substr(scope, length('division:') + 1) AS name FROM scopes
           WHERE scope GLOB 'division:*' AND +year = ? ORDER BY +hours DESC LIMIT ?""",
        year,
        most,
    )


def extreme_departments(answers: Answers, year: int, most: int, fewest_classes: int) -> list[Row]:
    """Up to `most` from each end of the scale of hours, the heaviest first."""
    heaviest, lightest = (
        answers.rows(
            f"""SELECT *, substr(scope, length('department:') + 1) AS name FROM scopes
                WHERE year = ? AND hours IS NOT NULL AND +scope GLOB 'department:*' AND classes >= ?
                ORDER BY hours {order} LIMIT ?""",
            year,
            fewest_classes,
            most,
        )
        for order in ("DESC", "ASC")
    )
    return list({row.name: row for row in [*heaviest, *reversed(lightest)]}.values())
