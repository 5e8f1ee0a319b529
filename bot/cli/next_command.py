"""With no terminal to ask in: the whole command that would answer a path's questions."""

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import click
from click.core import ParameterSource

from db.ingest.hints import Hints
from db.ingest.inspection import AddOptions, Inspection, own_hints
from db.ingest.review import Doubt

_MOST_COMMANDS = 20


class _Part(NamedTuple):
    """What one command adds."""

    paths: list[Path]
    hints: Hints
    doubts: list[Doubt]


def commands_to_run(inspection: Inspection) -> list[str]:
    """Lines that say how to add the tables that still have questions."""
    doubts = [doubt for proposal in inspection.waiting for doubt in proposal.doubts]
    if not doubts:
        return []
    parts = _parts(inspection, doubts)
    lines = ["To add what was skipped, check these answers, which are the likeliest, and run:"]
    lines += [f"  {_command(inspection.options, part)}" for part in parts[:_MOST_COMMANDS]]
    if more := parts[_MOST_COMMANDS:]:
        lines.append(f"  and {len(more):,} more like those.")
    if examples := dict.fromkeys(f"--{doubt.option}" for doubt in doubts if not doubt.choices):
        lines.append(f"The answer after {' and '.join(examples)} is only an example.")
    return lines


def _parts(inspection: Inspection, doubts: list[Doubt]) -> list[_Part]:
    """An option holds for all of a path, so a folder's files are named where they differ."""
    path, options, readings = inspection.path, inspection.options, inspection.found.readings
    asking = {reading.name: reading for reading in readings if reading.questions}
    files = {name: path / name.partition("/")[2] for name in asking}
    are_alike = (
        len(asking) == len(readings)
        and len({reading.headers for reading in readings}) == 1
        and not any(doubt.is_about_one_file for doubt in doubts)
        and not inspection.found.batches
    )
    can_part = path.is_dir() and all(file.is_file() for file in files.values())
    if are_alike or options.replace or not can_part:
        return [_Part([path], options.hints, doubts)]
    parts: dict[object, _Part] = {}
    for name, reading in asking.items():
        own = [doubt for doubt in doubts if name in doubt.tables]
        is_alone = any(doubt.is_about_one_file for doubt in own)
        key = name if is_alone else (reading.headers, *(doubt.likeliest for doubt in own))
        part = parts.setdefault(key, _Part([], own_hints(options.hints, reading), own))
        part.paths.append(files[name])
    return list(parts.values())


def _command(options: AddOptions, part: _Part) -> str:
    root = click.get_current_context().find_root()
    words = ["coursebot"]
    if root.get_parameter_source("root") is ParameterSource.COMMANDLINE:
        words += ["--data", str(root.params["root"])]
    words += ["add", *(f"./{path}" if str(path)[0] == "-" else str(path) for path in part.paths)]
    given = {"tagger": options.tagger, "encoding": options.encoding, "replace": options.replace}
    for option, text in [*given.items(), *_answered(part.hints, part.doubts)]:
        words += [f"--{option}", text] if text else []
    return shlex.join([*words, *(["--dry-run"] if options.dry_run else [])])


def _answered(hints: Hints, doubts: Sequence[Doubt]) -> list[tuple[str, str]]:
    examples = []
    for doubt in doubts:
        try:
            hints = hints.given(doubt.option, doubt.likeliest)
        except ValueError:  # It has blanks to fill in, as "2248=SEASON YEAR" does.
            examples.append((doubt.option, doubt.likeliest))
    return [*hints.as_typed(), *examples]
