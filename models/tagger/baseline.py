"""The strongest simple baseline that we found: scikit-learn's tf-idf and a linear SVM.

Words, bigrams and character n-grams did better in cross-validation on the training posts than
words alone, and the SVM better than complement naive Bayes.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import Pipeline, make_pipeline, make_union
from sklearn.svm import LinearSVC

from models.errors import ModelError


def pipeline() -> Pipeline:
    features = make_union(
        TfidfVectorizer(ngram_range=(1, 2), token_pattern=r"\w+", sublinear_tf=True),
        TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), sublinear_tf=True),
    )
    return make_pipeline(features, LinearSVC(random_state=0))


def classify(posts: pd.DataFrame, texts: Sequence[str]) -> pd.DataFrame:
    """Learn from `posts` (tag, content) and give each text its `tag`, and its margin as `score`."""
    if posts.tag.nunique() < 2 or not posts.content.str.contains(r"\w").any():
        raise ModelError("The baseline needs posts with words in them, under two or more tags.")
    model = pipeline().fit(posts.content, posts.tag)
    margins = model.decision_function(texts)
    if margins.ndim == 1:  # With two tags there is only the second one's.
        margins = np.column_stack([-margins, margins])
    return pd.DataFrame(
        {"tag": model.classes_[margins.argmax(axis=1)], "score": margins.max(axis=1)}
    )
