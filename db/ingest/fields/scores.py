"""The figures of an evaluation, each on its column's own scale."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import partial
from statistics import median
from typing import Any

from db.ingest import cells, levels
from db.ingest.columns import Column, Sample, like, mostly
from db.ingest.fields.classes import COMMENT
from db.ingest.headers import header_words
from db.ingest.hints import parse_scale
from db.ingest.tables import SourceTable
from db.schema.keys import fold
from db.schema.scales import PERCENT, SCORES, SHARE, STORED, Scale
from db.settings import Settings

_MEAN = "average score rating percent agree evaluation frequency"
_TEACHING = {"instructor", "teaching", "instruction", "teach"}
_COURSE = {"course", "class", "module", "subject", "experience"}
_AS_A_WHOLE = {"overall", "whole", "excellent", "rate", "rating"}
# A question about the whole has these words, and at most one other.
_FILLERS = (
    "quality effectiveness effective satisfaction satisfied learning educational recommend likely "
    "strongly general considering everything performance item q question a an as at be am is was "
    "were are this that these i my me you your would how what in to with on for and it s all "
    "please do did other others students student friend"
)
_GENERAL = {*_TEACHING, *_COURSE, *_AS_A_WHOLE, *_MEAN.split(), *_FILLERS.split()}
# A question's spread, a comparison or another matter is not its score.
_BESIDE_A_SCORE = (
    "sd std stdev stddev dev deviation med median mode weighted rank percentile "
    "department college school university campus division min maximum ta assistant assistants"
)
_OF_A_COUNT = {"count", "n", "responses"}
_OTHER_MATTERS = (
    "difficulty difficult workload challenge challenging effort pace organization organized "
    "material materials content textbook grade grading gpa interest clarity participation "
    "availability feedback not never"
)
_SCALE_IN_HEADER = re.compile(r"\b([01]) ?(?:-|–|to) ?(\d{1,3})\b|(?:out of |/ ?)(\d{1,3})\b", re.I)
_ANCHOR = re.compile(r"(\d{1,2}) ?= ?([A-Za-z ]+)")  # (1=Poor, 5=Excellent)
_ENOUGH_TO_JUDGE = 30  # Distinct values.
_ENOUGH_AT_A_CEILING, _JUST_UNDER_FOUR = 6, 3.5
_SHORTEST_SENTENCE = 4
_MOST_STRAYS = 0.01
_MOST_OFF_A_STATED_SCALE = 0.05
_HIGHEST_BAND = 7  # Workload is often asked for as a band, or from light to heavy.


def figure(text: str) -> float:
    """Without what follows it in "93 %", "4.5/5" or "4.5 (0.6)"."""
    return cells.number(re.sub(r" ?(%|(/|out of) ?\d+(\.0+)?|\(.*\)|± ?[\d.]+)$", "", text))


def are_answers(values: Sequence[str]) -> bool:
    return 2 * len(worth_of(values)) > len(values)


def worth_of(texts: Collection[str]) -> dict[str, float]:
    """Each that is a number, an answer in words, or a band."""
    worth = levels.banded(texts) | levels.worded(texts, is_whole_scale=False)
    worth |= {text: n for text, n in levels.numbered_answers(texts).items() if text not in worth}
    return worth | {text: figure(text) for text in texts if mostly(figure)([text])}


def _score_fit(values: Sample) -> float:
    """Beside a student's comment, a whole number is their own rating, and a mean is another's."""
    if not are_answers(values):
        return 0.1 if fold(values.title) in (*SCORES, "hours") else 0
    return 1 + (like(r"\d(\.[05]0*)?", 1)(values) and values.header.has(COMMENT))


def _looks_like_means(values: Sample) -> float:
    """Never enough to take it, since nothing but its header says which question it answers."""
    means = [figure(text) for text in values if mostly(figure)([text])]
    return 0.4 if means and 1 <= median(means) <= 10 and any(mean % 1 for mean in means) else 0


def _is_general(said: Sequence[str]) -> bool:
    """A sentence may have one word of its own. In "overall cap", that word is the point."""
    if not _OF_A_COUNT.isdisjoint(said):
        return False
    others = sum(word not in _GENERAL and word.isalpha() for word in said)
    return others <= (1 if len(said) >= _SHORTEST_SENTENCE else 0)


def _asks_hours(said: Sequence[str]) -> bool:
    is_of_work = not {"week", "outside", "spend", "spent", "study", "workload"}.isdisjoint(said)
    is_a_band = sum(map(str.isdecimal, said)) > 1 or not {"plus", "more", "less"}.isdisjoint(said)
    is_of_time = "hours" in said or {"time", "spend", "week"} <= set(said)
    return is_of_time and is_of_work and not is_a_band and _OF_A_COUNT.isdisjoint(said)


def _asks_rating(said: Sequence[str]) -> bool:
    is_of_course = _TEACHING.isdisjoint(said) and "recommend" not in said
    is_whole = not (_COURSE.isdisjoint(said) and "overall" not in said)
    return is_of_course and is_whole and not _AS_A_WHOLE.isdisjoint(said) and _is_general(said)


def _asks_recommend(said: Sequence[str]) -> bool:
    return "recommend" in said and _TEACHING.isdisjoint(said) and _is_general(said)


def _asks_teaching(said: Sequence[str]) -> bool:
    is_whole = not _AS_A_WHOLE.isdisjoint(said) or "recommend" in said
    return is_whole and not _TEACHING.isdisjoint(said) and _is_general(said)


def _score(
    name: str, synonyms: str, asks: Callable[[Sequence[str]], bool], extras: str = ""
) -> Column:
    never = f"{_BESIDE_A_SCORE} {_OTHER_MATTERS}"
    return Column(
        name,
        synonyms,
        figure,
        fits=_score_fit,
        extras=f"{_MEAN} {extras}",
        asks=asks,
        looks=_looks_like_means,
        never=never,
    )


HOURS = Column(
    "hours",
    "hours week, study hours, workload hours, hours spent, workload, time, study time",
    cells.hours,
    fits=lambda values: _score_fit(values) and not levels.worded(values, is_whole_scale=False),
    extras="average course week reported",
    asks=_asks_hours,
    never=f"{_BESIDE_A_SCORE} credit contact office lecture attend attending",
)
RATING = _score(
    "rating",
    "overall course, course rating, overall, overall class, class rating, course quality, "
    "overall quality, overall satisfaction, course score, course average, quality, score, "
    "stars, course",
    _asks_rating,
)
COLUMNS = (
    HOURS,
    RATING,
    _score("recommend", "would recommend, recommend course, recommend class", _asks_recommend),
    _score(
        "instructor_rating",
        "overall instructor, overall teaching, instructor score, instructor quality, "
        "teaching effectiveness, instructor effectiveness, recommend instructor, teaching, "
        "instructor",
        _asks_teaching,
        extras="overall would",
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
    for name in {"hours", *SCORES} & table.cells.keys():
        _put_in_numbers(table, name)
    _check_hours(table)
    fields, scales = {"hours": table.values("hours")}, {}
    for name in filter(table.__contains__, SCORES):
        scale = _scale(table, name, settings)
        fields[name] = table.values(name, parse=partial(_stored, scale=scale))
        table.meanings[name] = "a share from 0 to 1" if scale == SHARE else str(scale)
        if scale != STORED:
            scales[name] = PERCENT if scale == SHARE else scale
    return fields, scales


def _put_in_numbers(table: SourceTable, name: str) -> None:
    """Answers in words, bands, and means that have their count beside them."""
    texts = [text for text in table.distinct(name) if not mostly(cells.number)([text])]
    if name != "hours":  # A score keeps the % or the /10 that shows its scale.
        texts = [text for text in texts if not mostly(figure)([text])]
    if worth := worth_of(texts):
        table.cells[name] = [f"{worth[t]:g}" if t in worth else t for t in table.cells[name]]


def _stored(text: str, scale: Scale) -> float | None:
    value = figure(text)
    if value == 0 < min(scale):  # How many systems write that nobody answered.
        return None
    return cells.score(scale, STORED, "give --scale")(str(value))


def _numbers(table: SourceTable, name: str) -> Counter[float]:
    found: Counter[float] = Counter()
    for text, count in table.distinct(name).items():
        try:
            found[figure(text)] += count
        except ValueError:
            continue
    return found


def _are_credits(table: SourceTable, hours: Counter[float]) -> bool:
    """Small whole numbers, beside scores that are means."""
    whole = sum(n for value, n in hours.items() if value % 1 == 0 and value <= _HIGHEST_BAND)
    means = (value for name in SCORES for value in _numbers(table, name) if value % 0.5)
    return whole > 0.9 * hours.total() and len(list(means)) >= _ENOUGH_TO_JUDGE


def _check_hours(table: SourceTable) -> None:
    values = _numbers(table, "hours")
    if not values or table.statement("hours"):
        return
    title, said = table.titles["hours"], header_words(table.titles["hours"])
    if _are_credits(table, values):
        table.leave_out("hours", f'credits, it seems; if it is work, give --column "{title}=hours"')
    elif title.casefold() == "hours":
        return
    elif "workload" in said and "hours" not in said and max(values) <= _HIGHEST_BAND:
        table.leave_out(
            "hours", f'a score, it seems; if it is hours, give --column "{title}=hours"'
        )
    elif len(values) >= _ENOUGH_TO_JUDGE and min(values) >= 1 and max(values) <= STORED.best:
        doubt = f"“{title}” stays between 1 and 5, so it may be a band (ignore) and not hours"
        table.ask(doubt, "column", f"{title}=hours", f"{title}=ignore")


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
    if len(anchors := {float(n): word for n, word in _ANCHOR.findall(title)}) > 1:
        ends = min(anchors), max(anchors)
        return Scale(*reversed(ends) if levels.is_lowest_best(anchors) else ends)
    if written := _SCALE_IN_HEADER.search(title) or _SCALE_IN_HEADER.search(next(iter(texts))):
        best = float(written[2] or written[3])
        return Scale(float(written[1] or (low >= 1 and best < PERCENT.best)), best)
    if stated:
        doubt = f"“{title}” runs from {low:g} to {high:g}, which is not {stated}"
        guess = _other_scale(values) or "1-5"
        table.ask(doubt, "column", f"{title}={name}:{guess}")
        return parse_scale(guess)
    if guess := _other_scale(values):
        doubt = (
            f"“{title}” runs from {low:g} to {high:g}, and nothing says its worst and best score"
        )
        table.ask(doubt, "scale", guess)
        return parse_scale(guess)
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
    # Means that crowd up to 4 exactly, and never pass it, have met the top of their scale.
    is_at_a_ceiling = high == 4 and min(values) > _JUST_UNDER_FOUR
    if high <= 4 and len(values) >= (_ENOUGH_AT_A_CEILING if is_at_a_ceiling else _ENOUGH_TO_JUDGE):
        return "1-4"
    # Students are kind, so low scores throughout suggest that 1 is the best.
    return "5-1" if len(values) >= _ENOUGH_TO_JUDGE and median(values.elements()) < 2.5 else ""
