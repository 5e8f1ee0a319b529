"""Chat's short forms, spelled out."""

import re

_FULL_FORMS = {
    "abt": "about", "b4": "before", "cuz": "because", "hw": "homework",
    "ppl": "people", "qtr": "quarter", "rly": "really", "sched": "schedule", "sem": "semester",
    "smth": "something", "sth": "something", "til": "until", "u": "you", "ur": "your",
    "w/": "with", "w/o": "without", "wat": "what", "wats": "whats", "wen": "when", "wut": "what",
    "wk": "week", "rn": "now", "tho": "though", "gonna": "going to", "n": "and", "r": "are",
    "w": "with",
}  # fmt: skip
_FILLERS = r"lo+l|lmf?ao|tbh|ngl|fr|um+|uh+|hm+|bro|bruh|dude|pls|plz|haha+|omg|btw|lowkey|imo"
# A letter may be a day, as in "m w f", or a language, as in "learn r".
_NOT_BESIDE = {
    "m",
    "t",
    "tu",
    "th",
    "f",
    "w",
    "learn",
    "use",
    "uses",
    "using",
    "in",
    "or",
    "no",
    "on",
}


def spelled_out(text: str) -> str:
    """Without "lol" and the like, unless there is nothing else."""
    typed = text.split()
    plain = ["", *(word.casefold().strip(",.?!") for word in typed), ""]
    for at, word in enumerate(typed):
        before, own, after = plain[at : at + 3]
        is_letter = len(own) == 1 and own != "u"
        is_in_doubt = is_letter and (
            not after or before in _NOT_BESIDE or after in ("f", "th", "only")
        )
        if own in _FULL_FORMS and not is_in_doubt and not word.isupper():
            typed[at] = word.casefold().replace(own, _FULL_FORMS[own], 1)
        elif re.fullmatch(_FILLERS, own):
            typed[at] = "," if word.endswith(",") and at else ""
    return " ".join(filter(None, typed)).replace(" ,", ",") or text
