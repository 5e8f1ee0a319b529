"""Claims that no fixed statement covers: plain facts about a course, and its own complaints."""

import re

from models.comments.clauses import Words
from models.comments.facets import facets, is_denied, spaced
from models.comments.lexicon import Claim, specific_aspects

FACT = "fact"  # Opens the key of each.
COMPLAINT = Claim("con", "complaint", "")

# What follows one of these is wished for, supposed or heard, and no fact.
_UNREAL = re.compile(
    r" (?:if|unless|wish|wished|would|should|could|might|maybe|hope\w*|heard|supposed|used to"
    r"|whether"
    r"|other (?:classes|courses)|last year|previous years?|not sure"
    r"|think|guess|suggest\w*|recommend) "
)
_COMPLAINING = re.compile(
    r" (?:(?:only|one|main|biggest|major|my) (?:\w+ )?(?:complaint|gripe|downside|drawback"
    r"|criticism"
    r"|critique|con|frustration|qualm)s? (?:(?:with|about|of|to) (?:the|this) (?:class"
    r"|course) )?(?:is|was|are|would be)"
    r"|(?:the|a) (?:downside|drawback|worst part) (?:\w+ ){0,4}(?:is|was)"
    r"|(?:was|is|were|are|found it|felt|got) (?:very |really |a bit |so |quite |pretty "
    r"|extremely |incredibly )?"
    r"(?:frustrating|annoying|disappointing) (?:that|how|when|because|to|as|since)"
    r"|(?:never|rarely) (?:got|received|get|receive) (?:\w+ ){0,3}(?:feedback|grades)"
    r"|(?:there (?:is|was|are|were)|you get|given|with|and) (?:\w+ ){0,2}(?:no|little|lack of)"
    r" (?:\w+ )?(?:feedback|rubrics?|guidance|solutions|practice (?:exams"
    r"|problems))) "
)
_SOFTENED = re.compile(
    r" (?:but|however|though|although|if|not (?:more|longer)|too short|more of|love\w*|great|good"
    r"|amazing|wish|end|ends|ended|over|sooner|earlier|fine|worth|no (?:complaint|downside)s?) "
)


def details(clause: str, lowered: Words) -> set[Claim]:
    """Each is shown as its quote. A fact and its denial are two claims of one theme."""
    if "?" in lowered:
        return set()
    plain = spaced(clause)
    if _COMPLAINING.search(plain) and not _SOFTENED.search(plain):
        return {COMPLAINT._replace(key=" ".join(specific_aspects(lowered)[:1]) or plain)}
    stated = {name: facet.stated for name, facet in facets().items() if facet.stated}
    claims = {
        Claim(
            "advice", name, "", key=f"{FACT} {is_denied(plain, found) or ' no ' in found[0] + ' '}"
        )
        for name, pattern in stated.items()
        if (found := pattern.search(plain))
    }
    return set() if not claims or _UNREAL.search(plain) else claims


def is_fact(claim: Claim) -> bool:
    return claim.key.startswith(FACT)
