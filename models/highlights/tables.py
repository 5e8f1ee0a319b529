"""From a campus's comments to its points, their quotes and its word clouds."""

import json
import re
from collections import Counter, defaultdict
from itertools import chain
from typing import NamedTuple

import pandas as pd

from db.schema.text import words
from models.highlights.absences import Said, absences
from models.highlights.evidence import parse_comments
from models.highlights.names import names_on_campus, words_on_campus
from models.highlights.points import KINDS, choose_points, prior_knowledge
from models.highlights.screen import Screen, is_prompt_injection
from models.highlights.text import sentences as split_sentences
from models.text.idf import idf

MIN_COMMENTS = 5
CLOUD_WORDS = 60
COMMON_SHARE = 0.025  # A word that more of the courses use says little about any one.
_MAY_DENY = r"(?i)\b(?:no|not|without|instead|lieu|optional)\b|n['’]t"  # A quick first test.

_POINT_COLUMNS = [
    "course_id",
    "kind",
    "position",
    "theme",
    "text",
    "quote",
    "support",
    "term",
    "gist",
    "rank",
]
_QUOTE_COLUMNS = ["course_id", "kind", "position", "quote", "term"]


class Highlights(NamedTuple):
    highlights: pd.DataFrame
    highlight_quotes: pd.DataFrame  # Further quotes, under their point's kind and position.
    cloud_words: pd.DataFrame
    sentences: pd.DataFrame
    comment_words: pd.DataFrame


def find_highlights(
    comments: pd.DataFrame, rosters: dict[str, list[str]], titles: dict[str, str]
) -> Highlights:
    """Takes comments as course_id, term and text, and each course's instructors and title."""
    comments = comments[comments["text"].fillna("").astype(str).str.strip() != ""]
    campus_names = names_on_campus(chain(*rosters.values()), comments["text"])
    shares = words_on_campus(zip(comments["course_id"], comments["text"], strict=True))
    campus_words = frozenset(shares)
    common_words = frozenset(word for word, share in shares.items() if share > COMMON_SHARE)
    point_rows, quote_rows, sentence_rows, word_counts = [], [], [], {}
    for course_id, group in comments.groupby("course_id"):
        course = str(course_id)
        dated = zip(group["term"].tolist(), group["text"].tolist(), strict=True)
        usable = [(term, text) for term, text in dated if not is_prompt_injection(text)]
        if len(usable) < MIN_COMMENTS:
            continue
        texts = (text for _, text in usable)
        screen = Screen(
            rosters.get(course, []), texts, titles.get(course, ""), campus_names, campus_words
        )
        parsed = parse_comments(usable, screen, common_words)
        word_counts[course] = parsed.word_counts
        sentence_rows += [(course, *row) for row in parsed.quotable]
        points = choose_points(parsed.mentions, screen, len(usable))
        for kind in KINDS:
            for position, point in enumerate((p for p in points if p.kind == kind), start=1):
                best, *more = point.quotes
                place = (course, kind, position)
                said = (point.theme, point.text, best.text, point.support, best.term, point.gist)
                point_rows.append((*place, *said, points.index(point) + 1))
                quote_rows += [(*place, quote.text, quote.term) for quote in more]
        for position, quote in enumerate(prior_knowledge(parsed.mentions, screen), start=1):
            quote_rows.append((course, "prior", position, quote.text, quote.term))
    sentences = pd.DataFrame(sentence_rows, columns=["course_id", "comment", "term", "text"])
    return Highlights(
        pd.DataFrame(point_rows, columns=_POINT_COLUMNS),
        pd.DataFrame(quote_rows, columns=_QUOTE_COLUMNS),
        _clouds(word_counts),
        sentences,
        _rarities(sentences),
    )


def find_absences(sentences: pd.DataFrame, courses: pd.DataFrame) -> pd.DataFrame:
    """By a course's comments, or by its description."""
    said: dict[str, list[Said]] = defaultdict(list)
    for course, term, text in sentences[["course_id", "term", "text"]].itertuples(index=False):
        said[course].append(Said(term, text))
    described = courses[courses["description"].str.contains(_MAY_DENY)]
    for course, term, text in described[["course_id", "last_term", "description"]].itertuples(
        index=False
    ):
        said[course] += [Said(term, sentence, True) for sentence in split_sentences(text)]
    rows = [
        (course, chore, best.text, best.term, best.in_catalog)
        for course, own in said.items()
        if any(re.search(_MAY_DENY, each.text) for each in own)
        for chore, best in absences(own)
    ]
    return pd.DataFrame(rows, columns=["course_id", "chore", "quote", "term", "in_catalog"])


def _rarities(sentences: pd.DataFrame) -> pd.DataFrame:
    comments = sentences.groupby(["course_id", "comment"])["text"].agg(" ".join)
    counts = Counter(word for text in comments for word in dict.fromkeys(words(text)))
    rows = [(word, float(idf(count, len(comments)))) for word, count in counts.items()]
    return pd.DataFrame(rows, columns=["word", "idf"])


def _clouds(word_counts: dict[str, Counter[str]]) -> pd.DataFrame:
    """Weighs each word that two comments use by tf-idf over courses, the heaviest as 1."""
    courses_using = Counter(word for counts in word_counts.values() for word in counts)
    rows = []
    for course, counts in word_counts.items():
        weights = Counter(
            {
                word: count * float(idf(courses_using[word], len(word_counts)))
                for word, count in sorted(counts.items())
                if count > 1
            }
        ).most_common(CLOUD_WORDS)
        if weights:
            scaled = {word: round(weight / weights[0][1], 3) for word, weight in weights}
            rows.append((course, json.dumps(scaled)))
    return pd.DataFrame(rows, columns=["course_id", "words"])
