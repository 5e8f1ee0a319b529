"""Spots sentences that are not meant as written, and comments that warn the reader off."""

import re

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
    r"(?:^|, |\bi |\bplease |\bjust )"
    r"(?:(?:do not|don't|dont|never|would not|wouldn't|would never) (?:take|recommend(?: taking)?)"
    r"|avoid(?: taking)?|stay away from) (?:it|this)(?: class| course| one)?"
    r"(?: at all(?: costs)?| to anyone| ever| again)?\W*$"
)
_CONDITION = re.compile(r"\b(?:if|unless|otherwise|else)\b")


def sincere(sentences: list[str]) -> list[str]:
    """The sentences that carry no mark of sarcasm, and that the next one does not take back."""
    plain = [_plain(sentence) for sentence in sentences]
    return [
        sentence
        for sentence, text, following in zip(sentences, plain, [*plain[1:], ""], strict=False)
        if not _SARCASM.search(text) and not _RETRACTION.match(following)
    ]


def warns_off(sentences: list[str]) -> bool:
    """Whether a comment tells everyone, with no "if" or "unless", not to take the course."""
    return any(
        _WARNING_OFF.search(text) and not _CONDITION.search(text) for text in map(_plain, sentences)
    )


def _plain(sentence: str) -> str:
    return sentence.lower().replace("’", "'")
