"""What is written about courses: which ones are alike, and which ones a word finds.

    alike[i, j]   = cosine of their catalog text + half that of their class comments
                    + bonuses for one department, one level, and a well-attended j
    found[w, j]   = rarity[w] x f / (f + 1.5), where f counts w in j's title, department,
                    description and comments, in falling order of weight

Course codes are taken out of comments first: students name a prerequisite, or a course to avoid,
as readily as a similar one.
"""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from models.recommender.links import alike, link_lists, strongest
from models.recommender.picks import POSTING
from models.recommender.tfidf import counted, rarity, tfidf
from models.recommender.words import pairs, stems

CODE = re.compile(r"\b[A-Za-z]{2,8} ?\d{1,4}[A-Za-z]{0,2}\b")
_COMMENTS_A_COURSE = 100
_POSTINGS = 2_000


class Text(NamedTuple):
    links: list[np.ndarray]
    postings: dict[str, np.ndarray]


def read_text(courses: pd.DataFrame, comments: pd.DataFrame, reviews: pd.DataFrame) -> Text:
    """courses: in catalog order, with `subject` and `responded`. The others: course_id, text."""
    ids, count = courses["course_id"], len(courses)
    titles = courses["title"].where(courses["title"] != "", courses["code"])
    phrases = {pair for title in titles for pair in pairs(stems(title))}

    def terms(field: tuple[str, bool]) -> list[str]:
        text, is_catalog = field
        words = stems(text)
        return words + [pair for pair in pairs(words) if pair in phrases] if is_catalog else words

    said, reviewed = _by_course(comments, ids), _by_course(reviews, ids)
    catalog = [*titles, *courses["subject"], *courses["description"]]
    opinions = [*said["text"], *reviewed["text"]]
    fields = [(text, True) for text in catalog] + [(text, False) for text in opinions]
    counts, vocabulary = counted(fields, terms)
    title, subject, description, comment, review = (
        counts[part * count : (part + 1) * count] for part in range(5)
    )

    length = description.sum(axis=1)
    brevity = 1 / (0.5 + 0.5 * length / max(length.sum() / max(np.count_nonzero(length), 1), 1))
    voices = (said["count"] + reviewed["count"]).to_numpy()
    frequency = sparse.csr_array(
        3 * title
        + subject
        + description * (0.5 * brevity[:, None])
        + (comment + review) * (2 / (voices[:, None] + 8))
    )
    links = _links(courses, 3 * title + subject + description, comment)
    return Text(links, _postings(frequency, vocabulary))


def _by_course(comments: pd.DataFrame, ids: pd.Series) -> pd.DataFrame:
    written = comments[comments["text"] != ""].groupby("course_id").tail(_COMMENTS_A_COURSE)
    without_codes = (
        written["text"].astype(str).str[:2_000].str.replace(CODE.pattern, " ", regex=True)
    )
    texts = without_codes.astype(object).groupby(written["course_id"])
    return pd.DataFrame(
        {
            "text": texts.agg("\n".join).reindex(ids, fill_value=""),
            "count": texts.size().reindex(ids, fill_value=0),
        }
    )


def _links(
    courses: pd.DataFrame, catalog: sparse.csr_array, comments: sparse.csr_array
) -> list[np.ndarray]:
    vectors = sparse.hstack([_telling(catalog, 50), 0.7 * _telling(comments, 200)], format="csr")
    links = alike(vectors, among=courses["running"].to_numpy(bool)).tocoo()
    one, other = links.coords
    department = pd.factorize(courses["department"].replace("", None))[0]
    level = courses["level"].to_numpy(float)
    links.data += (
        0.1 * ((department[one] == department[other]) & (department[one] >= 0))
        + 0.03 * (level[one] == level[other])
        + 0.02 * np.log1p(courses["responded"].to_numpy(float))[other]
    )
    return link_lists({"text": links.tocsr()})


def _telling(counts: sparse.csr_array, most: int) -> sparse.csr_array:
    """Each course's weightiest terms. One that no other course has cannot liken it to any."""
    shared = np.bincount(counts.indices, minlength=counts.shape[1]) > 1
    return strongest(tfidf(counts[:, shared]), most)


def _postings(frequency: sparse.csr_array, vocabulary: np.ndarray) -> dict[str, np.ndarray]:
    frequency.data = frequency.data / (frequency.data + 1.5)
    found = strongest(sparse.csr_array((frequency * rarity(frequency)).T), _POSTINGS)
    postings = np.empty(found.nnz, POSTING)
    postings["course"], postings["weight"] = found.indices, found.data
    spans = zip(vocabulary, pairwise(found.indptr), strict=True)
    return {term: postings[start:end] for term, (start, end) in spans}
