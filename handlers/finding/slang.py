"""What students everywhere call some subjects. A campus's own go under `shorthand`."""

import re

_SLANG = {
    "ai": "artificial intelligence",
    "algos?": "algorithms",
    "bio": "biology",
    "calc": "calculus",
    "diff ?eqs?": "differential equations",
    "dsa": "data structures",
    "gen ?chem": "general chemistry",
    "hci": "human computer interaction",
    "lin ?alg": "linear algebra",
    "macro": "macroeconomics",
    "ml": "machine learning",
    "multivar": "multivariable",
    "nlp": "natural language processing",
    "orgo|o-? ?chem": "organic chemistry",
    "os": "operating systems",
    "p-?chem": "physical chemistry",
    "poli ?sci": "political science",
    "stats": "statistics",
    "thermo": "thermodynamics",
}


def spelled_out(text: str) -> str:
    for slang, meaning in _SLANG.items():
        text = re.sub(rf"(?i)(?<![\w-])(?:{slang})(?![\w-])", meaning, text)
    return text
