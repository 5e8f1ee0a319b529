"""The figures of an evaluation, each on its column's own scale."""

import re
from collections import Counter
from functools import partial
from statistics import median
from typing import Any

from db.ingest import cells
from db.ingest.columns import Column
from db.ingest.headers import header_words
from db.ingest.hints import parse_scale
from db.ingest.tables import SourceTable
from db.schema.scales import PERCENT, SCORES, SHARE, STORED, Scale
from db.settings import Settings

_MEAN = "average score rating percent agree evaluation"
_TEACHING = r"\b(instructor|teaching|instruction)\b"
_COURSE = r"\b(course|class|module|subject|learning experience)\b"
_AS_A_WHOLE = "(overall|as a whole|excellent|rate this)"
_SCALE_IN_HEADER = re.compile(r"\b([01]) ?(?:-|–|to) ?(\d{1,3})\b|(?:out of |/ ?)(\d{1,3})\b", re.I)
_ENOUGH_TO_JUDGE = 30  # Distinct values.
_MOST_STRAYS = 0.01
_MOST_OFF_A_STATED_SCALE = 0.05
_HIGHEST_BAND = 7  # Workload is often asked for as a band, or from light to heavy.


def _figure(text: str) -> float:
    """Without what follows it in "93 %", "4.5/5" or "4.5 (0.6)"."""
    return cells.number(re.sub(r" ?(%|/ ?\d+(\.0+)?|\(.*\)|± ?[\d.]+)$", "", text))


HOURS = Column(
    "hours",
    "hours week, study hours, workload hours, hours spent, workload, time, study time",
    cells.hours,
    extras="average course week reported",
    question=r"^(?!.*\b(credit|contact|office|lecture|attend\w*)\b).*"
    r"(hours.* (week|outside|spen[dt])|(week|study|out class|outside).* hours)",
)
COLUMNS = (
    HOURS,
    Column(
        "rating",
        "overall course, course rating, overall, overall class, class rating, course quality, "
        "overall quality, overall satisfaction, course score, course average, quality, score, "
        "stars, course",
        _figure,
        extras=_MEAN,
        question=rf"^(?!.*{_TEACHING})(?=.*{_COURSE}).*\b{_AS_A_WHOLE}\b",
    ),
    Column(
        "recommend",
        "would recommend, recommend course, recommend class",
        _figure,
        extras=_MEAN,
        question=rf"^(?!.*{_TEACHING}).*\brecommend\b",
    ),
    Column(
        "instructor_rating",
        "overall instructor, overall teaching, instructor score, instructor quality, "
        "teaching effectiveness, instructor effectiveness, recommend instructor, teaching, "
        "instructor",
        _figure,
        extras=f"{_MEAN} overall would",
        question=rf"^(?=.*{_TEACHING}).*\b(overall|excellent|recommend)\b",
    ),
)


def read_scores(
    table: SourceTable, settings: Settings, responded: list[int | None]
) -> tuple[dict[str, list[Any]], dict[str, Scale]]:
    """A column for each figure, and the scales that are not 1 to 5."""
    if 0 in responded:  # Whatever stands in such a row's other cells, nobody said it.
        for name in {"hours", *SCORES} & table.cells.keys():
            pairs = zip(table.cells[name], responded, strict=True)
            table.cells[name] = ["" if count == 0 else text for text, count in pairs]
    _check_hours(table)
    fields, scales = {"hours": table.values("hours")}, {}
    for name in filter(table.__contains__, SCORES):
        scale = _scale(table, name, settings)
        fields[name] = table.values(name, parse=partial(_score, scale=scale))
        table.meanings[name] = "a share from 0 to 1" if scale == SHARE else str(scale)
        if scale != STORED:
            scales[name] = PERCENT if scale == SHARE else scale
    return fields, scales


def _score(text: str, scale: Scale) -> float | None:
    value = _figure(text)
    if value == 0 < min(scale):  # How many systems write that nobody answered.
        return None
    return cells.score(scale, STORED, "give --scale")(str(value))


def _numbers(table: SourceTable, name: str) -> Counter[float]:
    found: Counter[float] = Counter()
    for text, count in table.distinct(name).items():
        try:
            found[_figure(text)] += count
        except ValueError:
            continue
    return found


def _check_hours(table: SourceTable) -> None:
    values = _numbers(table, "hours")
    if not values or table.statement("hours") or table.titles["hours"].casefold() == "hours":
        return
    title, said = table.titles["hours"], header_words(table.titles["hours"])
    if "workload" in said and "hours" not in said and max(values) <= _HIGHEST_BAND:
        table.leave_out(
            "hours", f'a score, it seems; if it is hours, give --column "{title}=hours"'
        )
    elif len(values) >= _ENOUGH_TO_JUDGE and min(values) >= 1 and max(values) <= STORED.best:
        doubt = f"“{title}” stays between 1 and 5, so it may be a band (ignore) and not hours"
        table.ask(doubt, "column", f"{title}=hours")


def _scale(table: SourceTable, name: str, settings: Settings) -> Scale:
    title, texts, values = table.titles[name], table.distinct(name), _numbers(table, name)
    if own := table.statement(name).partition(":")[2]:
        try:
            return parse_scale(own)
        except ValueError as error:
            table.refuse(f"the scale given for “{title}” is “{own}”; {error}")
    configured = Scale(*settings.rating_scale)
    stated = table.hints.scale or (configured if configured != STORED else None)
    if not values:
        return stated or STORED
    low, high = min(values), max(values)
    if any(text.endswith("%") for text in texts):
        return PERCENT
    if high <= 1 and (low < 1 or "recommend" in header_words(title)) and high > 0:
        return SHARE
    if stated and _share_outside(values, stated) <= _MOST_OFF_A_STATED_SCALE:
        return stated
    if "percent" in header_words(title) or (median(values) > 10 and name == "recommend"):
        return PERCENT
    if written := _SCALE_IN_HEADER.search(title) or _SCALE_IN_HEADER.search(next(iter(texts))):
        best = float(written[2] or written[3])
        return Scale(float(written[1] or (low >= 1 and best < PERCENT.best)), best)
    if stated:
        doubt = f"“{title}” runs from {low:g} to {high:g}, which is not {stated}"
        table.ask(doubt, "column", f"{title}={name}:{_other_scale(values) or '1-5'}")
    if guess := _other_scale(values):
        doubt = (
            f"“{title}” runs from {low:g} to {high:g}, and nothing says its worst and best score"
        )
        table.ask(doubt, "scale", guess)
    return STORED


def _share_outside(values: Counter[float], scale: Scale) -> float:
    """A single one is a slip, and a zero is a missing score."""
    off = sum(n for value, n in values.items() if value and not min(scale) <= value <= max(scale))
    return 0 if off == 1 < values.total() else off / values.total()


def _other_scale(values: Counter[float]) -> str:
    """An example of what the scale may be, unless the values look like 1 to 5."""
    outside = {value: n for value, n in values.items() if value > STORED.best or 0 != value < 1}
    strays, high = sum(outside.values()), max(values)
    is_typo = strays == 1 < values.total() and high > 10
    if strays > _MOST_STRAYS * values.total() and not is_typo:
        best = next((top for top in (5, 6, 7, 9, 10) if high <= top), 100)
        return f"{int(min(set(values) - {0}) >= 1 and best < 100)}-{best}"
    if 0 in values and len(values) > 2 and all(value % 1 == 0 for value in values):
        return "0-5"
    if len(values) >= _ENOUGH_TO_JUDGE and high <= 4:
        return "1-4"
    # Students are kind, so low scores throughout suggest that 1 is the best.
    return "5-1" if len(values) >= _ENOUGH_TO_JUDGE and median(values.elements()) < 2.5 else ""
