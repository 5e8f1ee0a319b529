"""What is written about courses: which ones are alike, and which ones a word finds.

    alike[i, j]   = cosine of their catalog text + half that of their class comments
                    + bonuses for one department, one level, and a well-attended j
    found[w, j]   = idf[w] x f / (f + k1), as in BM25F, where f counts w in j's title, department,
                    description and comments, in falling order of weight

Course codes are taken out of comments first: students name a prerequisite, or a course to avoid,
as readily as a similar one.
"""

import re
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from models.recommend.links import alike, link_lists, scaled, strongest
from models.recommend.picks import POSTING
from models.text.terms import bigrams, idf, stems


def count_terms[Text](
    texts: Iterable[Text], analyzer: Callable[[Text], Iterable[str]], min_df: int = 1
) -> tuple[sparse.csr_array, np.ndarray]:
    """Texts x terms, and the terms: those in `min_df` texts or more. There may be none."""
    texts = list(texts)
    nothing = sparse.csr_array((len(texts), 0), dtype=np.float32), np.array([], object)
    if not any(texts):
        return nothing
    from sklearn.feature_extraction.text import CountVectorizer

    vectorizer = CountVectorizer(analyzer=analyzer, min_df=min_df, dtype=np.float32)
    try:
        return sparse.csr_array(vectorizer.fit_transform(texts)), vectorizer.get_feature_names_out()
    except ValueError:  # No term is in enough texts.
        return nothing


def document_frequency(counts: sparse.csr_array) -> np.ndarray:
    return np.bincount(counts.indices, minlength=counts.shape[1])


def idf_weighted(counts: sparse.csr_array) -> sparse.csr_array:
    weights = idf(document_frequency(counts), counts.shape[0])
    return sparse.csr_array(counts * weights.astype(np.float32))


def tfidf(counts: sparse.csr_array) -> sparse.csr_array:
    return scaled(idf_weighted(counts.log1p()))


def sum_by_group(rows: sparse.csr_array, groups: np.ndarray, count: int) -> sparse.csr_array:
    """Add up the rows of each of `count` groups."""
    ones = np.ones(len(groups), np.float32)
    members = sparse.csr_array((ones, (groups, np.arange(len(groups)))), (count, len(groups)))
    return members @ rows


CODE = re.compile(r"\b[A-Za-z]{2,8} ?\d{1,4}[A-Za-z]{0,2}\b")
_COMMENTS_A_COURSE = 100
_COMMENT_CHARACTERS = 2_000
_TITLE_WEIGHT = 3  # Against 1 for the department.

# Search.
_POSTINGS = 2_000  # The most courses that one term finds.
_K1, _B = 1.5, 0.5  # BM25's saturation and length normalisation.
_DESCRIPTION_WEIGHT = 0.5
_COMMENT_WEIGHT = 2  # For a term that is in every comment.
_PRIOR_COMMENTS = 8  # Shrinks the weight of a course that has few comments.

# Similarity.
_CATALOG_TERMS, _COMMENT_TERMS = 50, 200  # The most that are kept for each course.
_COMMENT_SCALE = 0.7  # Squared in a dot product, which gives the comments half weight.
_SAME_DEPARTMENT, _SAME_LEVEL, _PER_LOG_RESPONSE = 0.1, 0.03, 0.02


class TextIndex(NamedTuple):
    links: list[np.ndarray]
    postings: dict[str, np.ndarray]


def read_text(courses: pd.DataFrame, comments: pd.DataFrame, reviews: pd.DataFrame) -> TextIndex:
    """courses: in catalog order, with `subject` and `responded`. The others: course_id, text."""
    ids, count = courses["course_id"], len(courses)
    titles = courses["title"].where(courses["title"] != "", courses["code"])
    phrases = {pair for title in titles for pair in bigrams(stems(title))}

    def terms(field: tuple[str, bool]) -> list[str]:
        text, is_catalog = field
        words = stems(text)
        if is_catalog:  # A title's bigrams count too: "machine learning" is more than its words.
            words += [pair for pair in bigrams(words) if pair in phrases]
        return words

    said, reviewed = _by_course(comments, ids), _by_course(reviews, ids)
    catalog = [*titles, *courses["subject"], *courses["description"]]
    opinions = [*said["text"], *reviewed["text"]]
    fields = [(text, True) for text in catalog] + [(text, False) for text in opinions]
    counts, vocabulary = count_terms(fields, terms)
    title, subject, description, comment, review = (
        counts[part * count : (part + 1) * count] for part in range(5)
    )

    length = description.sum(axis=1)
    mean_length = max(length.sum() / max(np.count_nonzero(length), 1), 1)
    description_weight = _DESCRIPTION_WEIGHT / (1 - _B + _B * length / mean_length)
    comment_count = (said["count"] + reviewed["count"]).to_numpy()
    comment_weight = _COMMENT_WEIGHT / (comment_count + _PRIOR_COMMENTS)
    heading = _TITLE_WEIGHT * title + subject
    frequency = sparse.csr_array(
        heading
        + description * description_weight[:, None]
        + (comment + review) * comment_weight[:, None]
    )
    links = _links(courses, heading + description, comment)
    return TextIndex(links, _postings(frequency, vocabulary))


def _by_course(comments: pd.DataFrame, ids: pd.Series) -> pd.DataFrame:
    written = comments[comments["text"] != ""].groupby("course_id").tail(_COMMENTS_A_COURSE)
    without_codes = (
        written["text"]
        .astype(str)
        .str[:_COMMENT_CHARACTERS]
        .str.replace(CODE.pattern, " ", regex=True)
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
    vectors = sparse.hstack(
        [
            _top_terms(catalog, _CATALOG_TERMS),
            _COMMENT_SCALE * _top_terms(comments, _COMMENT_TERMS),
        ],
        format="csr",
    )
    links = alike(vectors, among=courses["running"].to_numpy(bool)).tocoo()
    one, other = links.coords
    department = pd.factorize(courses["department"].replace("", None))[0]
    level = courses["level"].to_numpy(float)
    same_department = (department[one] == department[other]) & (department[one] >= 0)
    links.data += (
        np.where(same_department, _SAME_DEPARTMENT, 0)
        + np.where(level[one] == level[other], _SAME_LEVEL, 0)
        + _PER_LOG_RESPONSE * np.log1p(courses["responded"].to_numpy(float))[other]
    )
    return link_lists({"text": links.tocsr()})


def _top_terms(counts: sparse.csr_array, most: int) -> sparse.csr_array:
    """Each course's highest tf-idf weights, among the terms that another course has too."""
    shared = document_frequency(counts) > 1
    return strongest(tfidf(counts[:, shared]), most)


def _postings(frequency: sparse.csr_array, vocabulary: np.ndarray) -> dict[str, np.ndarray]:
    frequency.data = frequency.data / (frequency.data + _K1)
    found = strongest(sparse.csr_array(idf_weighted(frequency).T), _POSTINGS)
    postings = np.empty(found.nnz, POSTING)
    postings["course"], postings["weight"] = found.indices, found.data
    spans = zip(vocabulary, pairwise(found.indptr), strict=True)
    return {term: postings[start:end] for term, (start, end) in spans}
