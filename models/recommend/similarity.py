"""Which courses are alike in what is written about them, and the sparse algebra that finds out.

    link[i, j] = cosine of their catalog text + half that of their class comments
                 + bonuses for one department, one level, and a well-attended j

Only each course's nearest neighbours are kept, so time and memory grow in step with the catalog.
Course codes are taken out of comments first: students name a prerequisite, or a course to avoid,
as readily as a similar one.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

from models.recommend.ranker import LINK, SIGNALS
from models.text.terms import bigrams, idf, search_terms, stems

CODE = re.compile(r"\b[A-Za-z]{2,8} ?\d{1,4}[A-Za-z]{0,2}\b")
_COMMENTS_A_COURSE = 100
_COMMENT_CHARACTERS = 2_000
_TITLE_WEIGHT = 3  # Against 1 for the department and the description.
_CATALOG_TERMS, _COMMENT_TERMS = 50, 200  # The most that are kept for each course.
_COMMENT_SCALE = 0.7  # Squared in a dot product, which gives the comments half weight.
_SAME_DEPARTMENT, _SAME_LEVEL, _PER_LOG_RESPONSE = 0.1, 0.03, 0.02

_NEIGHBOURS = 100
_ROWS_A_COLUMN = 300
_BLOCK_ROWS = 500


def course_documents(
    courses: pd.DataFrame, comments: pd.DataFrame, reviews: pd.DataFrame
) -> pd.DataFrame:
    """The text that a search finds each course by, as terms. A row for each `position`.

    courses: in catalog order, with `subject`. The others: course_id, text.
    """
    opinions = [_by_course(rows, courses["course_id"]) for rows in (comments, reviews)]
    fields = {
        "title": _titles(courses),
        "subject": courses["subject"],
        "description": courses["description"],
        "comments": map("\n".join, zip(*opinions, strict=True)),
    }
    terms = {name: [" ".join(search_terms(text)) for text in own] for name, own in fields.items()}
    return pd.DataFrame(terms, dtype=str).reset_index(names="position")


def text_links(courses: pd.DataFrame, comments: pd.DataFrame) -> list[np.ndarray]:
    """courses: in catalog order, with `subject` and `responded`. comments: course_id, text."""
    titles, count = _titles(courses), len(courses)
    phrases = {pair for title in titles for pair in bigrams(stems(title))}

    def with_phrases(text: str) -> list[str]:
        """A title's bigrams count too: "machine learning" is more than its words."""
        words = stems(text)
        return words + [pair for pair in bigrams(words) if pair in phrases]

    fields, _ = count_terms([*titles, *courses["subject"], *courses["description"]], with_phrases)
    title, subject, description = (fields[n * count : (n + 1) * count] for n in range(3))
    said, _ = count_terms(_by_course(comments, courses["course_id"]), stems)
    vectors = sparse.hstack(
        [
            _top_terms(_TITLE_WEIGHT * title + subject + description, _CATALOG_TERMS),
            _COMMENT_SCALE * _top_terms(said, _COMMENT_TERMS),
        ],
        format="csr",
    )
    links = nearest_neighbours(vectors, among=courses["running"].to_numpy(bool)).tocoo()
    links.data += _bonuses(courses, *links.coords)
    return link_lists({"text": links.tocsr()})


def _titles(courses: pd.DataFrame) -> pd.Series:
    return courses["title"].where(courses["title"] != "", courses["code"])


def _by_course(comments: pd.DataFrame, ids: pd.Series) -> pd.Series:
    """Each course's last comments as one text, without course codes."""
    written = comments[comments["text"] != ""].groupby("course_id").tail(_COMMENTS_A_COURSE)
    texts = written["text"].astype(str).str[:_COMMENT_CHARACTERS]
    without_codes = texts.str.replace(CODE.pattern, " ", regex=True).astype(object)
    return without_codes.groupby(written["course_id"]).agg("\n".join).reindex(ids, fill_value="")


def _top_terms(counts: sparse.csr_array, most: int) -> sparse.csr_array:
    """Each course's highest tf-idf weights, among the terms that another course has too."""
    return top_k(tfidf(counts[:, _document_frequency(counts) > 1]), most)


def _bonuses(courses: pd.DataFrame, source: np.ndarray, target: np.ndarray) -> np.ndarray:
    department = pd.factorize(courses["department"].replace("", None))[0]
    level = courses["level"].to_numpy(float)
    same_department = (department[source] == department[target]) & (department[source] >= 0)
    return (
        np.where(same_department, _SAME_DEPARTMENT, 0)
        + np.where(level[source] == level[target], _SAME_LEVEL, 0)
        + _PER_LOG_RESPONSE * np.log1p(courses["responded"].to_numpy(float))[target]
    )


def link_lists(signals: Mapping[str, sparse.csr_array]) -> list[np.ndarray]:
    """Each course's LINK array. In every signal, a typical best link has strength 1."""
    width = next(iter(signals.values())).shape[1]
    if not width:
        return []
    typical = [matrix.max(axis=1).data.mean() if matrix.nnz else 1 for matrix in signals.values()]
    joined = sparse.hstack(list(signals.values()), format="csr")
    which = joined.indices // width
    links = np.empty(joined.nnz, LINK)
    links["course"] = joined.indices % width
    links["signal"] = np.array([SIGNALS.index(name) for name in signals])[which]
    links["strength"] = joined.data / np.array(typical)[which]
    return [links[start:end] for start, end in pairwise(joined.indptr)]


def count_terms(
    texts: Iterable[str], analyzer: Callable[[str], Iterable[str]], min_df: int = 1
) -> tuple[sparse.csr_array, np.ndarray]:
    """Texts x terms, and the terms: those in `min_df` texts or more. There may be none."""
    texts = list(texts)
    vectorizer = CountVectorizer(analyzer=analyzer, min_df=min_df, dtype=np.float32)
    try:
        return sparse.csr_array(vectorizer.fit_transform(texts)), vectorizer.get_feature_names_out()
    except ValueError:  # No term is in enough texts.
        return sparse.csr_array((len(texts), 0), dtype=np.float32), np.array([], object)


def tfidf(counts: sparse.csr_array) -> sparse.csr_array:
    weights = idf(_document_frequency(counts), counts.shape[0]).astype(np.float32)
    return normalized(sparse.csr_array(counts.log1p() * weights))


def _document_frequency(counts: sparse.csr_array) -> np.ndarray:
    return np.bincount(counts.indices, minlength=counts.shape[1])


def sum_by_group(rows: sparse.csr_array, groups: np.ndarray, count: int) -> sparse.csr_array:
    """Add up the rows of each of `count` groups."""
    ones = np.ones(len(groups), np.float32)
    members = sparse.csr_array((ones, (groups, np.arange(len(groups)))), (count, len(groups)))
    return members @ rows


def normalized(matrix: sparse.csr_array, order: int = 2) -> sparse.csr_array:
    """Each row divided by its norm."""
    norms = np.asarray(matrix.power(order).sum(axis=1)).ravel() ** (1 / order)
    return sparse.csr_array(sparse.diags_array(1 / np.where(norms > 0, norms, 1)) @ matrix)


def top_k(matrix: sparse.csr_array, count: int = _NEIGHBOURS) -> sparse.csr_array:
    """Keep the largest `count` entries of each row."""
    kept = sparse.csr_array(matrix, dtype=np.float32, copy=True)
    for row in np.flatnonzero(np.diff(kept.indptr) > count):
        entries = kept.data[kept.indptr[row] : kept.indptr[row + 1]]
        entries[np.argpartition(entries, -count)[:-count]] = 0
    kept.eliminate_zeros()
    return kept


def top_k_product(left: sparse.csr_array, right: sparse.csr_array) -> sparse.csr_array:
    """The largest entries of left @ right, off the diagonal, a block of rows at a time."""
    blocks = []
    for start in range(0, max(left.shape[0], 1), _BLOCK_ROWS):
        block = sparse.csr_array(left[start : start + _BLOCK_ROWS] @ right)
        rows = np.repeat(np.arange(block.shape[0]) + start, np.diff(block.indptr))
        block.data[block.indices == rows] = 0
        blocks.append(top_k(block))
    return sparse.vstack(blocks, format="csr")


def nearest_neighbours(
    vectors: sparse.csr_array, among: np.ndarray | None = None
) -> sparse.csr_array:
    """By dot product, roughly: a common column counts only for the rows where it is largest."""
    targets = vectors if among is None else vectors * among[:, None]
    return top_k_product(vectors, top_k(targets.T.tocsr(), _ROWS_A_COLUMN))
