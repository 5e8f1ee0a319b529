"""From a campus's comments to its points, their quotes and its word clouds.

Points are found by rules, since encoding every sentence would make a build several times as long.
So a complaint in unusual words is missed, and the counts of comments are lower bounds.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

import pandas as pd

from db.schema.keys import words
from models.comments.absences import DatedSentence, absences
from models.comments.clauses import sentences as split_sentences
from models.comments.evidence import gather_evidence
from models.comments.names import names_on_campus, words_on_campus
from models.comments.parsing import ParsedComment, parse_comment
from models.comments.points import KINDS, choose_points, prior_knowledge
from models.comments.screen import Screen, is_prompt_injection
from models.text.english import NEGATION
from models.text.terms import idf

MIN_COMMENTS = 5
CLOUD_WORDS = 60
COMMON_SHARE = 0.025  # A word that more of the courses use says little about any one.
_MAY_DENY = rf"(?i)\b(?:{NEGATION}|without|instead|lieu|optional)\b"  # A quick first test.

_POINT_COLUMNS = ["kind", "position", "theme", "text", "quote", "support", "term", "gist", "rank"]
_QUOTE_COLUMNS = ["kind", "position", "quote", "term"]


class Highlights(NamedTuple):
    highlights: pd.DataFrame
    highlight_quotes: pd.DataFrame  # Further quotes, under their point's kind and position.
    cloud_words: pd.DataFrame
    sentences: pd.DataFrame
    comment_words: pd.DataFrame


class _CourseRows(NamedTuple):
    """One course's rows, without its id."""

    points: list[tuple]
    quotes: list[tuple]
    sentences: list[tuple]
    word_counts: dict[str, int]


def find_highlights(
    comments: pd.DataFrame,
    rosters: dict[str, list[str]],
    titles: dict[str, str],
    parse: Callable[[str], ParsedComment] = parse_comment,
) -> Highlights:
    """Takes comments as course_id, term and text, and each course's instructors and title."""
    comments = comments[comments["text"].fillna("").astype(str).str.strip() != ""]
    campus_names = names_on_campus(chain(*rosters.values()), comments["text"])
    shares = words_on_campus(zip(comments["course_id"], comments["text"], strict=True))
    campus_words = frozenset(shares)
    common_words = frozenset(word for word, share in shares.items() if share > COMMON_SHARE)
    by_course: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for course, term, text in comments[["course_id", "term", "text"]].itertuples(index=False):
        by_course[course].append((term, text))

    rows_by_course = {}
    for course, dated in sorted(by_course.items()):
        usable = [(term, text) for term, text in dated if not is_prompt_injection(text)]
        if len(usable) >= MIN_COMMENTS:
            roster, texts = rosters.get(course, []), (text for _, text in usable)
            parsed = [(term, parse(text)) for term, text in usable]
            fair = (text for _, comment in parsed for text in comment.fair)
            screen = Screen(roster, texts, titles.get(course, ""), campus_names, campus_words, fair)
            rows_by_course[course] = _read_course(parsed, screen, common_words)

    def table(part: Callable[[_CourseRows], list[tuple]], columns: list[str]) -> pd.DataFrame:
        joined = [(course, *row) for course, rows in rows_by_course.items() for row in part(rows)]
        return pd.DataFrame(joined, columns=["course_id", *columns])

    sentences = table(lambda rows: rows.sentences, ["comment", "term", "text"])
    return Highlights(
        table(lambda rows: rows.points, _POINT_COLUMNS),
        table(lambda rows: rows.quotes, _QUOTE_COLUMNS),
        _clouds({course: rows.word_counts for course, rows in rows_by_course.items()}),
        sentences,
        _word_idfs(sentences),
    )


def _read_course(
    comments: list[tuple[int, ParsedComment]], screen: Screen, common_words: frozenset[str]
) -> _CourseRows:
    found = gather_evidence(comments, screen, common_words)
    rows = _CourseRows([], [], found.quotable, dict(sorted(found.word_counts.items())))
    points = choose_points(found.mentions, screen)
    for kind in KINDS:
        for position, point in enumerate((p for p in points if p.kind == kind), start=1):
            best, *more = point.quotes
            said = (point.theme, point.text, best.text, point.support, best.term, point.gist)
            rows.points.append((kind, position, *said, points.index(point) + 1))
            rows.quotes.extend((kind, position, quote.text, quote.term) for quote in more)
    for position, quote in enumerate(prior_knowledge(found.mentions, screen), start=1):
        rows.quotes.append(("prior", position, quote.text, quote.term))
    return rows


def find_absences(sentences: pd.DataFrame, courses: pd.DataFrame) -> pd.DataFrame:
    """The chores that each course is without, according to its comments or its description."""
    said: dict[str, list[DatedSentence]] = defaultdict(list)
    for course, term, text in sentences[["course_id", "term", "text"]].itertuples(index=False):
        said[course].append(DatedSentence(term, text))
    described = courses[courses["description"].str.contains(_MAY_DENY)]
    for course, term, text in described[["course_id", "last_term", "description"]].itertuples(
        index=False
    ):
        said[course] += [DatedSentence(term, sentence, True) for sentence in split_sentences(text)]
    rows = [
        (course, chore, best.text, best.term, best.in_catalog)
        for course, own in said.items()
        if any(re.search(_MAY_DENY, each.text) for each in own)
        for chore, best in absences(own)
    ]
    return pd.DataFrame(rows, columns=["course_id", "chore", "quote", "term", "in_catalog"])


def _word_idfs(sentences: pd.DataFrame) -> pd.DataFrame:
    comments = sentences.groupby(["course_id", "comment"])["text"].agg(" ".join)
    counts = Counter(word for text in comments for word in dict.fromkeys(words(text)))
    rows = [(word, float(idf(count, len(comments)))) for word, count in counts.items()]
    return pd.DataFrame(rows, columns=["word", "idf"])


def _clouds(word_counts: dict[str, dict[str, int]]) -> pd.DataFrame:
    """Weighs each word that two comments use by tf-idf over courses, the heaviest as 1."""
    courses_using = Counter(word for counts in word_counts.values() for word in counts)
    idfs = {word: float(idf(count, len(word_counts))) for word, count in courses_using.items()}
    rows = []
    for course, counts in word_counts.items():
        weights = Counter(
            {word: count * idfs[word] for word, count in counts.items() if count > 1}
        ).most_common(CLOUD_WORDS)
        if weights:
            scaled = {word: round(weight / weights[0][1], 3) for word, weight in weights}
            rows.append((course, json.dumps(scaled)))
    return pd.DataFrame(rows, columns=["course_id", "words"])
