"""A path, read with all that an admin has said: in formats.yaml, in options and in answers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from db.errors import UserError
from db.folder import Folder
from db.ingest import inventory
from db.ingest.hints import IGNORE, Headers, Hints
from db.ingest.readings import Reading
from db.ingest.review import Decisions, Proposal, proposals, titles_of
from db.ingest.saved_formats import SavedFormat, lasting, load_formats
from db.settings import Settings

if TYPE_CHECKING:  # The readers are slow to import, so functions import them.
    from db.ingest.recognition import Found

Say = Callable[[str], None]

_MOST_PROBLEMS_QUOTED = 3


@dataclass(frozen=True)
class AddOptions:
    """What an admin says of the files."""

    tagger: str = ""
    encoding: str = ""
    replace: str = ""  # The name of the source that they correct.
    hints: Hints = field(default_factory=Hints)  # For every table.
    dry_run: bool = False
    review: bool = False  # Show even the tables that need no confirming.
    decisions: Decisions = field(default_factory=Decisions)  # These win over the hints.

    def with_typed(self, proposal: Proposal, hints: Hints) -> AddOptions:
        """With an answer that was typed, not chosen. Only options have their columns checked."""
        options = self.hints.then(Hints(columns=hints.columns))
        return replace(self, hints=options, decisions=proposal.answer(hints))


@dataclass(frozen=True)
class Inspection:
    folder: Folder
    settings: Settings
    path: Path
    options: AddOptions
    saved: Mapping[Headers, Hints]
    found: Found

    @property
    def waiting(self) -> list[Proposal]:
        """The tables to confirm. A dry run keeps nothing, so it stops only for questions."""
        options, readings = self.options, self.found.readings
        known = {reading.headers for reading in readings} if options.dry_run else self.saved
        waiting = proposals(readings, options.decisions, known, options.review)
        if len(waiting) == 1 and len(waiting[0].names) == len(readings):
            is_all = self.found.files.keys() <= {waiting[0].kind}
            return [replace(waiting[0], is_all=is_all)]
        return waiting

    @property
    def said(self) -> dict[Headers, SavedFormat]:
        """What formats.yaml should learn, once the records are kept."""
        decisions = self.options.decisions
        said: dict[Headers, SavedFormat] = {}
        for reading in self._readings_with_records:
            answers = decisions.answers.get(reading.headers, Hints())
            hints = lasting(own_hints(self.options.hints, reading).then(answers))
            if hints != Hints() or reading.headers in decisions.accepted:
                note = f"First seen in {reading.name}"
                said.setdefault(reading.headers, SavedFormat(hints, note))
        return said

    @property
    def report(self) -> list[str]:
        """What was read, and all that was skipped, with every question that is still open."""
        found, skipped = self.found, self.options.decisions.skipped
        unread = [r for r in found.readings if r.questions or r.headers in skipped]
        doubts = tuple(question.doubt for reading in unread for question in reading.questions)
        names = [name for each in skipped.values() for name in each.names]
        told_here = (*doubts, *(f"{name}:" for name in names))
        problems = [problem for problem in found.problems if not problem.startswith(told_here)]
        problems += [
            str(question)
            for reading in unread
            if reading.headers not in skipped
            for question in reading.questions
        ]
        problems += [f"{name}, as you chose." for name in names]
        return [*found.remarks, *self._recalled, *replace(found, problems=problems).problem_lines]

    def after(self, options: AddOptions, step: Say) -> Inspection:
        """With further decisions. The files are read again only if that could change anything."""
        if _for_reader(options, self.saved) == _for_reader(self.options, self.saved):
            return replace(self, options=options)
        return inspect_path(self.folder, self.settings, self.path, options, step)

    @property
    def _readings_with_records(self) -> list[Reading]:
        skipped = self.options.decisions.skipped
        return [r for r in self.found.readings if not r.questions and r.headers not in skipped]

    @property
    def _recalled(self) -> list[str]:
        """What was said long ago must not change a reading unannounced."""
        lines: dict[Headers, str] = {}
        for reading in self._readings_with_records:
            if typed := self.saved.get(reading.headers, Hints()).as_typed():
                what = ", ".join(dict.fromkeys(option for option, _ in typed))
                line = f"formats.yaml has answers for the headers of {reading.name}: {what}."
                lines.setdefault(reading.headers, line)
        return list(lines.values())


def inspect_path(
    folder: Folder, settings: Settings, path: Path, options: AddOptions, step: Say
) -> Inspection:
    from db.ingest.recognition import read_path

    name, saved = path.resolve().name, load_formats(folder)
    if options.replace:  # A wrong name is refused before anything is asked.
        inventory.find(inventory.sources(folder), options.replace)
    step(f"Reading {name}")
    found = read_path(path, settings, step, options.encoding, *_for_reader(options, saved))
    _check_columns(name, options.hints, found)
    _check_decisions(options.decisions, found)
    return Inspection(folder, settings, path, options, saved, found)


def _for_reader(
    options: AddOptions, saved: Mapping[Headers, Hints]
) -> tuple[Hints, dict[Headers, Hints]]:
    """The reader lets the hints for every table win over those for one, and an answer must win
    over an option. So an option that an answer overrules is given to each table instead."""
    from db.ingest.columns import is_same

    answers = dict(options.decisions.answers)
    for headers, skipped in options.decisions.skipped.items():
        # With every column ignored, a table gives no records.
        answers[headers] = Hints(columns=dict.fromkeys(skipped.titles, IGNORE))

    hints = options.hints
    for answer in answers.values():
        columns = {
            header: name
            for header, name in hints.columns.items()
            if all(
                other == name for title, other in answer.columns.items() if is_same(title, header)
            )
        }
        hints = Hints(
            "" if answer.term else hints.term,
            {
                code: term
                for code, term in hints.term_codes.items()
                if code not in answer.term_codes
            },
            None if answer.scale else hints.scale,
            columns,
            None if answer.grades else hints.grades,
            "" if answer.course else hints.course,
            "" if answer.query else hints.query,
        )
    overruled = Hints() if hints == options.hints else options.hints
    formats = dict(saved)
    for headers, answer in answers.items():
        if (own := overruled.then(answer)) != Hints():
            formats[headers] = saved.get(headers, Hints()).then(own)
    return hints, formats


def own_hints(hints: Hints, reading: Reading) -> Hints:
    """Without the statements that are about other tables' columns."""
    from db.ingest.columns import is_same

    if reading.hints.query:  # A column of its result that is ignored may be named nowhere.
        return hints
    titles = titles_of(reading)
    columns = {h: name for h, name in hints.columns.items() if any(is_same(h, t) for t in titles)}
    return replace(hints, columns=columns)


def _check_columns(name: str, hints: Hints, found: Found) -> None:
    from db.ingest.columns import is_same
    from db.ingest.preview import quoted

    named = (title for reading in found.readings for title in titles_of(reading))
    titles = list(dict.fromkeys([*found.headers, *named]))
    for header in hints.columns:
        if titles and not any(is_same(header, title) for title in titles):
            raise UserError(f"{name} has no header “{header}”. It has {quoted(titles)}.")


def _check_decisions(decisions: Decisions, found: Found) -> None:
    """An answer that leaves its table unreadable is refused, so that another can be given."""
    read = {reading.headers for reading in found.readings}
    for headers in decisions.answers.keys() - decisions.skipped.keys() - read:
        if decisions.has_answered(headers):
            problems = "; ".join(found.problems[:_MOST_PROBLEMS_QUOTED])
            raise UserError(f"With that answer the table cannot be read: {problems}")
    for reading in found.readings:
        if reading.headers in decisions.skipped and reading.meanings and not reading.questions:
            raise UserError(f"{reading.name} cannot be skipped. Add the other files without it.")
