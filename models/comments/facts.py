"""Claims that no fixed statement covers: plain facts about a course, and its own complaints."""

import re

from models.comments.clauses import Words
from models.comments.facets import facets, is_denied, spaced
from models.comments.lexicon import Claim, specific_aspects

FACT = "fact"  # The start of every fact's key.
COMPLAINT = Claim("con", "complaint", "")

# A clause with one of these is a wish, a supposition or hearsay, and states no fact.
_HYPOTHETICAL = re.compile(
    r" (?:if|unless|whether|wish|wished|would|should|could|might|maybe|hope\w*|heard|supposed"
    r"|used to|other (?:classes|courses)|last year|previous years?|not sure|think|guess"
    r"|suggest\w*|recommend) "
)
_COMPLAINT_FORMS = (
    r"(?:only|one|main|biggest|major|my) (?:\w+ )?"
    r"(?:complaint|gripe|downside|drawback|criticism|critique|con|frustration|qualm)s? "
    r"(?:(?:with|about|of|to) (?:the|this) (?:class|course) )?(?:is|was|are|would be)",
    r"(?:the|a) (?:downside|drawback|worst part) (?:\w+ ){0,4}(?:is|was)",
    r"(?:was|is|were|are|found it|felt|got) "
    r"(?:(?:very|really|a bit|so|quite|pretty|extremely|incredibly) )?"
    r"(?:frustrating|annoying|disappointing) (?:that|how|when|because|to|as|since)",
    r"(?:never|rarely) (?:got|received|get|receive) (?:\w+ ){0,3}(?:feedback|grades)",
    r"(?:there (?:is|was|are|were)|you get|given|with|and) (?:\w+ ){0,2}(?:no|little|lack of) "
    r"(?:\w+ )?(?:feedback|rubrics?|guidance|solutions|practice (?:exams|problems))",
)
_COMPLAINING = re.compile(f" (?:{'|'.join(_COMPLAINT_FORMS)}) ")
# "My only complaint is that it had to end" is praise.
_SOFTENED = re.compile(
    r" (?:but|however|though|although|if|not (?:more|longer)|too short|more of|love\w*|great|good"
    r"|amazing|wish|end|ends|ended|over|sooner|earlier|fine|worth|no (?:complaint|downside)s?) "
)


def facts_and_complaints(clause: str, lowered: Words) -> set[Claim]:
    """Each is shown as its quote. A fact and its denial are two claims of one theme."""
    if "?" in lowered:
        return set()
    plain = spaced(clause)
    if _COMPLAINING.search(plain) and not _SOFTENED.search(plain):
        return {COMPLAINT._replace(key=" ".join(specific_aspects(lowered)[:1]) or plain)}
    claims = set()
    for facet in facets().values():
        if facet.stated and (found := facet.stated.search(plain)):
            denied = is_denied(plain, found) or "no" in found[0].split()
            claims.add(Claim("advice", facet.name, "", key=f"{FACT} {denied}"))
    return set() if claims and _HYPOTHETICAL.search(plain) else claims


def is_fact(claim: Claim) -> bool:
    return claim.key.startswith(FACT)
