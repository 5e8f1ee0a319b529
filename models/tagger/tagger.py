"""The default tagger's predictions, which need only numpy.

    P(tag | text)          = softmax(trained logits + a bonus for each keyword present)
    P(tag | text, channel) ~ P(tag | text) * (how much the conversation favours it) ^ trust

The text alone decides whether a message is about the course at all. The conversation helps only
to choose among the tags, or small talk would take the tag of whatever came before it. Where the
trained model would keep silent, keywords decide alone.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from models.errors import ModelError
from models.tagger import features
from models.tagger.conversation import Conversation, normalised
from models.tagger.keywords import Keywords
from models.tagger.purposes.reading import Reading
from models.tagger.weights import Weights
from models.text.encoder import Encoder

MIN_WORDS = 2
MIN_EXAMPLES = 5
KEYWORD_ODDS = 5  # For a tag with one keyword present, against all others.
MAX_KEYWORDS_COUNTED = 4
HELP_PER_KEYWORD = 1  # Each after the first adds this to the log odds of asking for help.
KEYWORD_CONFIDENCE = 0.8  # Enough for a tag whose keyword is present.
UNTRAINED_ODDS = 0.01  # For a tag with no examples and no keyword present, beside trained tags.
GUESS_CONFIDENCE = 0.5  # The most that is reported when the text gives nothing to go on.
MAX_DECIDING = 5  # Words that are named as the reason for a tag.
DECIDING_SHARE = 1 / 3  # Of the strongest word's effect, for another word to be named with it.
# To be tagged with the conversation's help, a message needs at least these from its text alone.
MIN_PROBABILITY_ALONE = 0.1
MIN_RELEVANCE_ALONE = 0.25
# With fewer examples the tagger's own guesses say less about the conversation.
TRUSTED_EXAMPLES = 600
# Short questions share their small words with chatter, and chatter names course things, so the
# course's own gate is moved by this much for each unit of the log odds of asking for help.
RELEVANCE_PER_HELP = 0.15
SURELY_RELEVANT = 0.8  # Beyond this it is not worth the time to ask.
LEAST_HELP = 0.3  # With few examples. Remarks on coursework often fall just above zero.
PLAINLY_HELP = 1  # Only the log odds beyond these let through what that gate would stop.
# A message may be further from its tag's examples the more it exceeds these log odds, of asking for
# help and of having that tag. Under them it must be nearer.
CLOSENESS_PER_HELP, USUAL_HELP, MOST_HELP = 0.08, 0.9, 2
CLOSENESS_PER_CONFIDENCE, MOST_CONFIDENCE = 0.04, 0.99
CLOSENESS_PER_RELEVANCE = 0.15  # With no encoder, the words that it shares with them count too.


class Silence(Enum):
    """Why a tag is not applied."""

    SHORT = "it is too short"
    OFF_TOPIC = "it does not read like a question about the course"
    NO_KEYWORD = "it has none of the tag's keywords, and the tag has too few examples"
    NO_FIT = "it is like none of the tags' examples"
    UNSURE = "the tagger is not sure enough"
    WITHHELD = "staff have told the bot not to give that tag"


class Verdict(NamedTuple):
    tag: str  # The best guess, always.
    confidence: float
    silence: Silence | None

    @property
    def applied(self) -> bool:
        return self.silence is None


class _TextScores(NamedTuple):
    """A message's scores from its text alone, before the conversation is taken into account."""

    probabilities: np.ndarray
    keywords: Mapping[str, Collection[str]]
    relevance: float
    threshold: float
    updates_conversation: bool
    fits: bool
    long_enough: bool


class Tagger:
    def __init__(
        self,
        weights: Weights,
        keywords: Mapping[str, Sequence[str]] | None = None,
        manual: Collection[str] = (),
        removed: Collection[str] = (),
        renamed: Mapping[str, str] | None = None,
        emoji: Mapping[str, str] | None = None,
        get_encoder: Callable[[], Encoder | None] = lambda: None,
    ) -> None:
        """`keywords` replace the training files' own, tag by tag.

        Manual and removed tags are never applied, but still compete: otherwise their posts would
        go to the runner-up. Tags that are `renamed` alike are one, with their summed probability.
        """
        self.weights, self.renamed, self._get_encoder = weights, dict(renamed or {}), get_encoder
        self.emoji = dict(emoji or {})
        listed = {**weights.keywords, **(keywords or {})}
        self.keywords = {tag: words for tag, words in listed.items() if tag not in self.renamed}
        self.examples: Counter[str] = Counter()
        for tag, count in weights.examples.items():
            self.examples[self.now_called(tag)] += count
        trained = list(map(self.now_called, weights.tags))
        given = map(self.now_called, [*listed, *manual])
        self.tags = list(dict.fromkeys([*trained, *self.examples, *given]))
        if not self.tags:
            raise ModelError("This tagger has no tags yet. Give it keywords or labelled posts.")
        self._trained = np.array([self.tags.index(tag) for tag in trained], int)  # By column.
        self.manual, self.removed = frozenset(manual), frozenset(removed)
        self._finder = Keywords({t: [t, *words] for t, words in self.keywords.items() if words})
        proven = (weights.thresholds <= 1).any()
        self.learned = {t for t in trained if proven and self.examples[t] >= MIN_EXAMPLES}
        has_all_keywords = all(self.keywords.get(tag) for tag in trained)
        share = min(self.examples.total() / TRUSTED_EXAMPLES, 1)
        self._trust = 1 if has_all_keywords else share**0.5

    def now_called(self, tag: str) -> str:
        return self.renamed.get(tag, tag)

    @property
    def offered(self) -> list[str]:
        """The tags that people may give."""
        return [tag for tag in self.tags if tag not in self.removed]

    def conversation(self) -> Conversation:
        """A channel in which nothing has been said yet."""
        examples = np.array([self.examples.get(tag, np.nan) for tag in self.tags])
        if not self.learned:
            return Conversation(np.ones(len(self.tags)))
        # Calibration weights each post by 1 / sqrt(its tag's count), so the prior is the root.
        return Conversation(np.nan_to_num(examples, nan=np.nanmean(examples)) ** 0.5)

    def judge(self, message: str | Reading, conversation: Conversation | None = None) -> Verdict:
        """Tag a message, and add it to the conversation if it is about the course."""
        reading = Reading(message, self._get_encoder) if isinstance(message, str) else message
        words = features.words(reading.text)
        scores = self._score_text(reading, words)
        probabilities = scores.probabilities
        if conversation:
            probabilities = normalised(probabilities * conversation.lift() ** self._trust)
            if scores.updates_conversation:
                conversation.observe(scores.probabilities)
        best = int(probabilities.argmax())
        if scores.keywords.keys() == {self.tags[best]} or self.weights.reads_topics:
            # A change of subject is no reason to doubt a keyword that points only one way. Nor is
            # a conversation that was followed with few examples.
            probabilities = np.maximum(probabilities, scores.probabilities)
        silence = self._silence(scores, best, probabilities[best])
        ceiling = GUESS_CONFIDENCE if silence is Silence.NO_KEYWORD or not words else 1
        return Verdict(self.tags[best], min(float(probabilities[best]), ceiling), silence)

    def ranked(self, message: str) -> list[str]:
        """The offered tags, the likeliest first."""
        reading = Reading(message, self._get_encoder)
        probabilities = self._score_text(reading, features.words(message)).probabilities
        ranked = (self.tags[index] for index in np.argsort(-probabilities, kind="stable"))
        return [tag for tag in ranked if tag not in self.removed]

    def deciding_words(self, message: str, tag: str) -> list[str]:
        """The message's keywords for a tag, then the words that speak most for it."""
        words = features.words(message)
        keywords = sorted(self._finder.find(words).get(tag, ()))
        columns = [at for at, own in enumerate(self._trained) if self.tags[own] == tag]
        if not columns:
            return keywords[:MAX_DECIDING]
        column = max(columns, key=self.weights.predict(words).logits.__getitem__)
        neutral = self.weights.predict([]).logits[column]
        effect = {
            "".join(term): self.weights.predict(list(term)).logits[column] - neutral
            for term in dict.fromkeys(_terms(words))
        }
        strongest = sorted(effect, key=effect.__getitem__, reverse=True)
        cutoff = DECIDING_SHARE * max([0, *effect.values()])
        deciding = [term for term in strongest if effect[term] > cutoff]
        return list(dict.fromkeys([*keywords, *deciding]))[:MAX_DECIDING]

    def _score_text(self, reading: Reading, words: list[str]) -> _TextScores:
        found = self._finder.find(words)
        odds, trained = np.ones(len(self.tags)), len(set(self._trained.tolist()))
        relevance, threshold, fits, is_sure, is_plain = 0.0, np.inf, True, False, False
        if trained:
            vector = self.weights.vector_of(reading)
            logits, relevance, threshold, fit = self.weights.predict(words, vector)
            probabilities = normalised(np.exp(logits - logits.max(), dtype=float))
            odds[:trained] = trained * np.bincount(self._trained, probabilities)
            best = int(odds[:trained].argmax())
            fits = self._fits(reading, fit, relevance, odds[best] / trained)
            if not self._passes_gate(reading, relevance):
                relevance = 0
            elif relevance <= 0:
                relevance, is_plain = MIN_RELEVANCE_ALONE, True
            is_sure = relevance > 0 and fits and odds[best] >= trained * threshold
        if self.learned:  # Then a tag without examples needs a keyword to compete.
            odds[trained:] = [1 if tag in found else UNTRAINED_ODDS for tag in self.tags[trained:]]
        # Keywords have their own gate, unless the model is sure and has learned all their tags.
        if found and not (is_sure and self.learned.issuperset(found)):
            further = len(set().union(*found.values())) - 1
            if reading.help_log_odds + HELP_PER_KEYWORD * further > 0:
                relevance, fits = np.inf, True
                if not is_sure:
                    odds = np.where([tag in found for tag in self.tags], np.maximum(odds, 1), 1)
            elif not self.learned:
                relevance = 0
        rivals = max(len(self.tags) - 1, 1)
        for tag, keywords in found.items():
            counted = min(len(keywords), MAX_KEYWORDS_COUNTED)
            odds[self.tags.index(tag)] *= rivals * KEYWORD_ODDS**counted
        long_enough = features.length(words) >= MIN_WORDS
        updates_conversation = relevance > 0 and long_enough and not is_plain
        return _TextScores(
            normalised(odds), found, relevance, threshold, updates_conversation, fits, long_enough
        )

    def _fits(self, reading: Reading, fit: float, relevance: float, confidence: float) -> bool:
        if fit == np.inf:
            return True
        if not self.weights.encoder:
            fit += CLOSENESS_PER_RELEVANCE * relevance
        confidence = min(confidence, MOST_CONFIDENCE)
        fit += CLOSENESS_PER_CONFIDENCE * np.log(confidence / (1 - confidence))
        help_log_odds = min(reading.help_log_odds + self.weights.help_allowance, MOST_HELP)
        return fit + CLOSENESS_PER_HELP * (help_log_odds - USUAL_HELP) >= 0

    def _passes_gate(self, reading: Reading, relevance: float) -> bool:
        # A few examples make a poor gate of their own. Closeness does that work.
        has_few_examples = bool(self.weights.centres.size)
        if relevance > SURELY_RELEVANT and not has_few_examples:
            return True
        help_log_odds = reading.help_log_odds + self.weights.help_allowance
        if has_few_examples:
            return help_log_odds > LEAST_HELP
        if relevance <= 0:
            if help_log_odds > 0 and reading.is_about_coursework:
                return True
            help_log_odds -= PLAINLY_HELP
        return relevance + RELEVANCE_PER_HELP * help_log_odds > 0

    def _silence(self, scores: _TextScores, best: int, confidence: float) -> Silence | None:
        tag, alone, needed = self.tags[best], scores.probabilities[best], scores.threshold
        if not scores.long_enough:
            return Silence.SHORT
        if tag in scores.keywords:
            needed = min(needed, KEYWORD_CONFIDENCE)
        elif tag not in self.learned:
            return Silence.NO_KEYWORD
        if scores.relevance <= 0:
            return Silence.OFF_TOPIC
        if not scores.fits:
            return Silence.NO_FIT
        if alone < needed:
            if alone < MIN_PROBABILITY_ALONE or scores.relevance < MIN_RELEVANCE_ALONE:
                return Silence.UNSURE
            # The threshold was set on text alone, so with help only half the error is allowed.
            needed = (1 + needed) / 2
        if confidence < needed:
            return Silence.UNSURE
        return Silence.WITHHELD if tag in self.manual or tag in self.removed else None


def judge_all(tagger: Tagger, messages: Iterable[str], in_order: bool = False) -> list[Verdict]:
    """Each message by itself, or in order as one channel's, oldest first."""
    conversation = tagger.conversation() if in_order else None
    return [tagger.judge(message, conversation) for message in messages]


def _terms(words: list[str]) -> list[tuple[str, ...]]:
    """Words, or in an unspaced script pairs of signs, since one sign alone means little."""
    spaced: list[tuple[str, ...]] = [(word,) for word in words if features.length([word]) == 1]
    return spaced + [pair for pair in pairwise(words) if features.length(list(pair)) == 1]
