"""What a file cannot say of itself: the admin's options, and the question that asks for one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from db.errors import SourceError, UserError
from db.ingest.term_names import parse_term, season_named
from db.schema.scales import Scale

Option = Literal["term", "scale", "column", "grades", "course", "query"]
Headers = tuple[str, ...]

IGNORE = "ignore"  # What an admin calls a column that is no field.

_NUMBER = r"-?\d{1,3}(?:\.\d+)?"
_SCALE = re.compile(rf"({_NUMBER}) ?(?:-|–|to|\.\.) ?({_NUMBER})")


@dataclass(frozen=True)
class Hints:
    term: str = ""
    term_codes: Mapping[str, str] = field(default_factory=dict)  # "2248": "Fall 2024"
    scale: Scale | None = None
    columns: Mapping[str, str] = field(default_factory=dict)  # A header, and its field.
    grades: Mapping[str, float] | Scale | None = None  # Each grade's points, or a range of marks.
    course: str = ""
    query: str = ""

    @staticmethod
    def of(column: Sequence[str] = (), **others: str | None) -> Hints:
        """From the options as they were typed."""
        hints = Hints()
        for option, text in [*others.items(), *(("column", text) for text in column)]:
            try:
                hints = hints.given(option, text.strip()) if text and text.strip() else hints
            except ValueError as error:
                raise UserError(f"The {option} option is “{text}”; {error}.") from None
        return hints

    def given(self, option: str, text: str) -> Hints:
        """With one more option, as typed. Raises ValueError if it makes no sense."""
        match option:
            case "scale":
                return replace(self, scale=parse_scale(text))
            case "grades":
                return replace(self, grades=parse_grades(text))
            case "course":
                return replace(self, course=text)
            case "query":
                return replace(self, query=text)
            case "column":
                return self.then(Hints(columns=_parse_column(text)))
            case _ if "=" in text:
                return self.then(Hints(term_codes=_parse_term_codes(text)))
        parse_term(text)
        return replace(self, term=text)

    def as_typed(self) -> list[tuple[Option, str]]:
        """The options that would give these hints."""
        typed: list[tuple[Option, str]] = [
            ("term", self.term),
            ("term", ", ".join(f"{code}={term}" for code, term in self.term_codes.items())),
            ("scale", _typed(self.scale)),
            ("grades", _typed(self.grades)),
            ("course", self.course),
            ("query", self.query),
        ]
        typed += [("column", f"{header}={name}") for header, name in self.columns.items()]
        return [(option, text) for option, text in typed if text]

    def then(self, later: Hints) -> Hints:
        """Both, where the later wins."""
        columns = {h: name for h, name in self.columns.items() if h not in later.columns}
        return Hints(
            later.term or self.term,
            {**self.term_codes, **later.term_codes},
            later.scale or self.scale,
            {**columns, **later.columns},
            later.grades or self.grades,
            later.course or self.course,
            later.query or self.query,
        )


def _typed(values: Mapping[str, float] | Scale | None) -> str:
    if isinstance(values, Scale):
        return f"{values.worst:g}-{values.best:g}"
    return ", ".join(f"{label}={points:g}" for label, points in (values or {}).items())


def parse_scale(text: str) -> Scale:
    match = _SCALE.fullmatch(text.strip())
    if not match or float(match[1]) == float(match[2]):
        raise ValueError("expected the worst and the best score, such as 1-6")
    return Scale(float(match[1]), float(match[2]))


def parse_grades(text: str) -> Mapping[str, float] | Scale:
    """The best grade comes first, as only that can show whether more points are better."""
    if _SCALE.fullmatch(text.strip()):
        return parse_scale(text)
    pairs = [re.fullmatch(rf"\s*(\S.*?) *= *({_NUMBER})\s*", each) for each in text.split(",")]
    points = {pair[1]: float(pair[2]) for pair in pairs if pair}
    if len(points) < len(pairs) or len(set(points.values())) < 2:
        raise ValueError(
            'expected each grade\'s points, best first, such as "A=10, B=8, F=0"; or the worst '
            "and the best mark, such as 0-100"
        )
    return points


def _parse_column(text: str) -> dict[str, str]:
    header, _, name = (part.strip(" \"'“”") for part in text.rpartition("="))
    if not header or not name:
        raise ValueError('expected a header and its field, such as "RECC=recommend"')
    return {header: name}


def _parse_term_codes(text: str) -> dict[str, str]:
    pairs = [pair.partition("=") for pair in re.split("[,;]", text)]
    codes = {code.strip(): term.strip() for code, _, term in pairs}
    for term in codes.values():
        if not season_named(term):  # That is enough beside a column of years.
            parse_term(term)
    return codes


class Question(SourceError):
    """A table can be read in more than one way, and one option would settle it."""

    def __init__(
        self, doubt: str, option: Option, example: str, choices: Sequence[str] = ()
    ) -> None:
        """`choices` are whole answers, the likeliest first. With none, one has to be typed."""
        typed = f'"{example}"' if re.search(r"[^\w.-]", example) else example
        super().__init__(f"{doubt}. Settle it with --{option}, as in --{option} {typed}")
        self.doubt, self.option, self.example, self.choices = doubt, option, example, choices
