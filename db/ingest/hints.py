"""What a file cannot say of itself: the admin's options, and the question that asks for one."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from db.errors import SourceError, UserError
from db.ingest.term_names import SEASON_OF, parse_term
from db.schema.scales import Scale

Option = Literal["term", "scale", "column"]

_SCALE = re.compile(r"(-?\d{1,3}(?:\.\d+)?) ?(?:-|–|to|\.\.) ?(-?\d{1,3}(?:\.\d+)?)")


@dataclass(frozen=True)
class Hints:
    term: str = ""
    term_codes: Mapping[str, str] = field(default_factory=dict)  # "2248": "Fall 2024"
    scale: Scale | None = None
    columns: Mapping[str, str] = field(default_factory=dict)  # A header, and its field.

    @staticmethod
    def of(term: str | None, scale: str | None, columns: Sequence[str]) -> Hints:
        hints = Hints()
        typed: list[tuple[Option, str | None]] = [("term", term), ("scale", scale)]
        typed += (("column", text) for text in columns)
        for option, text in typed:
            try:
                hints = hints.given(option, text.strip()) if text and text.strip() else hints
            except ValueError as error:
                raise UserError(f"The {option} is “{text}”; {error}.") from None
        return hints

    def given(self, option: Option, text: str) -> Hints:
        """With one more option, as typed. Raises ValueError if it makes no sense."""
        if option == "scale":
            return replace(self, scale=parse_scale(text))
        if option == "column":
            header, _, name = (part.strip(" \"'“”") for part in text.rpartition("="))
            if not header or not name:
                raise ValueError('expected a header and its field, such as "RECC=recommend"')
            return replace(self, columns={**self.columns, header: name})
        if "=" not in text:
            parse_term(text)
            return replace(self, term=text)
        pairs = [pair.partition("=") for pair in re.split("[,;]", text)]
        codes = {code.strip(): term.strip() for code, _, term in pairs}
        for term in codes.values():
            if term.strip().casefold() not in SEASON_OF:  # That is enough beside a column of years.
                parse_term(term)
        return replace(self, term_codes={**self.term_codes, **codes})


def parse_scale(text: str) -> Scale:
    match = _SCALE.fullmatch(text.strip())
    if not match or float(match[1]) == float(match[2]):
        raise ValueError("expected the worst and the best score, such as 1-6")
    return Scale(float(match[1]), float(match[2]))


class Question(SourceError):
    """A table can be read in more than one way, and one option would settle it."""

    def __init__(self, doubt: str, option: Option, example: str) -> None:
        typed = f'"{example}"' if re.search(r"[^\w.-]", example) else example
        super().__init__(f"{doubt}. Settle it with --{option}, as in --{option} {typed}")
        self.doubt, self.option, self.example = doubt, option, example


Ask = Callable[[Question, Hints], Hints | None]  # The hints with an answer, if there is one.
