"""Departments and divisions, by code, name or campus shorthand."""

import re
from collections import defaultdict

from db.answers import lookup
from db.answers.store import Answers
from db.ingest.harvard.conventions import DIVISION_SHORTHAND, SHORTHAND
from db.schema.campus import Department
from db.schema.keys import code_key, split_code, words
from handlers.choosing.recommender import catalog_of
from handlers.core.command import Choice, Unclear
from handlers.core.context import Context
from handlers.language.typos import Speller

_SHORTEST_CUT = 3  # Letters of each word of a name.
_SLANG = {
    "ai": "artificial intelligence",
    "algos?": "algorithms",
    "bio": "biology",
    "calc": "calculus",
    "cog ?sci": "cognitive science",
    "comp(?= (?:bio|chem|ling|neuro|phys))": "computational",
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


def expand_slang(text: str) -> str:
    for slang, meaning in _SLANG.items():
        text = re.sub(rf"(?i)(?<![\w-])(?:{slang})(?![\w-])", meaning, text)
    return text


class _Subjects:
    def __init__(self, answers: Answers) -> None:
        self.departments = {row.department: row for row in answers.select(Department)}
        self.divisions = sorted({row.division for row in self.departments.values()} - {""})
        # Each spelling of a department, with the subject that starts its codes.
        self.spellings: dict[str, list[tuple[str, Department]]] = defaultdict(list)
        for department, code in lookup.example_codes(answers).items():
            if row := self.departments.get(department):
                subject = code_key(split_code(code)[0])
                for spelling in dict.fromkeys(
                    [code_key(row.department), subject, code_key(row.name)]
                ):
                    self.spellings[spelling].append((subject, row))
        self.spellings.pop("", None)
        self.names = {tuple(words(row.name)) for row in self.departments.values()}
        self.speller = Speller(self.spellings)


def _meanings(context: Context, text: str) -> list[tuple[str, Department]]:
    spellings, key = context.answers.derived(_Subjects).spellings, code_key(text)
    configured = {
        code_key(short): full for short, full in context.campus.settings.shorthand.items()
    }
    for spelling in (configured.get(key, ""), key, SHORTHAND.get(key, "")):
        if found := spellings.get(wanted := code_key(spelling)):
            # A code of its own beats another department's name.
            return [pair for pair in found if code_key(pair[1].department) == wanted] or found
    return _cut_short(context, text)


def _cut_short(context: Context, text: str) -> list[tuple[str, Department]]:
    """ "applied math" and "comp sci", if only one department's name starts so."""
    known, typed = context.answers.derived(_Subjects), words(text)
    if len(typed) < 2 or min(map(len, typed)) < _SHORTEST_CUT:
        return []
    names = [
        name
        for name in known.names
        if len(name) == len(typed) and all(map(str.startswith, name, typed, strict=True))
    ]
    return known.spellings.get(code_key(" ".join(names[0])), []) if len(names) == 1 else []


def _spelled_in_full(context: Context, text: str) -> list[tuple[str, Department]]:
    """ "italian" for ITAL, where no catalog gives that name."""
    spellings, word = context.answers.derived(_Subjects).spellings, text.casefold()
    starts = (word[:size] for size in range(len(word) - 2, _SHORTEST_CUT, -1))
    return next(filter(None, map(spellings.get, starts)), []) if word.isalpha() else []


def _near(context: Context, text: str) -> list[tuple[str, Department]]:
    known = context.answers.derived(_Subjects)
    return [pair for near in known.speller.near(code_key(text)) for pair in known.spellings[near]]


def subjects(context: Context, text: str, allow_typos: bool = False) -> list[str]:
    """The keys of the subjects that this could stand for."""
    found = _meanings(context, text) or _spelled_in_full(context, text)
    if not found and allow_typos:
        found = _near(context, text)
    return [subject for subject, _ in found]


def exact_department(context: Context, text: str) -> Department | None:
    found = _meanings(context, text)
    return found[0][1] if len(found) == 1 else None


def department_or_subject(context: Context, text: str) -> Department | None:
    """A code's subject, such as BILD, may be only one of its department's."""
    is_subject = text.upper() in context.answers.derived(_subjects_of_codes)
    return exact_department(context, text) or (
        Department(text.upper(), "", "") if is_subject else None
    )


def _subjects_of_codes(answers: Answers) -> set[str]:
    return set(catalog_of(answers).names("department"))


def find_department(context: Context, text: str) -> Department:
    if department := exact_department(context, text):
        return department
    near = dict.fromkeys(_choice(row) for _, row in _near(context, text))
    choices = (suggest_departments(context, text) or list(near))[:5]
    hint = (
        "Did you mean one of these?" if choices else "Use the letters that start its course codes."
    )
    raise Unclear(f"No one department is called “{text}”. {hint}", choices)


def suggest_departments(context: Context, text: str) -> list[Choice]:
    key, known = code_key(text), context.answers.derived(_Subjects)
    meant = [row for _, row in _meanings(context, text)]
    begun = [
        row for name, pairs in known.spellings.items() if name.startswith(key) for _, row in pairs
    ]
    return list(dict.fromkeys(map(_choice, (meant + begun)[:50])))[:25]


def department_heading(department: Department) -> str:
    is_named = department.name and code_key(department.name) != code_key(department.department)
    return f"{department.department} ({department.name})" if is_named else department.department


def _choice(department: Department) -> Choice:
    return Choice(department_heading(department), department.department)


def exact_division(context: Context, text: str) -> str | None:
    key = code_key(DIVISION_SHORTHAND.get(code_key(text), text))
    divisions = context.answers.derived(_Subjects).divisions
    for matches in (
        [name for name in divisions if code_key(name) == key],
        [name for name in divisions if key and code_key(name).startswith(key)],
        [name for name in divisions if key in words(name)],
    ):
        if len(matches) == 1:
            return matches[0]
    return None


def find_division(context: Context, text: str) -> str:
    if division := exact_division(context, text):
        return division
    choices = suggest_divisions(context, "")
    hint = "Choose one:" if choices else "This campus's data names no divisions."
    raise Unclear(f"No one division is called “{text}”. {hint}", choices)


def suggest_divisions(context: Context, text: str) -> list[Choice]:
    divisions = context.answers.derived(_Subjects).divisions
    return [Choice(name, name) for name in divisions if code_key(text) in code_key(name)][:25]
