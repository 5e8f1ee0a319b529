"""From a campus's comments to its points, their quotes and its word clouds."""

import json
from collections import Counter
from itertools import chain
from typing import NamedTuple

import pandas as pd

from models.highlights.evidence import parse_comments
from models.highlights.names import names_on_campus
from models.highlights.points import KINDS, choose_points, prior_knowledge
from models.highlights.screen import Screen, is_prompt_injection
from models.text.idf import idf

MIN_COMMENTS = 5
CLOUD_WORDS = 60

_POINT_COLUMNS = [
    "course_id",
    "kind",
    "position",
    "theme",
    "text",
    "quote",
    "support",
    "term",
    "by_model",
]
_QUOTE_COLUMNS = ["course_id", "kind", "position", "quote", "term"]


class Highlights(NamedTuple):
    highlights: pd.DataFrame
    highlight_quotes: pd.DataFrame  # Further quotes, under their point's kind and position.
    cloud_words: pd.DataFrame


def find_highlights(
    comments: pd.DataFrame, rosters: dict[str, list[str]], titles: dict[str, str]
) -> Highlights:
    """Takes comments as course_id, term and text, and each course's instructors and title."""
    comments = comments[comments["text"].fillna("").astype(str).str.strip() != ""]
    campus_names = names_on_campus(chain(*rosters.values()), comments["text"])
    point_rows, quote_rows, word_counts = [], [], {}
    for course_id, group in comments.groupby("course_id"):
        course = str(course_id)
        dated = zip(group["term"].tolist(), group["text"].tolist(), strict=True)
        usable = [(term, text) for term, text in dated if not is_prompt_injection(text)]
        if len(usable) < MIN_COMMENTS:
            continue
        texts = (text for _, text in usable)
        screen = Screen(rosters.get(course, []), texts, titles.get(course, ""), campus_names)
        parsed = parse_comments(usable, screen)
        word_counts[course] = parsed.word_counts
        points = choose_points(parsed.mentions, screen)
        for kind in KINDS:
            for position, point in enumerate((p for p in points if p.kind == kind), start=1):
                best, *more = point.quotes
                place = (course, kind, position)
                point_rows.append(
                    (*place, point.theme, point.text, best.text, point.support, best.term, 0)
                )
                quote_rows += [(*place, quote.text, quote.term) for quote in more]
        for position, quote in enumerate(prior_knowledge(parsed.mentions, screen), start=1):
            quote_rows.append((course, "prior", position, quote.text, quote.term))
    return Highlights(
        pd.DataFrame(point_rows, columns=_POINT_COLUMNS),
        pd.DataFrame(quote_rows, columns=_QUOTE_COLUMNS),
        _clouds(word_counts),
    )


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
