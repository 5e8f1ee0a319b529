"""The fictional campus, as campus.toml describes it."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SCRIPT = tomllib.loads(Path(__file__).with_name("campus.toml").read_text(encoding="utf-8"))

Row = dict[str, Any]


@dataclass(frozen=True)
class DemoCourse:
    department: str
    number: str
    title: str
    seasons: str
    hours: float
    liked: float
    description: str

    @property
    def code(self) -> str:
        return f"{self.department} {self.number}"

    @property
    def first_code(self) -> str:
        return self.code.partition(" /")[0]

    @property
    def people(self) -> list[str]:
        return SCRIPT["departments"][self.department]["people"]

    def runs_in(self, term: str) -> bool:
        if self.seasons == "retired":
            return term == SCRIPT["terms"][0]
        return term.split()[0].lower() in self.seasons


COURSES = [
    DemoCourse(name, *course)
    for name, department in SCRIPT["departments"].items()
    for course in department["courses"]
]
