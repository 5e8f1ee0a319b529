"""The published summaries of Harvard's Q reports: a row for each instructor of each class.

Their best and worst comments are no sample, and their links hold report keys. Neither is read.
"""

from collections.abc import Callable, Iterable

from db.ingest import cells
from db.ingest.columns import Column
from db.ingest.harvard import conventions
from db.ingest.harvard.reports import ReportKey, q_score, report_key
from db.ingest.tables import SourceTable, TableFormat
from db.schema.records import Report
from db.schema.terms import term_name
from db.settings import Settings


def _key(text: str) -> ReportKey:
    if key := report_key(text):
        return key._replace(term=cells.past_term(term_name(key.term)))
    raise ValueError("expected a report's name, such as FAS-115384-2222-1-1-001")


def _unless(*missing: float, parse: Callable[[str], float] = cells.number) -> Callable:
    return lambda text: None if cells.number(text) in missing else parse(text)


_score = _unless(0, -1, parse=q_score)

COLUMNS = (
    Column("course_code", parse=cells.codes),
    Column("fas_code", "unique_code", _key),
    Column("title", "course_title", cells.line),
    Column("teacher", "course_teacher", cells.person),
    Column("responded", "num_responded", _unless(0, -1, parse=cells.count)),
    Column("enrolled", "num_students", _unless(0, -1, parse=cells.count)),
    Column("rating", "course_score_mean", _score),
    Column("instructor_rating", "lecturer_score_mean", _score),
    Column("hours", "workload_score_mean", _unless(0, -1, parse=cells.hours)),
    Column("hours_sd", "workload_score_stdev", _unless(-1)),
    Column("recommend", "rec_score_mean", _score),
    Column("recommend_sd", "rec_score_stdev", _unless(-1)),
    Column("summary_polarity", "sentiment_score_mean", _unless(0, -1)),
    Column("summary_polarity_sd", "sentiment_score_stdev", _unless(-1)),
    Column("summary_gem", "gem_score_mean, gem_probability_mean", _unless(-1)),
)


def records(table: SourceTable, _: Settings) -> Iterable[Report]:
    rows = list(table.rows)
    # Some surnames have two words, so only the whole file shows whether it gives first names.
    surnames_only = sum(" " in row.get("teacher", "") for row in rows) <= 0.9 * len(rows)
    for row in rows:
        if not any(row.get(name) for name in ("hours", "rating", "recommend")):
            continue
        if "fas_code" not in row or "course_code" not in row:
            table.refuse(f"a row for {row.get('title')} has no course_code or fas_code")
        key, teacher = row.pop("fas_code"), row.pop("teacher", "")
        for mean in ("hours", "recommend", "summary_polarity"):
            if row.get(mean) is None:
                row[f"{mean}_sd"] = None
        yield Report(
            "summary",
            row.pop("course_code"),
            course_id=key.course_id,
            title=row.pop("title", "").removesuffix(f" {key.section.split()[0]}"),
            term=key.term,
            section=key.section,
            instructors=[teacher] if teacher else [],
            surnames_only=surnames_only,
            conventions=conventions.NAME,
            **row,
        )


FORMAT = TableFormat(
    "a Q summary", COLUMNS, ["course_code", "fas_code"], records, rank=5, published=True
)
