"""Checks a model's sentences against the quotes that it was given.

The check uses rules and no model, so a prompt injection cannot affect it. Each part of a sentence
must be a run of one quote's words, with only small words added or left out, and must not have
lost a "not", a condition or a hedge that bears on it. So it can name nobody whom no quote names.
"""

import re
from collections.abc import Sequence

from models.comments.clauses import Words, sentences, words
from models.text.english import NEAR_NEGATIONS, NEGATIONS, word_set
from models.text.terms import stem

WORD_COUNTS = range(3, 41)  # Of one sentence.


# These may come or go. A model adds no claim by them, and loses none.
_OPTIONAL_WORDS = word_set(
    """a an the this these that is are was were be 's 're 'll will it there of very really course
    class so quite pretty super extremely incredibly definitely honestly actually also just truly
    absolutely genuinely overall both which do does did"""
)
_CONJUNCTIONS = word_set(", and but while though although however")
_FIRST_PERSON = word_set("i me my we us our 'm")
_REVERSING = NEGATIONS | NEAR_NEGATIONS | {"avoid", "instead"}
_SUPPOSING = word_set(
    "if unless wish hope expect expected expecting heard told say said seem seems seemed supposed"
)
_HEDGING = word_set(
    "sometimes occasionally some can could might may would probably at times only mostly"
)
_CONDITIONS = word_set("if unless except until provided assuming")
_VERBS = word_set("is are was were 's 're can will have has had do does did")
_OPENER = re.compile(r"(?i)^(?:yes|no)\b[,.!] *")


def faithful_part(answer: str, quotes: Sequence[str], most_sentences: int) -> str:
    """Its first sentences, if every one of those passes. A "yes" or "no" is the model's own."""
    kept = sentences(_OPENER.sub("", answer.strip()))[:most_sentences]
    sources = [words(quote.replace(";", ",")) for quote in quotes]
    if not all(_is_faithful(each, sources) for each in kept):
        return ""
    return " ".join(each[0].upper() + each[1:] for each in dict.fromkeys(kept))


def _is_faithful(sentence: str, sources: Sequence[Words]) -> bool:
    said = words(sentence.replace(";", ","))
    is_plain = re.fullmatch(r"[\w ,;'’%/()+–-]+[.!]", sentence) and _FIRST_PERSON.isdisjoint(said)
    if not is_plain or len(said) not in WORD_COUNTS:
        return False
    return _follows(_parts(said), [_parts(source) for source in sources])


def _follows(parts: list[list[str]], sources: list[list[list[str]]]) -> bool:
    """Whether the parts are runs from the quotes. One with no verb must go on from the last."""
    # Where the previous part was found: the index of a quote, and of a part of that quote.
    last: set[tuple[int, int]] = set()
    for part in parts:
        found = {
            (quote, at)
            for quote, source in enumerate(sources)
            for at in range(len(source))
            if _is_drawn_from(part, source, at)
        }
        if last and not _is_a_clause(part):
            continuing = {(quote, at + step) for quote, at in last for step in (1, 2)}
            opening = {(quote, 0) for quote, source in enumerate(sources) if source[:1] == [part]}
            found &= continuing | opening
        if not found:
            return False
        last = found
    return bool(parts)


def _is_drawn_from(part: list[str], source: list[list[str]], at: int) -> bool:
    wanted, own = _content(part), _content(source[at])
    for start in range(len(own) - len(wanted) + 1):
        if own[start : start + len(wanted)] != wanted:
            continue
        before, after = own[:start], own[start + len(wanted) :]
        earlier = [word for other in source[:at] for word in other]
        later = [word for other in source[at + 1 : at + 2] for word in other[:1]]
        loses_a_qualifier = (
            {*before} & {*map(stem, _REVERSING | _SUPPOSING | _HEDGING)}
            or {*after, *later} & {*map(stem, _CONDITIONS | _HEDGING - {"at"})}
            or {*after[:1]} & {*map(stem, _REVERSING)}
            or {*earlier} & _CONDITIONS
        )
        if not loses_a_qualifier:
            return True
    return False


def _is_a_clause(part: list[str]) -> bool:
    return len(_content(part)) > 1 and bool({*part} & _VERBS)


def _parts(said: Words) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    for word in said:
        if word in _CONJUNCTIONS:
            parts.append([])
        else:
            parts[-1].append(word)
    return [part for part in parts if _content(part)]


def _content(part: Sequence[str]) -> list[str]:
    # After "an", or with nothing after it, "a" is the grade.
    return [
        stem(word)
        for before, word, after in zip(["", *part], part, [*part[1:], ""], strict=False)
        if word not in _OPTIONAL_WORDS or (word == "a" and (before == "an" or not after))
    ]
