"""Which side a sentence takes on what was asked: that there is a curve, say, or none."""

import re
from collections.abc import Sequence

from models.meaning.facets import Facet, spaced
from models.text.vader import polarity_scores

_NOT = r"(?:no|not|never|without|(?:is|are|was|were|do|does|did|ca|wo)nt|zero|optional)"
_DENIED_BEFORE = re.compile(rf" {_NOT}(?: \w+){{0,3}}$")
_DENIED_AFTER = re.compile(rf"(?: \w+){{0,2}} {_NOT} ")
_CLEAR_FEELING = 0.3  # VADER's compound score.


def stance(sentence: str, facets: Sequence[Facet]) -> int:
    """1 for yes or good, -1 for no or bad, and 0 for neither."""
    plain = spaced(sentence)
    for facet in facets:
        if facet.stated and facet.is_narrow and (found := facet.said.search(plain)):
            return -1 if is_denied(plain, found) else 1
    feeling = polarity_scores(sentence)["compound"]
    return 0 if abs(feeling) < _CLEAR_FEELING else 1 if feeling > 0 else -1


def is_denied(plain: str, found: re.Match[str]) -> bool:
    before = _DENIED_BEFORE.search(plain, 0, found.start())
    return bool(before or _DENIED_AFTER.match(plain, found.end()) or found[0].startswith(" uncurv"))
