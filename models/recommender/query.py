"""What a student asks for, read from their own words: "easy music class, not in spring"."""

import re
from dataclasses import dataclass
from typing import Any

from db.schema.levels import Level
from db.schema.terms import SEASON_WORDS
from models.recommender.words import CHORES

LEVELS = {"introductory": Level.INTRODUCTORY, "graduate": Level.GRADUATE}

_NOT = r"(?:not|no|non|without|except|avoid|nothing|(?:don['’]?t|do not) (?:like|want)|hate)"
_SEASON = f"(?:{SEASON_WORDS})"
_HOURS = (
    r"(?:(?:under|below|less than|fewer than|no more than|at most|up to|max(?:imum)?|<=?|≤) ?)?"
    r"(?<![\w.])(\d{1,3}(?:\.\d+)?) ?(?:hours?|hrs?|h)\b(?: ?(?:a |per |/ ?)(?:week|wk)\b)?"
    r"(?: (?:or (?:less|fewer)|max)\b)?"
)
_AT_LEAST = r"(?:\b(?:over|above|(?<!no )more than|at least)|>=?) ?\d[\d.]* ?(?:hours?|hrs?|h)\b"
_EASY = (
    rf"\b(?:{_NOT} (?:too |very |a lot of |much )*(?:hard|difficult|heavy|work)"
    r"|(?:low|light|little|small)[ -](?:work(?:load)?|effort|hours)"
    r"|easy|easier|easiest|chill|gems?|(?<!of )(?<!and )light(?= \w))\b"
)


@dataclass(frozen=True)
class Query:
    topic: str = ""
    unwanted: str = ""
    like: str = ""  # A course, as the student named it.
    department: str = ""
    season: str = ""
    max_hours: float | None = None
    min_hours: float | None = None
    easy: bool = False
    level: Level | None = None  # Unless it is GRADUATE, graduate courses are left out.


def parse_query(text: str) -> Query:
    """Take out the phrases that are filters. What is left is the topic."""
    rest = re.sub(rf"(?i)\b(?:no|without) (?={CHORES})", "no-", " ".join(text.split()))

    def take(pattern: str) -> re.Match[str] | None:
        nonlocal rest
        found = re.search(pattern, rest, re.IGNORECASE)
        rest = re.sub(pattern, ",", rest, flags=re.IGNORECASE)
        return found

    query: dict[str, Any] = {}
    if found := take(_AT_LEAST):
        query["min_hours"] = float(re.findall(r"\d+(?:\.\d+)?", found[0])[0])
    if found := take(_HOURS):
        query["max_hours"] = float(found[1])
    take(rf"\b{_NOT} (?:an? |too )?(?:easy|grad(?:uate)?)\b")
    query["easy"] = bool(take(_EASY))
    if found := take(rf"\b{_NOT} (?:in )?(?:the )?(fall|spring)\b"):
        query["season"] = "spring" if found[1].casefold() == "fall" else "fall"
    if found := take(rf"\b({_SEASON})\b(?! of )(?: (?:term|semester|quarter|20\d\d)\b)?"):
        query["season"] = found[1].casefold().replace("autumn", "fall")
    if take(r"\b(?:grad|graduate|phd|doctoral)\b(?:[ -]level\b)?"):
        query["level"] = Level.GRADUATE
    like = r"\b(?<!\bi )(?<!would )(?<!d )(?<!n.t )(?<!not )(?<!nt )(?:like|similar to) ([^,;]+)"
    if found := take(like):
        query["like"] = re.split(r" (?:but|with|without|that|which)\b", found[1])[0].strip(" .?!")
        rest += found[1].removeprefix(query["like"])
    if found := take(rf"\b{_NOT} ([^,;.]+)"):
        query["unwanted"] = found[1]
    rest = re.sub(r"(?i)\bintro to\b", "introduction to", rest)  # As titles have it.
    if take(r"\b(?:intro|introductory|beginners?)\b"):
        query.setdefault("level", Level.INTRODUCTORY)
    return Query(topic=" ".join(re.findall(r"[^\s,;]+", rest)), **query)
