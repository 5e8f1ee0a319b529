"""What a student types after /rate: courses, and their stars or some words."""

import re

from db.errors import UserError
from db.schema.campus import Course
from handlers.core.command import Choice, Unclear, find_each
from handlers.core.context import Context
from handlers.language.course_names import code_length, exact_course, find_course

TAKEN, REMOVE = "taken", "remove"
_SYNONYMS = {TAKEN: TAKEN, "took": TAKEN, REMOVE: REMOVE, "delete": REMOVE, "clear": REMOVE}
_NUMBER = r"[+-]?\d*[.,]?\d+"
_UNIT = r"(?: ?(?:/|out of) ?5)?(?: ?(?:stars?|★))?"
_VERDICT = rf"{_NUMBER}(?: ?/ ?\d+)?{_UNIT}|{'|'.join(_SYNONYMS)}"
_LONGEST_NAME_IN_WORDS = 4
MOST_AT_ONCE = 40

Verdict = float | str  # Stars, TAKEN or REMOVE.


def verdict(_: Context, text: str) -> Verdict:
    if text.casefold() in _SYNONYMS:
        return _SYNONYMS[text.casefold()]
    number = re.fullmatch(f"({_NUMBER}){_UNIT}", text, re.IGNORECASE)
    stars = float(number[1].replace(",", ".")) if number else 0
    if not 0.5 <= stars <= 5 or stars % 0.5:
        raise ValueError(f"expected 0.5 to 5 in half stars, or “{TAKEN}”, or “{REMOVE}”")
    return stars


def split_line(context: Context, line: str) -> dict[str, str]:
    """Split a typed line into the course and what is said of it: "CS 124 4.5", "CS124 loved it"."""
    words = line.split()
    text = " ".join(words)
    if text.casefold() == "list":
        return {}
    if len(_listed(context, text)) > 1 or _has_several_parts(context, text):
        return {"courses": text}
    if quoted := re.fullmatch(r'["“]([^"”]+)["”] ?(.*)', text):
        return {"course": quoted[1]} | _opinion(quoted[2])
    if words[0].casefold() in _SYNONYMS and len(words) > 1:
        return {"course": " ".join(words[1:]), "stars": words[0]}
    ending = re.fullmatch(rf"(.+?),? ({_VERDICT})", text, re.IGNORECASE)
    if exact_course(context, text):
        return {"course": text}
    if ending and exact_course(context, ending[1]):
        return {"course": ending[1], "stars": ending[2]}
    sizes = range(1, _LONGEST_NAME_IN_WORDS + 1)
    codes = [size for size in sizes if exact_course(context, " ".join(words[:size]))]
    if codes:
        # In "MATH 1 a fine class" the course is not MATH 1A.
        size = max(
            (n for n in codes if words[n - 1].casefold() not in ("a", "i")), default=codes[0]
        )
        return {"course": " ".join(words[:size])} | _opinion(" ".join(words[size:]))
    # In "CS 999" the number belongs to a mistaken code.
    if ending and not re.fullmatch(r"\d{2,}", ending[2]):
        return {"course": ending[1], "stars": ending[2]}
    named = re.fullmatch(r"(.+?)(?:[:,]| [-–]) (.+)|(\D{1,12}\d\w*) (.+)", text)
    if named:
        name, after_name, code, after_code = named.groups()
        return {"course": name or code} | _opinion(after_name or after_code)
    return {"course": text}


def _opinion(text: str) -> dict[str, str]:
    return {"stars" if re.fullmatch(_VERDICT, text, re.IGNORECASE) else "comment": text}


def find_verdicts(context: Context, text: str) -> list[tuple[Course, Verdict]]:
    """Reads "CS50 5, CS61 4.5, stat 110 taken". A course with no verdict takes the next one."""
    listed = _listed(context, text) or [_ending(part) for part in _parts(text)]
    if len(listed) > MOST_AT_ONCE:
        raise UserError(f"That is more than {MOST_AT_ONCE} courses. Nothing was saved.")
    if unrated := [name for name, said in listed if not said]:
        raise UserError(
            f"How many stars for “{unrated[0]}”? Put a number, or “{TAKEN}”, after it. "
            "Nothing was saved."
        )

    def rated(_: Context, entry: str) -> tuple[Course, Verdict]:
        name, _space, said = entry.rpartition(" ")
        try:
            return find_course(context, name), verdict(context, said)
        except Unclear as unclear:
            choices = [Choice(label, f"{value} {said}") for label, value in unclear.choices]
            raise Unclear(f"{unclear} Nothing was saved.", choices) from None
        except ValueError as error:
            raise UserError(f"{name} has “{said}”; {error}. Nothing was saved.") from None

    found = find_each(context, [f"{name} {said}" for name, said in listed], rated, ", ")
    return list({course.course_id: (course, said) for course, said in found}.values())


def _parts(text: str) -> list[str]:
    return [part.strip() for part in re.split(r";|,(?!5\b)", text) if part.strip()]


def _ending(part: str) -> tuple[str, str]:
    """A part's course, and the verdict that it ends in, if any."""
    found = re.fullmatch(rf"(?i)(.+?):? (\d(?:[.,]\d)?|{'|'.join(_SYNONYMS)}){_UNIT}", part)
    return (found[1], found[2].replace(",", ".")) if found else (part, "")


def _has_several_parts(context: Context, text: str) -> bool:
    """Whether commas divide it into parts that each end in stars or open with a code."""
    parts = _parts(text)
    return len(parts) > 1 and (
        all(_ending(part)[1] for part in parts)
        or all(code_length(context, p.split()) for p in parts)
    )


def _listed(context: Context, text: str) -> list[tuple[str, str]]:
    """Each code and its verdict. Empty unless the text holds only those."""
    marked = re.sub(r"(?i)(?<=\d)(?: ?(?:/|out of) ?5\b)? ?(?:stars?\b|★)|(?<=\d)/5\b", "", text)
    tokens = re.findall(r"(?<!\S)\d,5(?!\w)|[^\s,;=]+", re.sub(r":(?!\d{3})", " ", marked))
    tokens = [
        token for token in tokens if token.casefold() not in ("and", "&", "both", "all", "each")
    ]
    opening = tokens.pop(0) if tokens and tokens[0].casefold() in _SYNONYMS else ""
    listed, waiting = list[tuple[str, str]](), list[str]()
    while tokens:
        if waiting and re.fullmatch(rf"\d\d?|\d?[.,]\d+|{'|'.join(_SYNONYMS)}", tokens[0], re.I):
            listed += [(name, tokens[0].replace(",", ".")) for name in waiting]
            waiting, tokens = [], tokens[1:]
        elif size := code_length(context, tokens):
            waiting.append(" ".join(tokens[:size]))
            tokens = tokens[size:]
        else:
            return []
    return [*listed, *((name, opening) for name in waiting)]
