"""The tables that `coursebot export` prints."""

from typing import Any

from db.answers.grades import campus_scale
from db.answers.store import Answers
from db.schema.scales import Scale, gpa_range, own_gpa
from db.schema.terms import term_name

QUERIES = {
    "offerings": """
        SELECT c.course_id, c.code, c.term, c.section, c.responded, hours, rating, recommend,
               c.comments, c.title, c.enrolled, instructor_rating,
               (SELECT group_concat(name, '; ') FROM teaching JOIN instructors USING (instructor_id)
                WHERE offering_id = c.offering_id) AS instructors,
               graded, gpa, withdrawn, passed, failed, worst, best
        FROM classes c LEFT JOIN offerings USING (offering_id)
        LEFT JOIN (SELECT * FROM grades UNION ALL SELECT * FROM earlier_grades) USING (offering_id)
        ORDER BY c.offering_id""",
    "meetings": """
        SELECT code, term, section, kind, days,
               iif(start IS NULL, '', printf('%02d:%02d', start / 60, start % 60)) AS start,
               iif(end IS NULL, '', printf('%02d:%02d', end / 60 % 24, end % 60)) AS end,
               instructors, part, first_day, last_day, course_id,
               class_number, room, campus, status, capacity, seats, weeks, linked
        FROM schedule WHERE NOT once ORDER BY code, term, section, rowid""",
    "courses": """
        SELECT c.course_id, code, title, department, gem, gem_classic,
               hours_next, hours_next_low, hours_next_high,
               p.mean AS polarity, p.low AS polarity_low, p.high AS polarity_high,
               division, g.rank AS gem_rank, running,
               (SELECT group_concat(code, '; ') FROM aliases a
                WHERE a.course_id = c.course_id) AS codes,
               credits, requirements, restrictions, prerequisites,
               (SELECT e.code FROM renumberings r JOIN courses e ON e.course_id = r.earlier_id
                WHERE r.course_id = c.course_id) AS probably_was,
               n.median AS gpa_next, n.low AS gpa_next_low, n.high AS gpa_next_high,
               corequisites, antirequisites
        FROM courses c
        LEFT JOIN gems g USING (course_id)
        LEFT JOIN workload USING (course_id)
        LEFT JOIN course_gpas n USING (course_id)
        LEFT JOIN polarity p ON p.key = c.course_id AND p.level = 'course'
        ORDER BY code, c.course_id""",
    "instructors": """
        SELECT label AS name, w.effect AS workload_effect, w.low AS workload_effect_low,
               w.high AS workload_effect_high, r.rating, w.classes
        FROM people
        LEFT JOIN instructor_workload w USING (instructor_id)
        LEFT JOIN instructor_ratings r USING (instructor_id)
        ORDER BY label""",
    "fits": """
        SELECT model, seconds, max_rhat, min_ess, divergences FROM fits_polarity UNION ALL
        SELECT model, seconds, max_rhat, min_ess, divergences FROM fits_workload UNION ALL
        SELECT model, seconds, max_rhat, min_ess, divergences FROM fits_grades""",
    "forecasts": """
        SELECT code, term, instructors,
               h.median AS hours, h.low AS hours_low, h.high AS hours_high,
               g.median AS gpa, g.low AS gpa_low, g.high AS gpa_high,
               h.classes AS hours_classes, g.classes AS gpa_classes, course_id
        FROM teams JOIN courses USING (course_id)
        LEFT JOIN team_hours h USING (team_id) LEFT JOIN team_gpas g USING (team_id)
        ORDER BY code, term, team_id""",
    "highlights": """
        SELECT code, kind, text, quote, support, term, by_model, course_id, theme
        FROM (SELECT course_id, kind, position, text, quote, support, term, 0 AS by_model, theme
              FROM highlights UNION ALL
              SELECT course_id, 'summary', 1, text, '', NULL, 0, 1, '' FROM summaries)
        JOIN courses USING (course_id) ORDER BY code, course_id, kind, position""",
}


def table(answers: Answers, name: str) -> tuple[list[str], list[list[object]]]:
    with answers.connected() as connection:
        cursor = connection.execute(QUERIES[name])
        header = [column for column, *_ in cursor.description]
        rows = [dict(zip(header, row, strict=True)) for row in cursor]
    header = [column for column in header if column not in ("worst", "best")]
    usual = campus_scale(answers)
    is_mixed = name == "offerings" and any(_scale(row, usual) != usual for row in rows)
    for row in rows:
        if "term" in row:
            row["term"] = term_name(row["term"])
        _put_on_own_scale(row, _scale(row, usual))
    if is_mixed:
        header.append("gpa_scale")
    return header, [[row.get(column) for column in header] for row in rows]


def _scale(row: dict[str, Any], usual: Scale) -> Scale:
    """A class has its own. A forecast is on the campus's."""
    return Scale(row["worst"], row["best"]) if "best" in row and row["gpa"] is not None else usual


def _put_on_own_scale(row: dict[str, Any], scale: Scale) -> None:
    for name in ("gpa", "gpa_next"):
        if row.get(name) is None:
            continue
        row[name], row["gpa_scale"] = own_gpa(row[name], scale), f"from {gpa_range(scale)}"
        low, high = f"{name}_low", f"{name}_high"
        if low in row:
            row[low], row[high] = sorted(own_gpa(row[end], scale) for end in (low, high))
