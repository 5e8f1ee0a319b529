"""The tables that `coursebot export` prints."""

from db.answers.store import Answers
from db.schema.terms import term_name

_CLASS = "offering_id, course_id, code, title, term, section, enrolled, responded, comments"

QUERIES = {
    "offerings": f"""
        SELECT course_id, code, term, section, responded, hours, rating, recommend, comments,
               title, enrolled, instructor_rating,
               (SELECT group_concat(name, '; ') FROM teaching JOIN instructors USING (instructor_id)
                WHERE offering_id = o.offering_id) AS instructors
        FROM (SELECT {_CLASS}, hours, rating, recommend, instructor_rating FROM offerings
              UNION ALL SELECT {_CLASS}, NULL, NULL, NULL, NULL FROM small_classes) o
        ORDER BY offering_id""",
    "courses": """
        SELECT c.course_id, code, title, department, gem, gem_classic,
               hours_next, hours_next_low, hours_next_high,
               p.mean AS polarity, p.low AS polarity_low, p.high AS polarity_high,
               division, g.rank AS gem_rank, running,
               (SELECT group_concat(code, '; ') FROM aliases a
                WHERE a.course_id = c.course_id) AS codes
        FROM courses c
        LEFT JOIN gems g USING (course_id)
        LEFT JOIN workload USING (course_id)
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
        SELECT model, seconds, max_rhat, min_ess, divergences FROM fits_workload""",
    "highlights": """
        SELECT code, kind, text, quote, support, term, by_model, course_id
        FROM highlights JOIN courses USING (course_id) ORDER BY code, course_id, kind, position""",
}


def table(answers: Answers, name: str) -> tuple[list[str], list[list[object]]]:
    with answers.connected() as connection:
        cursor = connection.execute(QUERIES[name])
        header = [column for column, *_ in cursor.description]
        rows = [list(row) for row in cursor]
    if "term" in header:
        for row in rows:
            row[header.index("term")] = term_name(row[header.index("term")])
    return header, rows
