"""English negations and stop words, in lower case. A caller adds what its own job needs."""

from collections.abc import Iterable


def word_set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def any_of(words: Iterable[str]) -> str:
    """A pattern for any one of these words. It has no word boundaries."""
    return f"(?:{'|'.join(sorted(words))})"


_BEFORE_NT = word_set("ai are ca could did do does had has have is should was were wo would")
_PARTICLES = word_set("neither never no nor not")

# Without apostrophes, as `db.schema.keys.words` gives them.
NEGATIONS = _PARTICLES | {"cannot"} | {f"{verb}nt" for verb in _BEFORE_NT}
# In "hardly useful" and "few exams", these have the effect of a negation.
NEAR_NEGATIONS = word_set("barely few hardly least less little rarely without")

# The same negations as patterns, which match with or without the apostrophe.
NEGATED_VERB = rf"(?:{any_of(_BEFORE_NT)}n['’]?t|cannot)"
NEGATION = rf"(?:{any_of(_PARTICLES)}|{NEGATED_VERB})"

# Left out of a name's initials.
LINKING_WORDS = word_set("and for in of the")
# The commonest words of sentences. "If", "for" and "while" are not here: a course may teach them.
FUNCTION_WORDS = word_set(
    """a an any are be can do does has have how i in is it me my not of on please some that the
    there to was we what when which will with you"""
)
# Words that name no subject, in a catalog or in a request.
STOP_WORDS = (FUNCTION_WORDS | LINKING_WORDS) | word_set(
    """about after all also am anything as at been but by class classes could course courses find
    from get give good had if im interest interested interesting into its just like ll looking m
    more most need one or other our really recommend s semester should show so something student
    students stuff such suggest t take than their them these they thing things this those through
    up us ve very want were while who would your"""
)
