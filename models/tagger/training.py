"""Training the default tagger.

    logits(message) = sum over members of weight * score(features) / temperature(length)

The members are linear (see members.py), so the sum is stored as one table. With few examples, one
more reads what the message means (see nearest_centroid.py). Their weights, the temperatures
and the thresholds all come from posts that were held out. Each tag's posts are held out in unbroken
runs: if the file is in time order, either way round or within each tag, then the tagger is judged
on weeks that it has not seen.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import softmax
from sklearn.base import BaseEstimator

from models.errors import ModelError
from models.tagger import calibration, features, members, nearest_centroid, relevance
from models.tagger.purposes.reading import Reading
from models.tagger.weights import LENGTHS, MAX_TAGS, Weights, meaning
from models.text.encoder import Encoder

FOLDS = 4
# The rarest features are dropped to keep within these, which bound a tagger at about 25 MB.
MAX_FEATURES = 200_000
MAX_WEIGHTS = 12_000_000
# With this many held-out scores the calibration is settled, and further folds only cost time.
ENOUGH_SCORES = 200_000
# A few held-out posts give an erratic blend, so it is averaged with this one, which suits most
# courses. It has a weight for each of the members, and last for the nearest centroid.
USUAL_BLEND = (0.25, 0, 0.7, 1, 10)
# Of a sample of the posts, all but this share must read as requests for help, by this margin.
HELP_SAMPLE, HELP_QUANTILE, HELP_MARGIN = 200, 0.25, 1.0


@dataclass(frozen=True)
class Training:
    """The weights, and the scikit-learn models that they were flattened from."""

    weights: Weights
    members: tuple[BaseEstimator, ...] = ()
    blend: tuple[float, ...] = ()


def train(
    posts: pd.DataFrame,
    keywords: Mapping[str, list[str]] | None = None,
    get_encoder: Callable[[], Encoder | None] = lambda: None,
) -> Training:
    """Learn from `posts`: a row for each `content` and `tag`, in the order of their files.

    `keywords` are only stored beside the weights.
    """
    posts = posts.assign(words=[" ".join(features.words(content)) for content in posts.content])
    # A repeated post could be both trained on and held out, which would inflate the accuracy.
    posts = posts[(posts.words != "") & (posts.tag != "")].drop_duplicates(["tag", "words"])
    if (count := len({*posts.tag, *(keywords or ())})) > MAX_TAGS:
        raise ModelError(f"These posts have {count:,} tags, and the limit is {MAX_TAGS}.")
    examples = {str(tag): int(count) for tag, count in posts.groupby("tag").size().items()}
    untrained = Weights(examples=examples, keywords=dict(keywords or {}))
    if len(examples) < 2:
        return Training(untrained)
    texts, distinct = pd.factorize(posts.words)
    truth = np.zeros((len(distinct), len(examples)), bool)
    truth[texts, pd.Index(list(examples)).get_indexer(pd.Index(posts.tag))] = True
    contents, encoder, centroid_member = list(posts.drop_duplicates("words").content), None, None
    if nearest_centroid.would_help(examples.values()):
        encoder = get_encoder()
        centroid_member = _CentroidMember(encoder, contents, list(examples), truth)
    weights = replace(
        untrained, tags=list(examples), help_allowance=_help_allowance(contents, encoder)
    )
    return _fit(weights, [post.split() for post in distinct], truth, centroid_member)


def feature_matrix(messages: list[list[str]], hashes: np.ndarray) -> sparse.csr_array:
    """A row for each message and a column for each of `hashes`."""
    found, values = zip(*map(features.features, messages), strict=True)
    columns = pd.Index(hashes).get_indexer(np.concatenate(found)).astype(np.int32)
    starts = np.cumsum([0, *map(len, found)], dtype=np.int32)
    known = np.where(columns >= 0, np.concatenate(values), 0)
    matrix = sparse.csr_array((known, columns.clip(0), starts), (len(messages), len(hashes)))
    matrix.eliminate_zeros()
    return matrix


def _fit(
    weights: Weights,
    posts: list[list[str]],
    truth: np.ndarray,
    centroid_member: _CentroidMember | None,
) -> Training:
    # A tag's own name is an example of it. It also keeps every tag in every fold.
    names = [features.words(tag) or ["tag"] for tag in weights.tags]
    chatter = [features.words(line) for line in relevance.chatter()]
    hashes = _vocabulary([*posts, *names, *chatter], len(names))
    whole, named, chat = (feature_matrix(messages, hashes) for messages in (posts, names, chatter))

    def fitted(rows: np.ndarray) -> list[BaseEstimator]:
        post, tag = truth[rows].nonzero()
        examples = sparse.vstack([whole[rows[post]], named], format="csr")
        return [member.fit(examples, [*tag, *range(len(names))]) for member in members.members()]

    # A post's first words say less than a short question does, and a few such cuts would mislead.
    lengths = LENGTHS[-1:] if centroid_member else LENGTHS
    held, scores, post_relevance, chat_relevance = [], [], [], []
    for fold, (kept, out) in enumerate(_folds(truth)):
        cuts = [
            feature_matrix([features.truncate(posts[i], most) for i in out], hashes)
            for most in lengths
        ]
        scores.append([[members.scores(member, cut) for cut in cuts] for member in fitted(kept)])
        if centroid_member:
            scores[-1].append([centroid_member.held_out(kept, out)])
        chat_out = np.arange(len(chatter)) % FOLDS == fold
        gate = relevance.weights(whole[kept], chat[~chat_out])
        post_relevance.append([relevance.scores(cut, gate) for cut in cuts])
        chat_relevance.append(relevance.scores(chat[chat_out], gate))
        held.append(out)

    by_member, held_truth = np.concatenate(scores, axis=2), truth[np.concatenate(held)]
    by_length = np.concatenate(post_relevance, axis=1)
    cutoff = relevance.cutoff(by_length[-1], np.concatenate(chat_relevance))
    blend = calibration.blend(by_member[:, -1], held_truth)
    if centroid_member:
        blend = (blend + USUAL_BLEND) / 2
    blended = np.tensordot(blend.astype(np.float32), by_member, 1)

    final = fitted(np.arange(len(posts)))
    table = np.zeros((len(hashes) + 1, len(names)), np.float32)
    for weight, member in zip(blend, final, strict=False):
        table += float(weight) * members.flattened(member, len(hashes))
    intercepts, table[-1] = table[-1].copy(), 0
    if centroid_member:
        weights = centroid_member.added_to(weights, float(blend[-1]))
    weights = replace(
        _calibrated(weights, blended, held_truth, by_length > cutoff),
        hashes=hashes,
        table=table.astype(np.float16),
        intercepts=intercepts,
        relevance=((relevance.weights(whole, chat) - cutoff) / features.SQUARED_NORM).astype(
            np.float32
        ),
    )
    return Training(weights, tuple(final), tuple(blend))


class _CentroidMember:
    """The nearest-centroid member. It encodes the posts once, for all the folds."""

    def __init__(
        self, encoder: Encoder | None, posts: list[str], names: list[str], truth: np.ndarray
    ) -> None:
        def vector(text: str) -> np.ndarray:
            return meaning(Reading(text, lambda: encoder), encoder is not None)

        self._posts = np.array([vector(post) for post in posts])
        self._names = np.array([vector(name) for name in names])
        self._identity, self._width = (encoder.identity, encoder.width) if encoder else ("", 0)
        self._truth = truth
        self._closeness: list[np.ndarray] = []

    def held_out(self, kept: np.ndarray, out: np.ndarray) -> np.ndarray:
        """The scores of the posts that are `out`."""
        posts = self._posts
        centroids = nearest_centroid.fit(posts[kept], self._truth[kept], self._names, self._width)
        self._closeness.append((posts[out] @ centroids.centres.T).max(axis=1))
        return centroids.scores(posts[out])

    def added_to(self, weights: Weights, share: float) -> Weights:
        centroids = nearest_centroid.fit(self._posts, self._truth, self._names, self._width)
        return replace(
            weights,
            reads_topics=True,
            encoder=self._identity,
            centres=centroids.centres,
            directions=share * centroids.directions,
            least_closeness=nearest_centroid.least_closeness(
                np.concatenate(self._closeness), len(self._names), bool(self._identity)
            ),
        )


def _help_allowance(posts: list[str], encoder: Encoder | None) -> float:
    """Zero for most courses. In one on cooking, or in another language, posts seem chatter."""
    sample = posts[:: 1 + len(posts) // HELP_SAMPLE]
    log_odds = [Reading(post, lambda: encoder).help_log_odds for post in sample]
    return max(0, HELP_MARGIN - float(np.quantile(log_odds, HELP_QUANTILE)))


def _vocabulary(messages: list[list[str]], tags: int) -> np.ndarray:
    seen = np.concatenate([features.features(words)[0] for words in messages])
    hashes, counts = np.unique(seen, return_counts=True)
    commonest = np.argsort(-counts, kind="stable")[: min(MAX_FEATURES, MAX_WEIGHTS // tags)]
    return hashes[np.sort(commonest)]


def _folds(truth: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The posts to keep and to hold out, in turn."""
    by_tag = pd.Series(truth.argmax(axis=1)).groupby(truth.argmax(axis=1))
    run = (by_tag.cumcount() * FOLDS // by_tag.transform("size")).to_numpy()
    # Stagger the tags. Otherwise a fold would hold the same weeks of every tag, and the last fold
    # would get no posts of the rare ones.
    fold_of = (run + truth.argmax(axis=1)) % FOLDS
    scored = 0
    for fold in np.unique(fold_of):
        out = fold_of == fold
        if scored < ENOUGH_SCORES:
            yield np.flatnonzero(~out), np.flatnonzero(out)
        scored += truth[out].size


def _calibrated(
    weights: Weights, scores: np.ndarray, truth: np.ndarray, relevant: np.ndarray
) -> Weights:
    """`scores` and `relevant` are by length and held-out post."""
    right = truth[np.arange(len(truth)), scores.argmax(axis=2)]
    if weights.reads_topics:
        inverse_temperature = np.ones(len(LENGTHS), np.float32)
        thresholds = [
            calibration.few_shot_threshold(right[-1], truth.shape[1], bool(weights.encoder), most)
            for most in LENGTHS
        ]
    else:
        inverse_temperature = np.array(
            [calibration.blend(cut[None], truth)[0] for cut in scores], np.float32
        )
        confidence = softmax(scores * inverse_temperature[:, None, None], axis=2).max(axis=2)
        thresholds = [
            calibration.threshold(sure[passed], hit[passed])
            for sure, hit, passed in zip(confidence, right, relevant, strict=True)
        ]
    return replace(
        weights,
        accuracy=float(right[-1].mean()),
        inverse_temperature=inverse_temperature,
        thresholds=np.array(thresholds),
    )
