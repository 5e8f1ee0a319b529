"""The default tagger at work, on numpy alone.

    P(tag | text)          = softmax(trained logits + a bonus for each keyword present)
    P(tag | text, channel) ~ P(tag | text) * (how much the conversation favours it) ^ trust

The text alone decides whether a message is about the course at all. The conversation helps only
to choose among the tags, or small talk would take the tag of whatever came before it.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from models.errors import ModelError
from models.tagger import cues, text
from models.tagger.conversation import Conversation, normalised
from models.tagger.keywords import Keywords
from models.tagger.weights import Weights

LEAST_WORDS = 4
LEAST_EXAMPLES = 5
KEYWORD_ODDS = 5  # For a tag with one keyword present, against all others.
KEYWORD_CONFIDENCE = 0.8
# To be tagged with the conversation's help, a message needs this much of its own.
HELPED_CHANCE = 0.1
HELPED_RELEVANCE = 0.25
# With fewer examples the tagger's own guesses say less about the conversation.
TRUSTED_EXAMPLES = 600


class Silence(Enum):
    """Why a tag is not applied."""

    SHORT = f"it has fewer than {LEAST_WORDS} words"
    OFF_TOPIC = "it does not read like a question about the course"
    NO_KEYWORD = "it has none of the tag's keywords, and the tag has too few examples"
    UNSURE = "the tagger is not sure enough"
    WITHHELD = "staff have told the bot not to give that tag"


class Verdict(NamedTuple):
    tag: str  # The best guess, always.
    confidence: float
    silence: Silence | None

    @property
    def applied(self) -> bool:
        return self.silence is None


class _Reading(NamedTuple):
    """What a message says by itself."""

    chances: np.ndarray
    keywords: Mapping[str, Collection[str]]
    relevance: float
    threshold: float
    long_enough: bool


class Tagger:
    def __init__(
        self,
        weights: Weights,
        keywords: Mapping[str, Sequence[str]] | None = None,
        manual: Collection[str] = (),
        removed: Collection[str] = (),
    ) -> None:
        """`keywords` replace the training files' own, tag by tag.

        Manual and removed tags are never applied, but still compete: otherwise their posts would
        go to the runner-up.
        """
        self.weights = weights
        self.keywords = {**weights.keywords, **(keywords or {})}
        self.tags = list(dict.fromkeys([*weights.tags, *weights.examples, *self.keywords, *manual]))
        if not self.tags:
            raise ModelError("This tagger has no tags yet. Give it keywords or labelled posts.")
        self.manual, self.removed = frozenset(manual), frozenset(removed)
        self._finder = Keywords({t: [t, *words] for t, words in self.keywords.items() if words})
        proven = (weights.thresholds <= 1).any()
        self.learned = {t for t in weights.tags if proven and weights.examples[t] >= LEAST_EXAMPLES}
        has_all_keywords = all(self.keywords.get(tag) for tag in weights.tags)
        examples = sum(weights.examples.values())
        self._trust = 1 if has_all_keywords else min(examples / TRUSTED_EXAMPLES, 1) ** 0.5

    @property
    def offered(self) -> list[str]:
        """The tags that people may give."""
        return [tag for tag in self.tags if tag not in self.removed]

    def conversation(self) -> Conversation:
        """A channel in which nothing has been said yet."""
        examples = np.array([self.weights.examples.get(tag, np.nan) for tag in self.tags])
        if not self.learned:
            return Conversation(np.ones(len(self.tags)))
        # The root, because calibration has already evened the tags out halfway.
        return Conversation(np.nan_to_num(examples, nan=np.nanmean(examples)) ** 0.5)

    def judge(self, message: str, conversation: Conversation | None = None) -> Verdict:
        """Tag a message, and add it to the conversation if it is about the course."""
        words = text.words(message)
        reading = self._read(message, words)
        chances = reading.chances
        if conversation:
            chances = normalised(chances * conversation.lift() ** self._trust)
            if reading.relevance > 0 and reading.long_enough:
                conversation.hear(reading.chances)
        best = int(chances.argmax())
        silence = self._silence(reading, best, chances[best])
        # With nothing in the text to go on, the best guess is no more than a guess.
        ceiling = 0.5 if silence is Silence.NO_KEYWORD or not words else 1
        return Verdict(self.tags[best], min(float(chances[best]), ceiling), silence)

    def ranked(self, message: str) -> list[str]:
        """The offered tags, the likeliest first."""
        chances = self._read(message, text.words(message)).chances
        ranked = (self.tags[index] for index in np.argsort(-chances, kind="stable"))
        return [tag for tag in ranked if tag not in self.removed]

    def deciding_words(self, message: str, tag: str, most: int = 5) -> list[str]:
        """The message's keywords for a tag, then the words that speak most for it."""
        words = text.words(message)
        keywords = sorted(self._finder.find(words).get(tag, ()))
        if tag not in self.weights.tags:
            return keywords[:most]
        column = self.weights.tags.index(tag)
        neutral = self.weights.evidence([]).logits[column]
        pull = {
            "".join(term): self.weights.evidence(list(term)).logits[column] - neutral
            for term in dict.fromkeys(_terms(words))
        }
        strongest = sorted(pull, key=pull.__getitem__, reverse=True)
        telling = [term for term in strongest if pull[term] > max(pull[strongest[0]] / 3, 0)]
        return list(dict.fromkeys([*keywords, *telling]))[:most]

    def _read(self, message: str, words: list[str]) -> _Reading:
        found = self._finder.find(words)
        odds, trained = np.ones(len(self.tags)), len(self.weights.tags)
        relevance, threshold = 0.0, np.inf
        if trained:
            logits, relevance, threshold = self.weights.evidence(words)
            odds[:trained] = trained * normalised(np.exp(logits - logits.max(), dtype=float))
        if self.learned:  # Then a tag without examples needs a keyword to compete.
            odds[trained:] = [1 if tag in found else 0.01 for tag in self.tags[trained:]]
        for tag, keywords in found.items():
            rivals = max(len(self.tags) - 1, 1)
            odds[self.tags.index(tag)] *= rivals * KEYWORD_ODDS ** min(len(keywords), 4)
        if not self.learned.issuperset(found):
            # The trained gate knows too little of that tag, so the wording decides.
            if cues.asks(message, set().union(*found.values())):
                relevance = np.inf
            elif not self.learned:
                relevance = 0
        long_enough = text.length(words) >= LEAST_WORDS
        return _Reading(normalised(odds), found, relevance, threshold, long_enough)

    def _silence(self, reading: _Reading, best: int, confidence: float) -> Silence | None:
        tag, alone, needed = self.tags[best], reading.chances[best], reading.threshold
        if not reading.long_enough:
            return Silence.SHORT
        if tag in reading.keywords:
            needed = min(needed, KEYWORD_CONFIDENCE)
        elif tag not in self.learned:
            return Silence.NO_KEYWORD
        if reading.relevance <= 0:
            return Silence.OFF_TOPIC
        if alone < needed:
            if alone < HELPED_CHANCE or reading.relevance < HELPED_RELEVANCE:
                return Silence.UNSURE
            needed = (1 + needed) / 2  # The threshold was set on text alone, so halve the doubt.
        if confidence < needed:
            return Silence.UNSURE
        return Silence.WITHHELD if tag in self.manual or tag in self.removed else None


def judge_all(tagger: Tagger, messages: Iterable[str], in_order: bool = False) -> list[Verdict]:
    """Each message by itself, or in order as one channel's, oldest first."""
    conversation = tagger.conversation() if in_order else None
    return [tagger.judge(message, conversation) for message in messages]


def _terms(words: list[str]) -> list[tuple[str, ...]]:
    """Words, or in an unspaced script pairs of signs, which are the least that can be read."""
    spaced: list[tuple[str, ...]] = [(word,) for word in words if text.length([word]) == 1]
    return spaced + [pair for pair in pairwise(words) if text.length(list(pair)) == 1]
