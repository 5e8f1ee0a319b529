"""The one tokenizer of training and serving: text to words, and words to hashed features."""

import re
import unicodedata
from functools import lru_cache
from itertools import chain, pairwise
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

# The topic is plain long before this, and the time that a message can cost stays bounded.
MAX_CHARACTERS = 6000
MAX_CODE_CHARACTERS = 400

_PHRASE = np.uint32(2**31)  # The top bit of a hash tells phrases from fragments.

# Thai, Lao, Burmese, Khmer, kana and Han are written without spaces: each sign is a word here.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
_VOWEL_SIGNS = "\u0300-\u036f\u0900-\u0963\u0966-\u0dff"
_WORD = re.compile(f"[{_UNSPACED}]|(?:[^\\W_{_UNSPACED}]|[{_VOWEL_SIGNS}]){{1,30}}")
_ASCII_WORD = re.compile("[a-z0-9]{1,30}")  # The same, but quicker, where it is enough.
_UNSPACED_SIGN = re.compile(f"[{_UNSPACED}]")
_CODE_BLOCK = re.compile(r"```(?:[a-z+#]{1,12}\n)?(.*?)(?:```|$)", re.DOTALL)
_MARKUP = re.compile(
    r"""
      <(?:[@\#!]|a?:|t:)[^<>\s]{1,100}>      # a mention, channel, custom emoji or time
    | (?:https?://|mailto:)[!-;=?-{}~]+      # a link; Slack's label after the bar stays
    | @(?<![a-z0-9]@)[a-z0-9_.]+             # a typed mention
    | :(?<![a-z0-9_:]:)(?:[a-z0-9_+-]{1,60}::?)+(?![a-z0-9_:])  # :emoji:, not std::list::end
    """,
    re.VERBOSE,
)


def words(text: str) -> list[str]:
    """The lower-case words of a message, without links, mentions or emoji."""
    text = unicodedata.normalize("NFKC", text[:MAX_CHARACTERS])[:MAX_CHARACTERS].casefold()
    # Names in code tell the topic, but a pasted file must not drown the question.
    text = _CODE_BLOCK.sub(lambda block: f" {block[1][:MAX_CODE_CHARACTERS]} ", text)
    text = _MARKUP.sub(" ", text).replace("'", "").replace("’", "")
    return (_ASCII_WORD if text.isascii() else _WORD).findall(text)


def length(words: list[str]) -> float:
    """How many words these are, two signs of an unspaced script counting as one."""
    return len(words) - len(_UNSPACED_SIGN.findall("".join(words))) / 2


def opening(words: list[str], most: float) -> list[str]:
    """The words of a message cut off at about `most`, as `length` counts them."""
    size = length(words)
    return words if size <= most else words[: round(most * len(words) / size)]


def features(words: list[str]) -> tuple[NDArray[np.uint32], NDArray[np.float32]]:
    """A message as a sparse vector: the sorted hashes of its features, and their values.

    Phrases (words and pairs of neighbours) make up one unit vector. Fragments (runs of 3 to 5
    characters, which survive typos and endings) make up another.
    """
    pairs = map(" ".join, pairwise(["", *words, ""])) if words else ()
    phrases = np.fromiter(map(crc32, map(str.encode, chain(words, pairs))), np.uint32)
    fragments = np.frombuffer(b"".join(map(_fragments, words)), np.uint32)
    hashes = np.concatenate([fragments, phrases | _PHRASE])
    hashes.sort()
    is_new = np.ones(len(hashes), bool)
    is_new[1:] = hashes[1:] != hashes[:-1]
    hashes = hashes[is_new]
    split = int(hashes.searchsorted(_PHRASE))
    values = np.empty(len(hashes), np.float32)
    values[:split] = max(split, 1) ** -0.5
    values[split:] = max(len(hashes) - split, 1) ** -0.5
    return hashes, values


@lru_cache(maxsize=20_000)
def _fragments(word: str) -> bytes:
    padded = f" {word} "
    runs = (padded[i : i + size] for size in (3, 4, 5) for i in range(len(padded) - size + 1))
    return np.array([crc32(run.encode()) >> 1 for run in runs], np.uint32).tobytes()
