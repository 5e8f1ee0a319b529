"""What one message is for: whether it asks for help, what about, and what it does as a reply.

    log odds = W [tf-idf of its words, of their character n-grams and of its frame,
                  its likeness to each example, by the encoder] + b

Its frame is what is left when all but the commonest words are blanked: "my _ wont _". Each
classifier has a twin that goes by words alone. They are the same for every course, so they come
trained, in weights.npz, and work before any build.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import fields
from functools import cache, cached_property
from importlib.resources import files
from typing import Any, Literal, NamedTuple

import emoji
import numpy as np

from models.arrays import unpacked
from models.tagger import features
from models.tagger.shorthand import spelled_out
from models.text.encoder import Encoder, unit
from models.text.linear import Linear, TermCounts, ngram_terms, softmax, word_terms
from models.text.terms import stem

Decision = Literal["asks", "answers", "follows_up"]

WEIGHTS = files(__package__) / "weights.npz"
# The kinds of message that ask for help, in the order of their weights.
TOPICS = ("assignments", "concepts", "exams", "grades", "labs", "logistics", "tools", "trouble")
TOPIC_TASKS = ("topics", "subjects")
FILE = "[file]"  # Stands for an attachment.
LEVELS = 200  # Vectors are stored as bytes, at so many steps to the unit.
# Beyond these log odds, words are so seldom wrong that the encoder's time is saved.
SURE_BY_WORDS = 3
SURELY_COURSEWORK = 0.9
MAX_WORDS = 120

_QUESTION_MARK = re.compile(r"[?؟]+(?![a-z0-9])|¿")
_MARKS = {
    "<file>": re.compile(re.escape(FILE)),
    "<code>": re.compile("```"),
    "<link>": re.compile("https?://"),
    "<!>": re.compile(r"!(?!\S)"),
    "<emoji>": re.compile(r"(?<![\w:]):[a-z+][\w+-]*:(?!\w)"),
}


class Space(NamedTuple):
    """Where texts are compared: the principal components of the examples' token vectors."""

    centre: np.ndarray
    axes: np.ndarray

    def place(self, summary: np.ndarray) -> np.ndarray:
        parts = unit(summary - self.centre)
        return unit(parts.reshape(*parts.shape[:-2], -1) @ self.axes)


def likeness(places: np.ndarray, examples: np.ndarray) -> np.ndarray:
    """A Gaussian kernel. Unlike a linear rule, it can tell a joke about exams from a question."""
    return np.exp(2 * (places @ examples.T - 1))


class Reading:
    """One message. Nothing is worked out until it is needed, and nothing twice."""

    def __init__(
        self,
        text: str,
        get_encoder: Callable[[], Encoder | None] = lambda: None,
        has_file: bool = False,
    ) -> None:
        self.text, self._get_encoder = text, get_encoder
        self._written = f"{FILE} {text}" if has_file else text
        self._scored: dict[Decision, float] = {}

    @cached_property
    def encoder(self) -> Encoder | None:
        return self._get_encoder()

    @cached_property
    def help_log_odds(self) -> float:
        return self._log_odds("asks")

    @property
    def asks_for_help(self) -> bool:
        return self.help_log_odds > 0

    def is_surely_chatter(self, allowance: float) -> bool:
        """By its words alone, so that the encoder need not read it."""
        return self._by_words("asks") + allowance < -SURE_BY_WORDS

    @property
    def answers(self) -> bool:
        """As a reply from staff: it neither asks back nor puts the answer off."""
        return self._log_odds("answers") > 0

    @property
    def follows_up(self) -> bool:
        """As a reply from whoever asked: they still need something."""
        return self._log_odds("follows_up") > 0

    @property
    def is_about_coursework(self) -> bool:
        shares = dict(zip(TOPICS, self.topics(by_meaning=False)[0], strict=True))
        return shares["assignments"] + shares["exams"] + shares["grades"] > SURELY_COURSEWORK

    def topics(self, by_meaning: bool) -> tuple[np.ndarray, np.ndarray]:
        """How likely it is to be about each thing that every course has, such as exams, and then
        about each unit that many teach, such as recursion."""
        by_meaning = by_meaning and self._has_trained_encoder
        twin, dense = ("meaning", self.vector) if by_meaning else ("words", np.zeros(0))
        general, units = (
            _linear(f"{task}.{twin}").scores(self._terms, dense) for task in TOPIC_TASKS
        )
        return softmax(general), softmax(2 * units)  # Among so many, the margins are narrower.

    @cached_property
    def summary(self) -> np.ndarray:
        """The mean of its tokens' vectors, which says what it is about, and those that mark its
        start and end, which show more of its form. It needs the encoder."""
        assert self.encoder
        tokens = self.encoder.token_vectors(" ".join(self._plain.split()[:MAX_WORDS]))
        mean = tokens.mean(axis=0)
        return np.array([unit(mean), tokens[0] - mean, tokens[-1] - mean])

    @property
    def vector(self) -> np.ndarray:
        return self.summary[0]

    @cached_property
    def tokens(self) -> list[str]:
        """Its words and question marks, after a mark for each other thing that it holds."""
        written = self._written[: features.MAX_CHARACTERS]
        if not written.isascii():
            written = emoji.replace_emoji(written, " :emoji: ")
        found = [mark for mark, pattern in _MARKS.items() if pattern.search(written)]
        for part in _QUESTION_MARK.split(re.sub(r"\d+", "0", self._plain)):
            found += [*features.plain_words(part), "?"]
        found.pop()
        # A long message has its question at one end or the other.
        del found[MAX_WORDS // 2 : -MAX_WORDS // 2]
        return found

    def term_counts(self, common: frozenset[str]) -> TermCounts:
        frame = ["^", *(token if token in common else "_" for token in self.tokens), "$"]
        runs = (frame[at : at + size] for size in (2, 3) for at in range(len(frame) - size + 1))
        return (
            word_terms(list(map(stem, self.tokens))),
            ngram_terms(filter(str.isalnum, self.tokens)),
            Counter(f"~{' '.join(run)}" for run in runs),
        )

    @cached_property
    def _plain(self) -> str:
        return features.plain(spelled_out(self.text[: features.MAX_CHARACTERS].replace(FILE, "")))

    @cached_property
    def _terms(self) -> TermCounts:
        return self.term_counts(_common_words())

    @property
    def _has_trained_encoder(self) -> bool:
        return self.encoder is not None and self.encoder.identity == _stored()["encoder"]

    def _by_words(self, decision: Decision) -> float:
        if decision not in self._scored:
            (self._scored[decision],) = _linear(f"{decision}.words").scores(
                self._terms, np.zeros(0)
            )
        return self._scored[decision]

    def _log_odds(self, decision: Decision) -> float:
        score = self._by_words(decision)
        if abs(score) < SURE_BY_WORDS and self._has_trained_encoder:
            place = Space(_stored()["centre"], _vectors("axes")).place(self.summary)
            alike = likeness(place, _vectors(f"{decision}.examples"))
            (score,) = _linear(f"{decision}.meaning").scores(self._terms, alike)
        return float(score)


@cache
def _stored() -> dict[str, Any]:
    return unpacked(WEIGHTS.read_bytes())


@cache
def _common_words() -> frozenset[str]:
    return frozenset(_stored()["common"].tolist())


@cache
def _vectors(name: str) -> np.ndarray:
    return _stored()[name].astype(np.float32) / LEVELS


@cache
def _linear(name: str) -> Linear:
    """Twins share their vocabulary, whose terms are stored as the lines of one text."""
    task = name.partition(".")[0]
    terms = np.array(_stored()[f"{task}.terms"].decode().split("\n"), object)
    weights = (_stored()[f"{name}.{field.name}"] for field in fields(Linear)[2:])
    return Linear(terms, _stored()[f"{task}.idf"], *weights)
