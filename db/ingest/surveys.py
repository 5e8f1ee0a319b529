"""Surveys that give a count for each answer, or a row for each question.

Both become a column of means for each question. A cell keeps its count, as in "4.25 (n=31)".
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain
from statistics import fmean
from typing import NamedTuple

from db.errors import SourceError
from db.ingest import cells, levels
from db.ingest.columns import WORDS, Column, Header, Sample, like, mostly
from db.ingest.fields import classes, counts, letters, naming, scores
from db.ingest.headers import header_words, untwinned
from db.ingest.hints import IGNORE
from db.ingest.layout import Place

_FEWEST_ANSWERS = 3
_MOST_QUESTIONS = 200
_MOST_WORDS_OF_AN_ANSWER = 5
_AMOUNT = re.compile(r"(?i)[\W_]*\b(count|n|number|frequency|percent|pct)\W*$|\W*[%#]\W*$|^[%#] ?")
_BESIDE_A_MEAN = "sd std stdev deviation median department college school university percentile"


class _Answers(NamedTuple):
    """The columns that count one question's answers."""

    question: str
    worth: dict[str, float]  # By title.
    are_shares: bool


def _figure(mean: float, count: float | None) -> str:
    return f"{mean:.4f}" if count is None else f"{mean:.4f} (n={round(count)})"


def with_answers_averaged(place: Place, header: Header) -> Place | None:
    if not (groups := list(_answer_columns(header))):
        return None
    counted = {title for group in groups for title in group.worth}
    kept = [title for title in place.titles if title not in counted]

    def mean(group: _Answers, row: dict[str, str]) -> str:
        texts = [cells.text(row.get(title, "")) for title in group.worth]
        try:
            amounts = list(map(letters.amount, texts))
        except ValueError:
            return " ".join(texts)  # The reader will name it as a bad row.
        if not sum(amounts) or math.isnan(sum(amounts)):
            return ""
        return _figure(
            fmean(group.worth.values(), amounts), None if group.are_shares else sum(amounts)
        )

    rows = (
        [*(row.get(title, "") for title in kept), *(mean(group, row) for group in groups)]
        for row in place.records()
    )
    return place.holding(chain([[*kept, *(group.question for group in groups)]], rows))


def _answer_columns(header: Header) -> Iterator[_Answers]:
    """Such as "Overall: Poor" to "Overall: Excellent", or "Hours 0-2" to "Hours 10+"."""
    groups: dict[tuple[str, bool], dict[str, Sample]] = defaultdict(dict)
    for values, statement in zip(header.samples, header.statements, strict=True):
        is_amounts = not values or mostly(letters.amount, 0.8)(values)
        if is_amounts and statement != IGNORE and (parts := _question_and_answer(values.title)):
            groups[parts[0], letters.are_shares(values)].setdefault(parts[1], values)
    asks_questions = header.has(QUESTION)
    for (question, are_shares), own in groups.items():
        is_counted_too = are_shares and len(groups.get((question, False), ())) >= len(own)
        worth = _worth(question, list(own), asks_questions)
        are_grades = header.hints.grades and len(levels.stated(own, header.hints.grades)) > 1
        if len(worth) >= _FEWEST_ANSWERS and not (is_counted_too or are_grades):
            by_title = {own[answer].title: value for answer, value in worth.items()}
            is_shared = are_shares or _sum_to_a_hundred([own[answer] for answer in worth])
            yield _Answers(question or "mean", by_title, is_shared)


def _sum_to_a_hundred(columns: list[Sample]) -> bool:
    """Rounded percentages have no sign, but no campus has a hundred answers in every class."""
    rows = zip(*(values.cells for values in columns), strict=True)
    sums = [sum(letters.amount(text) for text in row if text.isdecimal()) for row in rows]
    return all(97 <= total <= 103 for total in sums if total)


def _question_and_answer(title: str) -> tuple[str, str] | None:
    text = re.sub(r"(?<=[a-z]) \(\d\)$", "", _AMOUNT.sub("", untwinned(title)))
    starts = [0, *(gap.end() for gap in re.finditer(r"[\s_.:|(]+(?:- )?", text))]
    for start in starts[-_MOST_WORDS_OF_AN_ANSWER - 1 :]:
        answer = [text[start:].rstrip(")").replace("_", " ")]
        if levels.worded(answer, False) or levels.banded(answer) or levels.numbered(answer):
            return text[:start].rstrip(" _.:|(-"), answer[0]
    return None


def _worth(question: str, answers: list[str], asks_questions: bool) -> dict[str, float]:
    """Bare numbers and bands could be grades, or questions of their own, unless something says."""
    if worded := levels.worded(answers, is_whole_scale=True):
        return worded
    said = set(header_words(" ".join([question, *answers])))
    if "hours" in said and (banded := levels.banded(answers)):
        return banded | {a: n for a, n in levels.numbered(answers).items() if a not in banded}
    numbered = levels.numbered_answers(answers)
    is_a_scale = min(numbered.values(), default=None) in (0, 1) and len(numbered) <= 11
    is_asked = not said.isdisjoint(["overall", "recommend", "rating", "stars"]) and question
    return numbered if is_a_scale and (is_asked or (asks_questions and not question)) else {}


def _are_questions(values: Sample) -> float:
    """Each is asked of many classes."""
    return WORDS(values) and 1 < values.variety <= min(_MOST_QUESTIONS, len(values.cells))


def _looks_like_questions(values: Sample) -> float:
    asked = Header(list(values), [["4.5"] * len(values)], values.header.hints)
    if not _are_questions(values) or values.variety > len(values.cells) / 2:
        return 0
    return 1 if len(asked.match(scores.COLUMNS).positions) > 1 else 0.5


QUESTION = Column(
    "question",
    "question text, question name, question description, question title, item, item text, "
    "survey question, statement, prompt, measure, metric, criterion",
    fits=lambda values: _are_questions(values) and 1 + like(r"\S+ .*")(values),
    looks=_looks_like_questions,
    keywords="question questions",
    never="type category group id number comment comments",
)
MEAN = Column(
    "mean",
    "score, rating, course average, class average, answer, responses, values, median",
    fits=lambda values: mostly(scores.figure)(values) or scores.are_answers(values),
    extras="average score rating question item section course class responses values interpolated",
    never=_BESIDE_A_MEAN,
)
_WEIGHT = Column("frequency", "count, answer count, number students", counts.students)
COLUMNS = (QUESTION, MEAN, _WEIGHT)


class _Row(NamedTuple):
    """What a row says of one question in one class."""

    answer: str  # Or the mean of all answers.
    counts: tuple[int | None, ...]


def with_a_column_for_each_question(place: Place, header: Header) -> Place | None:
    if not header.has(QUESTION) or header.has(classes.COMMENT):
        return None
    about = (*classes.COLUMNS, counts.ENROLLED, counts.RESPONSE_RATE)
    found = header.match([QUESTION, MEAN, _WEIGHT, counts.RESPONDED, *about]).positions
    titles = {column: place.titles[index] for column, index in found.items()}
    if not found.keys() >= {QUESTION, MEAN, naming.COURSE}:
        return None
    keys = [title for column, title in titles.items() if column in about]
    counted = [titles[column] for column in (_WEIGHT, counts.RESPONDED) if column in titles]
    clean = cache(lambda cell: cells.line(cells.text(cell)))
    by_class: dict[tuple[str, ...], dict[str, list[_Row]]] = {}
    for row in place.records():
        if question := clean(row.get(titles[QUESTION], "")):
            asked = by_class.setdefault(tuple(clean(row.get(key, "")) for key in keys), {})
            own = tuple(_count(clean(row.get(title, ""))) for title in counted)
            asked.setdefault(question, []).append(_Row(clean(row.get(titles[MEAN], "")), own))
    questions = list(dict.fromkeys(chain.from_iterable(by_class.values())))[:_MOST_QUESTIONS]
    columns = [_means([asked.get(q, []) for asked in by_class.values()]) for q in questions]
    rows = (
        [*key, str(max(filter(None, map(counts.beside, means)), default="")), *means]
        for key, *means in zip(by_class, *columns, strict=True)
    )
    return place.holding(chain([[*keys, "responded", *questions]], rows))


def _count(text: str) -> int | None:
    return counts.students(text) if mostly(counts.students)([text]) else None


def _means(by_class: list[list[_Row]]) -> list[str]:
    """Of one question. Its rows are means, or answers with their counts, or single students'."""
    worth = scores.worth_of({row.answer for rows in by_class for row in rows})
    by_class = [[row for row in rows if row.answer in worth] for rows in by_class]
    are_whole = all(value % 1 == 0 or not text[0].isdigit() for text, value in worth.items())
    if not (are_whole and any(len(rows) > 1 for rows in by_class)):
        return [_of_means(rows, worth) for rows in by_class]
    # A count that is the same beside every answer is the class's, and no answer's own.
    varying = {
        index
        for rows in by_class
        for index, column in enumerate(zip(*(row.counts for row in rows), strict=True))
        if len(set(column)) > 1
    }

    # With no counts, rows that list each answer once are no students' own.
    listed = [len(rows) for rows in by_class if len({row.answer for row in rows}) == len(rows)]
    if not varying and len(listed) == len(by_class) and min(listed) > _FEWEST_ANSWERS:
        raise SourceError(
            "there is a row for each answer, and no column is known as how many gave it. Name "
            'it, as in --column "HEADER=frequency"'
        )

    def of_answers(rows: list[_Row]) -> str:
        weights = [row.counts[min(varying)] or 0 if varying else 1 for row in rows]
        values = [worth[row.answer] for row in rows]
        # The weights may be percentages, so they count no more than the class's own count.
        most = [n for row in rows[:1] for i, n in enumerate(row.counts) if n and i not in varying]
        return _figure(fmean(values, weights), min([sum(weights), *most])) if sum(weights) else ""

    return list(map(of_answers, by_class))


def _of_means(rows: list[_Row], worth: dict[str, float]) -> str:
    """Several may be of the same students, once for each teacher, so their counts do not add up."""
    sizes = [
        next((n for n in reversed(row.counts) if n is not None), counts.beside(row.answer))
        for row in rows
    ]
    weights = [1 if size is None else size for size in sizes]
    if not sum(weights):
        return ""
    mean = fmean([worth[row.answer] for row in rows], weights)
    return _figure(mean, None if None in sizes else max(weights))
