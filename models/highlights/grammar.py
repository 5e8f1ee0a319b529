"""What a language model may say of some quotes, as a grammar for llama.cpp.

Left free, a small model paraphrases, and no rule can tell a true paraphrase from a false one. So it
chooses among the quotes' own statements, decides where each ends, and joins them.
"""

import json
import re
from collections.abc import Callable, Iterator, Sequence

from models.highlights.faithful import faithful_part
from models.highlights.text import clauses, leans_on_context, stands_alone

_AFTERTHOUGHT = re.compile(
    r"(?i),? (?:because|since|which|but|so (?:you|it|be|make|do|don\S+|the|I))\b"
    r"|, (?:and|so|especially|as)\b|[;:]|\([^()]*\)\W*$| [-–—]+ "
)
_OPENS_WITH_A_PRONOUN = re.compile(r"(?i)(?:it|its|this (?!class|course))\b")


def grammar(quotes: Sequence[str], sentences: int) -> str:
    """Empty if nothing can be said. A sentence is one statement, or two from different quotes."""
    by_quote = [own for quote in quotes if (own := list(_statements(quote)))]
    if not by_quote:
        return ""
    rules = [f"root ::= {' | '.join(f'from{at}' for at in range(len(by_quote)))}"]
    for at, own in enumerate(by_quote):
        others = [text for other in by_quote if other is not own for text in other]
        rules.append(f'from{at} ::= {_one_of(own, str.upper)} {_sequel(others, sentences)} "."')
    return "\n".join(rules)


def _sequel(others: list[str], sentences: int) -> str:
    if not others:
        return ""
    if sentences > 1:
        return f'". " {_one_of(others, str.upper)}'
    return f'((", and " | ", but ") {_one_of(others, str.lower)})?'


def _one_of(texts: list[str], case: Callable[[str], str]) -> str:
    # "TFs are kind" keeps its capital.
    opened = (text if text[1].isupper() else case(text[0]) + text[1:] for text in texts)
    return f"({' | '.join(json.dumps(text, ensure_ascii=False) for text in opened)})"


def _statements(quote: str) -> Iterator[str]:
    """Each clause that stands alone, whole and without each afterthought."""
    for index, clause in enumerate(clauses(quote)):
        if leans_on_context(clause) or (index and _OPENS_WITH_A_PRONOUN.match(clause)):
            continue
        for end in [*(found.start() for found in _AFTERTHOUGHT.finditer(clause)), len(clause)]:
            text = clause[:end].rstrip(".!, ")
            if stands_alone(text) and faithful_part(f"{text}.", [quote], 1):
                yield text
