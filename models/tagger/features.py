"""A chat message as words, and its words as hashed features. Training and serving share both."""

import re
from functools import lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from db.schema import keys
from models.text.terms import LONGEST_WORD, bigrams, character_ngrams

# The topic is plain long before this, and the time that a message can cost stays bounded.
MAX_CHARACTERS = 6000
MAX_CODE_CHARACTERS = 400
SQUARED_NORM = 2  # Of a message's features, which are two unit vectors.

_WORD_BIT = np.uint32(2**31)  # Set in the hashes of word n-grams, and clear in the others.

# Thai, Lao, Burmese, Khmer, kana and Han are written without spaces: each sign is a word here.
_UNSPACED_SIGN = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
_CODE_BLOCK = re.compile(r"```(?:[a-z+#]{1,12}\n)?(.*?)(?:```|$)", re.DOTALL)
_MARKUP = re.compile(
    r"""
      <(?:[@\#!]|a?:|t:)[^<>\s]{1,100}>      # a mention, channel, custom emoji or time
    | (?:https?://|mailto:)[!-;=?-{}~]+      # a link; Slack's label after the bar stays
    | @(?<![a-z0-9]@)[a-z0-9_.]+             # a typed mention
    | :(?<![a-z0-9_:]:)(?:[a-z0-9_+-]{1,60}::?)+(?![a-z0-9_:])  # :emoji:, not std::list::end
    | (?<![a-z+])[+\#]+ | (?<!\+)[+\#](?=\w)   # signs as in size+1 or exam#2, but not C++ or C#
    """,
    re.VERBOSE,
)


def plain(message: str) -> str:
    """Folded, without links, mentions or named emoji."""
    text = keys.fold(message[:MAX_CHARACTERS])[:MAX_CHARACTERS]  # Folding can lengthen a text.
    # Names in code tell the topic, but a pasted file must not drown the question.
    text = _CODE_BLOCK.sub(lambda block: f" {block[1][:MAX_CODE_CHARACTERS]} ", text)
    text = _MARKUP.sub(" ", text)
    return text if text.isascii() else _UNSPACED_SIGN.sub(r" \g<0> ", text)


def words(message: str) -> list[str]:
    """The folded words of a message, without links, mentions or emoji."""
    return plain_words(plain(message))


def plain_words(text: str) -> list[str]:
    """The words of a text that is already plain."""
    return [word[:LONGEST_WORD] for word in keys.words(text)]


def sentence(words: list[str]) -> str:
    """As the sentence encoder reads them."""
    return " ".join(words)


def length(words: list[str]) -> float:
    """How many words these are, two signs of an unspaced script counting as one."""
    return len(words) - len(_UNSPACED_SIGN.findall("".join(words))) / 2


def truncate(words: list[str], most: float) -> list[str]:
    """The words of a message cut off at about `most`, as `length` counts them."""
    size = length(words)
    return words if size <= most else words[: round(most * len(words) / size)]


def features(words: list[str]) -> tuple[NDArray[np.uint32], NDArray[np.float32]]:
    """A message as a sparse vector: the sorted hashes of its features, and their values.

    Character n-grams make up one unit vector, and words with their bigrams make up another.
    """
    terms = [*words, *bigrams(["", *words, ""])] if words else []
    word_hashes = np.fromiter(map(crc32, map(str.encode, terms)), np.uint32) | _WORD_BIT
    character_hashes = np.frombuffer(b"".join(map(_character_hashes, words)), np.uint32)
    hashes = np.concatenate([character_hashes, word_hashes])
    hashes.sort()
    is_new = np.ones(len(hashes), bool)  # The same as np.unique, which is slower.
    is_new[1:] = hashes[1:] != hashes[:-1]
    hashes = hashes[is_new]
    split = int(hashes.searchsorted(_WORD_BIT))
    values = np.empty(len(hashes), np.float32)
    values[:split] = max(split, 1) ** -0.5
    values[split:] = max(len(hashes) - split, 1) ** -0.5
    return hashes, values


@lru_cache(maxsize=20_000)
def _character_hashes(word: str) -> bytes:
    hashes = [crc32(ngram.encode()) >> 1 for ngram in character_ngrams(word)]
    return np.array(hashes, np.uint32).tobytes()
