"""How many students stand behind a row's figures. A count that is missed shows a small class."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import islice, pairwise
from statistics import median
from typing import Any

from db.ingest import cells
from db.ingest.columns import LIKELY, Column, Header, Sample, like, mostly
from db.ingest.fields import offers, scores
from db.ingest.headers import header_words
from db.ingest.hints import IGNORE
from db.ingest.preview import quoted
from db.ingest.tables import SourceTable
from db.schema.records import COUNT_OF

_WHOLE_NUMBERS = like(r"\d{1,4}(\.0+)?")
_YEARS = like(r"(19|20)\d\d")
_BESIDE_A_FIGURE = re.compile(r"(?i)\(n ?= ?(\d{1,6})\)$")
_NO_COUNT = "percent rate ratio average id date status code"
_ENROLLED = {"enrolled", "size", "invited", "registered", "census", "eligible", "possible"}
_LEAST_RESPONSE_RATE = 0.25
_MOST_OVERANSWERED = 0.25
_ROWS_COMPARED, _COLUMNS_COMPARED = 50, 20
_FEWEST_FLAGS = 50
_FEWEST_ROW_NUMBERS = 5


def students(text: str) -> int:
    """ "24", or with those who were asked, "24/52" and "24 (46%)"."""
    if cells.is_suppressed(text):
        return 1  # It may be as few.
    return cells.count(re.sub(r" ?(/ ?\d+| of \d+)?( ?\([\d.]+ ?%\))?$", "", text))


def _count_fit(values: Sequence[str]) -> float:
    """Every one but a stray is whole, which the means of a question called RESP are not."""
    is_mean = sum(bool(re.fullmatch(r"\d\.\d?[1-9]\d?", text)) for text in values) > 1
    return not is_mean and mostly(students)(values)


def _looks_like_counts(values: Sample) -> float:
    numbers = [int(text) for text in values.cells if text.isdecimal()]
    are_row_numbers = len(numbers) >= _FEWEST_ROW_NUMBERS and all(
        later == earlier + 1 for earlier, later in pairwise(numbers)
    )
    is_counts = _WHOLE_NUMBERS(values) and _count_fit(values) and not _YEARS(values)
    are_flags = len(numbers) > _FEWEST_FLAGS and median(numbers) <= 1
    return LIKELY if is_counts and not (are_row_numbers or are_flags) else 0


def _looks_like_responses(values: Sample) -> float:
    """More so if it is a good part of another count, and never more than that."""

    def is_part_of(other: Sample) -> bool:
        pairs = zip(values.cells[:_ROWS_COMPARED], other.cells, strict=False)
        shares = [int(a) / int(b) for a, b in pairs if a.isdecimal() and b.isdecimal() and int(b)]
        return bool(shares) and _LEAST_RESPONSE_RATE < median(shares) < 1 and max(shares) <= 2

    looks = _looks_like_counts(values)
    others = (each for each in values.header.samples if each.judged(_looks_like_counts))
    return looks and looks + 0.3 * any(map(is_part_of, islice(others, _COLUMNS_COMPARED)))


def beside(figure: str) -> int | None:
    """The count of "4.25 (n=31)"."""
    found = _BESIDE_A_FIGURE.search(figure)
    return int(found[1]) if found else None


ENROLLED = Column(
    "enrolled",
    "students, invited, class size, class count, size, student count, registered, census, "
    "requested, audience, eligible, possible responses, forms requested, "
    "population, act, actual",
    students,
    extras="number count total students class course section actual current final census",
    looks=_looks_like_counts,
    keywords="enrolled invited registered population",
    never=f"{_NO_COUNT} maximum capacity limit wait waitlist available remaining reserved cross",
)
RESPONDED = Column(
    "responded",
    "n, evaluations, reviews, review count, rating count, ratings, returned, forms returned, "
    "surveys, completed, submitted, answered",
    students,
    fits=_count_fit,
    extras="number count total students made completed submitted received returned",
    looks=_looks_like_responses,
    keywords="responses returned completed submitted answered answers participants",
    never=f"{_NO_COUNT} possible expected no not non declined instructor ta",
)
RESPONSE_RATE = Column(
    "response_rate",
    "response ratio, percent responses, return rate",
    lambda text: cells.number(text.removesuffix("%").strip()),
    extras="percent",
)
_OF_A_MEAN = {"average", "score", "values"}
_OF_A_COUNT = {"n", "count", "number", "responses", "answers", "size", "survey", "total"}


def _own_count(figure: str, header: Header) -> int | None:
    """The "Overall N" beside an "Overall mean", or "overall.size" beside "overall.average"."""
    asked = {c.name: at for c, at in header.match(scores.COLUMNS).positions.items()}
    if figure not in asked:
        return None
    question = header.samples[asked[figure]].words - _OF_A_MEAN
    names = [question, *map(frozenset, map(header_words, [figure, *_OTHER_NAMES[figure]]))]
    for values in header.samples:
        last_name = header_words(header.names(values.title)[-1])
        is_count = not _OF_A_COUNT.isdisjoint(last_name) and values and _count_fit(values)
        is_the_total = RESPONDED.is_called(values.title)  # As "rating count" is.
        if is_count and not is_the_total and values.words - _OF_A_COUNT in filter(None, names):
            return values.position
    return None


_OTHER_NAMES = {
    "hours": ["workload"],
    "rating": ["overall", "overall course"],
    "recommend": [],
    "instructor_rating": ["instructor", "overall instructor", "overall teaching"],
}
COLUMNS = (
    *(ENROLLED, RESPONDED, RESPONSE_RATE),
    *(
        Column(count, parse=students, locate=partial(_own_count, figure))
        for figure, count in COUNT_OF.items()
    ),
)


def read_count(table: SourceTable, name: str) -> list[int | None]:
    """Here a star is no blank: it stands for a number that is too small to give."""

    def count(text: str) -> int | None:
        return None if cells.is_blank(text) and not cells.is_suppressed(text) else students(text)

    return table.read(count, name) if name in table else [None] * len(table)


def read_counts(table: SourceTable) -> dict[str, list[Any]]:
    """The fields enrolled and responded, and each question's own count where there is one."""
    own = {name: read_count(table, name) for name in COUNT_OF.values() if name in table}
    for figure, name in COUNT_OF.items():
        if any(map(beside, set(table.text(figure)))):
            own[name] = table.read(beside, figure)
    enrolled, responded = read_count(table, "enrolled"), read_count(table, "responded")
    if "response_rate" in table and (None not in responded or "enrolled" not in table):
        table.leave_out("response_rate", "")
    rates = table.values("response_rate")
    # Some tables say "%" above shares, which then have a fraction.
    is_marked = "percent" in header_words(table.titles.get("response_rate", ""))
    is_percent = (is_marked and not any(rate % 1 for rate in rates if rate)) or any(
        "%" in text for text in table.distinct("response_rate")
    )
    whole = 100 if is_percent or max(filter(None, rates), default=0) > 1 else 1

    def answered(
        stated: int | None, size: int | None, rate: float | None, *each: int | None
    ) -> int | None:
        if stated is not None:
            return stated
        if size is not None and rate is not None:
            return round(rate / whole * size)
        return max((count for count in each if count is not None), default=None)

    _ask_if_more_answered(table, responded, enrolled)
    responded = list(map(answered, responded, enrolled, rates, *own.values(), strict=True))
    for name, each in own.items():
        pairs = zip(each, responded, strict=True)
        own[name] = [
            count if None in (count, most) else min(count or 0, most or 0) for count, most in pairs
        ]
    return {"enrolled": enrolled, "responded": responded, **own}


def _ask_if_more_answered(
    table: SourceTable, responded: list[int | None], enrolled: list[int | None]
) -> None:
    """A cross-listed class may count the students of one code, and the answers of all."""
    pairs = [(r, e) for r, e in zip(responded, enrolled, strict=True) if r and e]
    is_stated = table.statement("responded") and table.statement("enrolled")
    if not is_stated and sum(r > e for r, e in pairs) > _MOST_OVERANSWERED * len(pairs):
        answers, students = table.titles["responded"], table.titles["enrolled"]
        doubt = f"“{answers}” often has more responses than “{students}” has students"
        table.ask(doubt, "column", f"{students}={IGNORE}", f"{students}=responded")


def ask_about_unread(table: SourceTable, column: Column, meaning: str) -> None:
    """For a table that lacks this count. A column that was left out may be it."""
    credits = table.match.header.match([offers.CREDITS]).positions.values()
    among = [
        values
        for values in table.match.unread_for(column)
        if _looks_like_counts(values) and values.position not in credits
    ]
    if among:
        doubt = (
            f"no column is known as {meaning}, so a class that is too small to show could be "
            f"missed. These hold whole numbers, and each that is no such count needs ={IGNORE}: "
            f"{quoted(values.title for values in among)}"
        )
        table.ask_which(doubt, column, among, otherwise=f"{among[0].title}={IGNORE}")


def ask_if_students_answered(table: SourceTable) -> None:
    """For a survey with no count of responses. "Students" may be those who answered."""
    title = table.titles.get("enrolled", "")
    if title and not table.statement("enrolled") and _ENROLLED.isdisjoint(header_words(title)):
        doubt = f"“{title}” may count those who answered (responded) or the class (enrolled)"
        table.ask(doubt, "column", f"{title}=responded", f"{title}=enrolled")
