"""Cuts a comment into sentences, clauses and words. Sentences and clauses stay verbatim."""

import re
from functools import lru_cache

from models.text.terms import tokens

Words = tuple[str, ...]  # In lower case.

MAX_COMMENT_CHARACTERS = 10_000
# A sentence is screened and then parsed, and most are one clause, so recent results are kept.
RECENT = 64

_SENTENCE_END = re.compile(
    r"""(?<=[.!?]) (?<!\b[A-Z]\.) (?<!\.[a-z]\.) (?<!\b(?i:dr|mr|ms|vs|ex)\.)
        (?<!\b(?i:mrs|etc|esp)\.) (?<!\b(?i:prof)\.) \s+
      | (?:(?<=\b[A-Z]\.)|(?<=\betc\.)) \s+  # not an initial, in "an easy A. The exams"
        (?=(?:The|This|There|They|It|If|I|You|We|But|However|Also|Overall)\b(?!\.))
      | (?<=[a-z)][.!?:]) (?=[A-Z][a-z]*[ '’])  # a lost line break
      | \s*\n\s*""",
    re.VERBOSE,
)
# "Hard, but they pay off" stays whole: cutting it would change what it says about one thing.
_CLAUSE_END = re.compile(
    r";\s|\s[-–—]{1,2}\s|,?\s(?:but|although|though)\s(?=(?:the|there|I|you|be|make|do|just)\b)"
)
_LEAD_IN = re.compile(
    r"""(?: [-–—•*\s]+ | \(?\d[.)]\s
          | (?: and|but|so|also|plus|however|overall|additionally|finally|lastly|moreover|yes
              | furthermore|otherwise|that\ said|that\ being\ said|with\ that\ said|in\ addition
              | on\ the\ other\ hand|again|still|nevertheless|nonetheless|secondly|firstly
              | (?:first|second|third)(?=,)
            ) \b (?!\ (?:much|many|to)\b) [,:]?\s
        )*""",
    re.VERBOSE | re.IGNORECASE,
)
_FRAGMENT = re.compile(
    r"^(?:not only|which|because)\b|^(?:though|although|whereas)\b(?!.*, )"
    r"|\b(?:and|or|but|the|an|which|your|my|even)\W*$"
    r"|\b(?:a|of|to|that|with|for|is|are)$|[:,]$|(?:[,;:]| and| are| is) \d\.$"
    r"|\b(?:of|by|for|in) \w+ing$",
    re.IGNORECASE,
)
_POINTS_BACK = re.compile(
    r"(?i)(?:these|those|they|that|them|both(?= of| are| were)|either|then|instead|as such"
    r"|as a result|therefore|thus|hence|for (?:example|instance|this reason)|because of|similarly"
    r"|likewise|besides|other than|if you do(?:n['’]?t| not)?(?=,)|(?:one|two|three)(?=,)|combine"
    r"|(?:the next|another) (?:issue|thing)|(?:\S+ ){1,4}(?:for it$|that (?:background|one|part))"
    r"|(?:\w+ ){0,3}(?:changed|does|did|makes?) that(?! \w)|it (?:is|was) (?:split|based|due)"
    r"|.*\bthe (?:latter|former)|this (?:translates|leads|results)"
    r"|this (?:is|was|means|makes|made|can|will|allows)(?! (?:an?|the|one of|\w+ly)\b))\b"
)
_SCARE_QUOTES = re.compile('["“”]')  # Quotation marks, as in a "fun" class, can reverse a word.


def sentences(comment: str) -> list[str]:
    """The comment's sentences, as far as `MAX_COMMENT_CHARACTERS`."""
    found = _SENTENCE_END.split(comment[:MAX_COMMENT_CHARACTERS])
    if len(comment) > MAX_COMMENT_CHARACTERS:
        found.pop()
    return [sentence for sentence in found if sentence]


def clauses(sentence: str) -> list[str]:
    """The parts of a sentence that can stand alone, without openers such as "Also,"."""
    parts = (_LEAD_IN.sub("", part, count=1).rstrip(" ,") for part in _CLAUSE_END.split(sentence))
    return [part for part in parts if part]


def stands_alone(clause: str) -> bool:
    """Whether a clause can be quoted without seeming cut off, or meaning its opposite."""
    balanced = clause.count("(") == clause.count(")")
    return balanced and not _FRAGMENT.search(clause) and not _SCARE_QUOTES.search(clause)


def refers_back(clause: str) -> bool:
    """Whether it points back to something that a reader of it alone would not have."""
    return bool(_POINTS_BACK.match(clause))


def cased_words(text: str) -> list[str]:
    """Words, commas and question marks, with "n't" spelled out and case kept."""
    plain = text.replace("’", "'").replace("won't", "will not").replace("can't", "can not")
    found = tokens(plain.replace("n't", " not").replace("N'T", " not"))
    return [token.rstrip("+#") for token in found if token[1:] or token.isalnum() or token in ",?"]


@lru_cache(RECENT)
def words(text: str) -> Words:
    return tuple(cased_words(text.lower()))
