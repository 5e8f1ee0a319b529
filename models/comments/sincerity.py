"""Spots sentences that are not meant as written, and comments that warn the reader off."""

import re
from itertools import pairwise

_SARCASM = re.compile(
    r"^(?:oh|ah|wow),? (?:yes|yeah|sure|joy|great|good|wonderful|boy|how|what)\b"
    r"|^(?:nothing (?:says|beats)|gotta love|just what)\b|(?:^|, |because )who needs\b"
    r"|\b(?:yeah,? right|said no ?(?:one|body)|sarcas(?:m|tic)|just kidding|jk|lucky (?:us|me))\b"
    r"|\bif (?:you|your idea of \w+ is) (?:\w+ ){0,3}"
    r"(?:pain|suffer\w*|cry\w*|tortur\w+|miser\w+|masochist\w*|wast\w+|paint dry)\b"
    r"|\bas \w+ as (?:\w+ ){0,2}(?:paint dry|root canal|pulling teeth|mud)\b"
    r"|\b(?:a mere|only|just) [2-9]\d\+? (?:hours|hrs) (?:a|per|each)\b"
    r"|(?:\.\.\.|…|\() ?not[.!)]*$|(?<!\w)/s\b|[🙄🙃🤡]"
)
# A sentence that takes back the one before it.
_RETRACTION = re.compile(
    r"\W*(?:(?:not|as if|lol,? no|/s|i wish)\W*$|[🙄🙃🤡]"
    r"|(?:(?:just |i'm )?kidding|jk|yeah,? right|said no ?(?:one|body)|that was sarcasm)\b)"
)
_WARNING_OFF = re.compile(
    r"(?:^|, |\b(?:i|please|just) )"
    r"(?:(?:do not|don't|dont|never|would not|wouldn't|would never) (?:take|recommend(?: taking)?)"
    r"|avoid(?: taking)?|stay away from) (?:it|this)(?: class| course| one)?"
    r"(?: at all(?: costs)?| to anyone| ever| again)?\W*$"
)
_CONDITION = re.compile(r"\b(?:if|unless|otherwise|else)\b")


def without_sarcasm(sentences: list[str]) -> list[str]:
    """Those that carry no mark of it, and that the next does not take back."""
    return [
        sentence
        for sentence, following in pairwise([*sentences, ""])
        if not (_SARCASM.search(_plain(sentence)) or _RETRACTION.match(_plain(following)))
    ]


def warns_off(sentences: list[str]) -> bool:
    """Whether a comment tells everyone, with no "if" or "unless", not to take the course."""
    verdicts = map(_plain, sentences)
    return any(_WARNING_OFF.search(text) and not _CONDITION.search(text) for text in verdicts)


def _plain(sentence: str) -> str:
    return sentence.lower().replace("’", "'")
