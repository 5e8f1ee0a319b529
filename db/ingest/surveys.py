"""Surveys that give a count for each answer, or a row for each question.

Both become a column of means for each question. A cell keeps its count, as in "4.25 (n=31)".
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from statistics import fmean
from typing import NamedTuple

from db.ingest import cells, levels
from db.ingest.columns import WORDS, Column, Header, Sample, like, mostly
from db.ingest.fields import classes, counts, letters, naming, scores
from db.ingest.headers import header_words, untwinned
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
        if is_amounts and statement != "ignore" and (parts := _question_and_answer(values.title)):
            groups[parts[0], letters.are_shares(values)].setdefault(parts[1], values)
    asks_questions = header.has(QUESTION)
    for (question, are_shares), own in groups.items():
        is_counted_too = are_shares and len(groups.get((question, False), ())) >= len(own)
        worth = _worth(question, list(own), asks_questions)
        are_grades = header.hints.grades and len(levels.stated(own, header.hints.grades)) > 1
        if len(worth) >= _FEWEST_ANSWERS and not (is_counted_too or are_grades):
            by_title = {own[answer].title: value for answer, value in worth.items()}
            yield _Answers(question or "mean", by_title, are_shares)


def _question_and_answer(title: str) -> tuple[str, str] | None:
    text = _AMOUNT.sub("", untwinned(title))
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
    numbered = levels.numbered(answers)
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
COLUMNS = (QUESTION, MEAN)


def with_a_column_for_each_question(place: Place, header: Header) -> Place | None:
    about = (*classes.COLUMNS, counts.ENROLLED, counts.RESPONSE_RATE)
    if not header.has(QUESTION):
        return None
    found = header.match([QUESTION, MEAN, counts.RESPONDED, _WEIGHT, *about]).positions
    titles = {column: place.titles[index] for column, index in found.items()}
    if not found.keys() >= {QUESTION, MEAN, naming.COURSE}:
        return None
    keys = [title for column, title in titles.items() if column in about]
    count = titles.get(counts.RESPONDED) or titles.get(_WEIGHT, "")
    clean = cache(lambda cell: cells.line(cells.text(cell)))
    by_class: dict[tuple[str, ...], dict[str, list[tuple[str, str]]]] = {}
    for row in place.records():
        if question := clean(row.get(titles[QUESTION], "")):
            asked = by_class.setdefault(tuple(clean(row.get(key, "")) for key in keys), {})
            answer = cells.text(row.get(titles[MEAN], "")), cells.text(row.get(count, ""))
            asked.setdefault(question, []).append(answer)
    questions = list(dict.fromkeys(chain.from_iterable(by_class.values())))[:_MOST_QUESTIONS]
    worth = {
        question: scores.worth_of(
            {a for own in by_class.values() for a, _ in own.get(question, ())}
        )
        for question in questions
    }
    # With no counts, several rows for one question are single students' answers.
    are_answers = any(len(own) > 1 for asked in by_class.values() for own in asked.values())

    def row_of(asked: dict[str, list[tuple[str, str]]]) -> list[str]:
        means = [_pooled(asked.get(q, []), worth[q], are_answers) for q in questions]
        return [str(max(filter(None, map(counts.beside, means)), default="")), *means]

    rows = ([*key, *row_of(asked)] for key, asked in by_class.items())
    return place.holding(chain([[*keys, "responded", *questions]], rows))


def _pooled(rows: Sequence[tuple[str, str]], worth: dict[str, float], are_answers: bool) -> str:
    """One row has a question's mean. Several are its answers, each with or without a count."""
    values, weights = [], []
    for text, count in rows:
        if text in worth:
            values.append(worth[text])
            is_counted = mostly(counts.students)([count])
            weights.append(counts.students(count) if is_counted else counts.beside(text))
    if weights == [None] and not are_answers:
        return _figure(values[0], None)
    known = [1 if weight is None else weight for weight in weights]
    return _figure(fmean(values, known), sum(known)) if sum(known) else ""
