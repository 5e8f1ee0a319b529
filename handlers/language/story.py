"""What students tell of themselves around a request: "I work at the library until noon, so…"."""

import re
from collections.abc import Iterable, Iterator

from handlers.language.tokens import Kind, Token

_WISHES = r"(?:want|wanna|need|like|love|enjoy|prefer|interested|into|looking|hop|curious|trying)"
_STORY = re.compile(
    rf"(?i)\b(?:(?:i(?:'?m|'?ve| am)?|my) (?!(?:\w+ ){{0,2}}{_WISHES})|that'?s when |gotta )"
    r"(?:(?!\b(?:so|but|what|which|any|about|something|class(?:es)?|courses?)\b)[^,;.?!])*"
)
# Wordings that the grammar would misread, each with one that it reads.
_REWORDINGS = {
    r"\bmy (?:[a-z-]+ )?(?:job|shifts?|internship|practice|work) (?:is|are|runs?|goes) ": "i work ",
    r"\b(class(?:es)?|courses?|ones|that|which) (?:would |will )?works?(?: for me)?\b": r"\1",
    r"\bafternoons? (?:or|and) evenings?\b": "after 12pm",
    # A reason that follows a refusal with no comma: "nothing before noon i won't wake up".
    r"\b(no(?:thing)? (?:(?!but\b)[\w:]+ ){1,3})(?=i (?:will not|won'?t|don'?t) \w)": r"\1, ",
}
_CLOCK = r"\bnoon\b|\b\d\d?(?::\d\d)? ?[ap]m\b|(?<=\bat )\d\d?(?::\d\d)?\b"


def in_plain_terms(text: str) -> str:
    """ "My lab job is 1-6" is "I work 1-6", and "over by then" repeats the time before it."""
    for pattern, wording in _REWORDINGS.items():
        text = re.sub(pattern, wording, text, flags=re.IGNORECASE)

    def repeated(found: re.Match[str]) -> str:
        clocks = re.findall(_CLOCK, text[: found.start()], re.IGNORECASE)
        return f"{found[1]} {clocks[-1]}" if clocks else found[0]

    return re.sub(r"(?i)\b(by|before|after) (?:then|that)\b(?! \w+s\b)", repeated, text)


def without_workplaces(tokens: Iterable[Token]) -> Iterator[Token]:
    """Where one works must not part "I work" from its times."""
    is_at_work = is_place = False
    for token in tokens:
        if token.kind == Kind.FILLER:
            is_place |= is_at_work and token.text.casefold() in ("at", "in", "for")
        elif is_place and token.is_weak:
            token = token._replace(kind=Kind.FILLER, is_weak=False)
        else:
            is_at_work, is_place = token.kind == Kind.BUSY and " " in token.text, False
        yield token


def without_story(text: str, rest: str) -> str:
    """`rest` is what the conditions left of `text`. The story's words in it are no topic."""
    told = set(" ".join(_STORY.findall(text)).split()) - set(_STORY.sub(" ", text).split())
    return re.sub(r"[^\s,;]+", lambda word: "" if word[0] in told else word[0], rest)
