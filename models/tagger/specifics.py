"""The numbers, days, dates and coursework that a question names, which its vector hardly shows.

Two questions conflict if both name something of one kind and it is not the same, or if one word
has different numbers after it: "project 3, problem 4" and "project 4, problem 3". A question that
names no day conflicts with none over days. Only checksums are kept, of 16 bits each.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from hashlib import blake2s
from itertools import batched, chain

from models.tagger import features
from models.tagger.shorthand import spelled_out

_CHECKSUM_BYTES = 2

_CARDINALS = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen twenty"""
_ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth"
_SPELLED = {
    word: str(number)
    for words in (_CARDINALS, _ORDINALS)
    for number, word in enumerate(words.split())
} | {"ii": "2", "iii": "3", "iv": "4"}
# These number their parts with letters, as in "part b" and "section I".
_LETTERED = {"part", "section", "problem", "question", "appendix", "version", "phase", "form"}
_LETTER = re.compile(r"\b(?:exam|quiz|lab|group|set|sample|unknown) ([a-h])\b(?! [a-z])")
# Homework 3 is not lab 3, and "when is it" is not "where is it".
_KINDS = {
    "work": {
        "homework": r"homeworks?|problem sets?",
        "project": r"projects?",
        "lab": r"(?<!pre )(?<!post )labs?",
        "prelab": r"pre ?labs?",
        "postlab": r"post ?labs?",
        "quiz": r"quiz(?:zes)?",
        "midterm": r"midterms?|exam \d",
        "final": r"finals?(?! (?:project|grade|answer|paper|report))",
    },
    "time of day": {"morning": "mornings?", "afternoon": "afternoons?", "evening": "evenings?"},
    "asked": {
        "time": r"whens?(?! (?:i|you|we|it|to)\b)|what (?:time|day)",
        "place": r"wheres?|(?:what|which) (?:room|building)",
        "length": r"how long",
    },
}

_NUMBER = re.compile(r"([a-z]*)(\d+(?:\.\d+)*)([a-z]*)")
_WEEKDAY = re.compile(
    r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?|weds|weekend"
)
_MONTH = re.compile(
    r"jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_BEFORE_A_MONTH = {"in", "on", "by", "of", "until", "since", "before", "after", "during"}
_DAYS_AHEAD = {"yesterday": -1, "today": 0, "todays": 0, "tonight": 0, "tonights": 0}
_DAYS_AHEAD |= {"yesterdays": -1, "tomorrow": 1, "tomorrows": 1}
_WEEKS_AHEAD = {"last": -1, "this": 0, "next": 1}


def checksums(message: str, sent: float = 0) -> bytes:
    """Pairs: of a kind or a word, and of all that is named for it. `sent` dates "tomorrow"."""
    named = defaultdict(set)
    words = features.words(spelled_out(message[: features.MAX_CHARACTERS]).replace("#", " no "))
    today = datetime.fromtimestamp(sent, UTC).toordinal()
    for kind, value in chain(_named(words, today), _of_kinds(" ".join(words))):
        named[kind].add(value)
    return b"".join(
        _checksum(kind) + _checksum(" ".join(sorted(values))) for kind, values in named.items()
    )


def conflict(first: bytes, second: bytes) -> bool:
    if not first or not second:
        return False
    own = dict(_pairs(first))
    return any(own.get(kind, value) != value for kind, value in _pairs(second))


def _of_kinds(text: str) -> Iterator[tuple[str, str]]:
    yield from (("letter", letter) for letter in _LETTER.findall(text))
    for kind, patterns in _KINDS.items():
        yield from ((kind, name) for name, own in patterns.items() if _has(own, text))


def _has(pattern: str, text: str) -> bool:
    return re.search(rf"\b(?:{pattern})\b", text) is not None


def _named(words: list[str], today: int) -> Iterator[tuple[str, str]]:
    # A date, a time or a number such as 3.1 has been split into words, and their order matters.
    words = re.sub(r"(?<=\d) (?=\d)", ".", " ".join(words)).split()
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        if found := _number(before, "1" if word == "i" and not after else word):
            label, number = found
            yield "number", number
            yield f"after {label}", number
        elif _WEEKDAY.fullmatch(word):
            yield "day", word[:3]
        elif word in _DAYS_AHEAD:
            yield "day", str(today + _DAYS_AHEAD[word])
        elif word in ("week", "weeks") and before in _WEEKS_AHEAD:
            yield "week", str((today - 1) // 7 + _WEEKS_AHEAD[before])  # Day 1 was a Monday.
        elif _MONTH.fullmatch(word):
            is_verb = word == "may" and not (
                before in _BEFORE_A_MONTH or _has_digit(before + after)
            )
            if not is_verb:
                yield "month", word[:3]


def _number(before: str, word: str) -> tuple[str, str] | None:
    """What it counts, and the number: "hw03" and "hw three" both give hw and 3."""
    if word in _SPELLED:
        return before, _SPELLED[word]
    if before in _LETTERED and len(word) == 1 and word.isalpha():
        return before, "1" if word == "i" else word
    if found := _NUMBER.fullmatch(word):
        label, digits, ending = found.groups()
        number = ".".join(str(int(part)) for part in digits.split("."))
        return label or before, number + ("" if ending in ("st", "nd", "rd", "th") else ending)
    return (before, word) if _has_digit(word) else None


def _has_digit(word: str) -> bool:
    return any(map(str.isdecimal, word))


def _checksum(value: str) -> bytes:
    return blake2s(value.encode(), digest_size=_CHECKSUM_BYTES).digest()


def _pairs(stored: bytes) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    for pair in batched(stored, 2 * _CHECKSUM_BYTES, strict=True):
        yield pair[:_CHECKSUM_BYTES], pair[_CHECKSUM_BYTES:]
