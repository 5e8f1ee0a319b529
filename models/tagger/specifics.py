"""The numbers, days, dates and coursework that a question names, which its vector hardly shows.

Two questions conflict if both name something of one kind and it is not the same. The kinds overlap,
since a missed hint costs less than a wrong one: all the numbers, those after each word ("project 3,
problem 4"), what each number counts ("lecture 3", "chapter 3"), and every way of saying when. A
question that names no day conflicts with none over days. Only checksums are kept, of 16 bits each.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from hashlib import blake2s
from itertools import batched, chain

from models.tagger import features
from models.tagger.shorthand import spelled_out
from models.text.english import STOP_WORDS

_CHECKSUM_BYTES = 2

_CARDINALS = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen twenty"""
_ORDINALS = """zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh
    twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
_ROMAN = "- - ii iii iv v vi vii viii ix"
_TENS = "- - twenty thirty forty fifty sixty seventy eighty ninety hundred"
_SPELLED = {
    word: str(step * number)
    for words, step in ((_CARDINALS, 1), (_ORDINALS, 1), (_ROMAN, 1), (_TENS, 10))
    for number, word in enumerate(words.split())
} | {"noon": "12pm", "midnight": "12am"}
# These may be told apart by a letter, so "a" and "I" after them are no ordinary words.
_LETTERED = re.compile(
    r"part|section|problem|question|appendix|version|phase|form|option|exam|midterm|quiz|test|lab"
    r"|homework|assignment|project|group|team|set|sample|unknown|figure|table|room"
)
_PART = re.compile(r"\(([a-z])\)|(?<=\d)\.?([a-h])\b", re.IGNORECASE)  # 4(a), 4a and 4.a
_SAME_LABEL = dict.fromkeys(["no", "number", "problem", "exercise"], "question")
_SAME_LABEL |= {"midterm": "exam", "test": "exam", "set": "problem"}
# Work that goes by a name: "the distillation report".
_NAMED_WORK = re.compile(
    r"\bthe ((?:[a-z]+ ){1,2}?)(report|lab|project|exam|quiz|essay|paper|assignment|homework"
    r"|problem|question|worksheet|reading|lecture|chapter|unit)\b"
)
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
    "deliverable": {
        "report": r"reports?|write ?ups?|papers?|essays?",
        **{each: f"{each}s?" for each in ("proposal", "draft", "presentation", "poster")},
    },
    "time of day": {
        "morning": r"mornings?",
        "afternoon": r"afternoons?",
        "evening": r"evenings?|nights?",
    },
    "term": {
        "fall": r"fall|autumn|fa?\d\d",
        "winter": r"winter|wi?\d\d",
        "spring": r"spring|sp?\d\d",
        "summer": r"summer|su\d\d",
    },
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
_STEPS_AHEAD = {"last": -1, "previous": -1, "this": 0, "coming": 0, "next": 1}
_PERIOD = re.compile(r"(week|month|semester|term|quarter|year)s?")
_DATE = re.compile(r"\b\d\d?/\d\d?\b|\bthe \d\d?(?:st|nd|rd|th)\b(?! \w)|(?<=\bweek )\d+")


def checksums(message: str, sent: float = 0) -> bytes:
    """Pairs: of a kind or a word, and of all that is named for it. `sent` dates "tomorrow"."""
    text = re.sub(r"(?<=\d) ?#", " no ", spelled_out(message[: features.MAX_CHARACTERS]))
    text = features.plain(text.replace("#", " "))
    words = features.plain_words(_PART.sub(r" part \1\2 ", text))
    sentence = " ".join(words)
    # A date, a time or a number such as 3.1 has been split into words, and their order matters.
    words = re.sub(r"(?<=\d) (?=[ap]m\b)", "", re.sub(r"(?<=\d) (?=\d)", ".", sentence)).split()
    around = list(zip(["", *words], words, [*words[1:], ""], strict=False))
    today = datetime.fromtimestamp(sent, UTC).toordinal()
    named = defaultdict(set)
    for kind, value in chain(_numbers(around), _of_kinds(sentence)):
        named[kind].add(value)
    if times := {*_times(around, today), *_DATE.findall(text)}:
        named["when"] = times
    return b"".join(
        _checksum(kind) + _checksum(" ".join(sorted(values))) for kind, values in named.items()
    )


def conflict(first: bytes, second: bytes) -> bool:
    if not first or not second:
        return False
    own = dict(_pairs(first))
    return any(own.get(kind, value) != value for kind, value in _pairs(second))


def _of_kinds(text: str) -> Iterator[tuple[str, str]]:
    for name, work in _NAMED_WORK.findall(text):
        if not any(word in STOP_WORDS or word in _SPELLED for word in name.split()):
            yield f"which {work}", name
    for kind, patterns in _KINDS.items():
        yield from ((kind, name) for name, own in patterns.items() if _has(own, text))


def _has(pattern: str, text: str) -> bool:
    return re.search(rf"\b(?:{pattern})\b", text) is not None


def _numbers(around: list[tuple[str, str, str]]) -> Iterator[tuple[str, str]]:
    """`around` has each word between its neighbours."""
    for before, word, after in around:
        if word in ("last", "previous", "next"):
            yield "number", word
        elif found := _number(before, word, after):
            label, number = found
            is_noun = label not in STOP_WORDS or word[:1] == label  # As the "a" of a3 is.
            label = _SAME_LABEL.get(label, label)
            yield "number", number
            yield f"after {label}", number
            if label and is_noun and not _MONTH.fullmatch(label):
                yield f"initial of {number}", label[0]  # So p3 may be project 3, but not a3.
                if len(label) > 2:
                    yield f"name of {number}", label[:3]


def _number(before: str, word: str, after: str) -> tuple[str, str] | None:
    """What it counts, and the number: "hw03" and "hw three" both give hw and 3."""
    if word in ("a", "i"):
        if after and not _LETTERED.fullmatch(before):
            return None
        return before, "1" if word == "i" else word
    if word in _SPELLED:
        return after if word in _ORDINALS.split() else before, _SPELLED[word]
    if found := _NUMBER.fullmatch(word):
        label, digits, ending = found.groups()
        number = ".".join(str(int(part)) for part in digits.split("."))
        if ending in ("st", "nd", "rd", "th"):
            return after, number
        return label or before, number + ending
    is_letter = re.fullmatch("[a-z]" if _LETTERED.fullmatch(before) else "[b-h]", word)
    return (before, word) if is_letter or _has_digit(word) else None


def _times(around: list[tuple[str, str, str]], today: int) -> Iterator[str]:
    week = (today - 1) // 7  # Day 1 was a Monday.
    for before, word, after in around:
        if word in _STEPS_AHEAD:
            if after in ("week", "weeks") or _WEEKDAY.fullmatch(after):
                yield f"week {week + _STEPS_AHEAD[word]}"
            elif period := _PERIOD.fullmatch(after):
                yield f"{_STEPS_AHEAD[word]} {period[1]}"
            elif word in ("next", "previous"):  # The next quiz is soon another one.
                yield f"{word} in week {week}"
        elif _WEEKDAY.fullmatch(word):
            yield word[:3]
        elif word in _DAYS_AHEAD:
            further = {"after": 1, "before": -1}.get(before, 0)  # The day after tomorrow.
            yield f"day {today + _DAYS_AHEAD[word] + further}"
        elif _MONTH.fullmatch(word) and (
            word != "may" or before in _BEFORE_A_MONTH or _has_digit(before + after)
        ):
            yield word[:3]


def _has_digit(word: str) -> bool:
    return any(map(str.isdecimal, word))


def _checksum(value: str) -> bytes:
    return blake2s(value.encode(), digest_size=_CHECKSUM_BYTES).digest()


def _pairs(stored: bytes) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    for pair in batched(stored, 2 * _CHECKSUM_BYTES, strict=True):
        yield pair[:_CHECKSUM_BYTES], pair[_CHECKSUM_BYTES:]
