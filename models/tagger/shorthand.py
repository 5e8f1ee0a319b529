"""A class's shorthand, spelled out. The encoder does not know that "hw3" is homework."""

import re

# "OH" is left out: in chemistry it is not office hours.
_SPELLED = {
    "hw": "homework",
    "hws": "homeworks",
    "hmwk": "homework",
    "pset": "problem set",
    "psets": "problem sets",
    "proj": "project",
    "mt": "midterm",
    "lec": "lecture",
    "ch": "chapter",
    "prof": "professor",
    "profs": "professors",
    "ta": "teaching assistant",
    "tas": "teaching assistants",
    "ec": "extra credit",
    "pts": "points",
    "ppl": "people",
    "wk": "week",
    "tues": "tuesday",
    "weds": "wednesday",
    "thurs": "thursday",
    "fri": "friday",
    "tmrw": "tomorrow",
    "tmr": "tomorrow",
    "rn": "right now",
    "pls": "please",
    "plz": "please",
    "idk": "i don't know",
    "lmk": "let me know",
    "nvm": "never mind",
    "bc": "because",
}
_BEFORE_A_NUMBER = {"q": "question", "ps": "problem set"}

_SHORTHAND = re.compile(
    rf"\b(?:{'|'.join(_SPELLED)})(?![a-z_])|\b(?:{'|'.join(_BEFORE_A_NUMBER)})(?=\d)",
    re.IGNORECASE | re.ASCII,
)


def spelled_out(message: str) -> str:
    def spell(found: re.Match[str]) -> str:
        gap = " " if found.string[found.end() : found.end() + 1].isdecimal() else ""
        return (_SPELLED | _BEFORE_A_NUMBER)[found[0].lower()] + gap

    return _SHORTHAND.sub(spell, message)
