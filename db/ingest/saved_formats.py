"""formats.yaml: each set of headers that an admin has accepted, and what they said of it."""

from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from typing import Any, NamedTuple

import yaml
from filelock import FileLock

from db.errors import UserError
from db.folder import Folder, replacing
from db.ingest.hints import Headers, Hints
from db.yaml_files import read_yaml

_OPENING = """\
# The tables that an admin has accepted. What is said here holds for any later file with the same
# headers, in the same order. Edit an entry, or delete it to be asked again. Beside `headers`, it
# may have `columns`, `scale`, `grades`, `term_codes` and `query`. coursebot rewrites this file
# without its comments, so put remarks in an entry's `note`.
"""
_TEXTS = ("scale", "grades", "query")
_KEYS = ("note", "headers", "columns", "term_codes", *_TEXTS)


class SavedFormat(NamedTuple):
    hints: Hints
    note: str


def load_formats(folder: Folder) -> dict[Headers, Hints]:
    return {headers: saved.hints for headers, saved in _read(folder).items()}


def save_formats(folder: Folder, said: Mapping[Headers, SavedFormat]) -> bool:
    """Add to what the file says now, which another writer may have changed. True if it differs."""
    if not said:
        return False
    with FileLock(folder.root / ".formats.lock"):
        before = _read(folder)
        after = before.copy()
        for headers, new in said.items():
            old = before.get(headers, SavedFormat(Hints(), new.note))
            after[headers] = old._replace(hints=old.hints.then(new.hints))
        if after == before:
            return False
        with replacing(folder.formats) as draft:
            entries = (_dump(headers, saved) for headers, saved in after.items())
            draft.write_text("\n".join([_OPENING, *entries]), encoding="utf-8")
    return True


def lasting(hints: Hints) -> Hints:
    """Without what is true of one file only."""
    return replace(hints, term="", course="")


def _read(folder: Folder) -> dict[Headers, SavedFormat]:
    name, entries = folder.formats.name, read_yaml(folder.formats) or []
    if not isinstance(entries, list):
        raise UserError(f"{name}: expected a list of entries, each opening with `- headers:`.")
    formats: dict[Headers, SavedFormat] = {}
    for number, entry in enumerate(entries, 1):
        try:
            headers, saved = _parse(entry)
            if headers in formats:
                raise ValueError("an earlier entry has the same headers; merge the two")
        except ValueError as error:
            raise UserError(f"{name} entry {number}: {error}.") from None
        formats[headers] = saved
    return formats


def _parse(entry: Any) -> tuple[Headers, SavedFormat]:
    if not isinstance(entry, dict):
        raise ValueError("expected `key: value` lines, such as `headers: [Course, RECC]`")
    for key in entry:
        if key not in _KEYS:
            close = get_close_matches(str(key), _KEYS, n=1)
            fix = f"did you mean {close[0]}" if close else f"the keys are {', '.join(_KEYS)}"
            raise ValueError(f"there is no key `{key}` ({fix})")
    headers = entry.get("headers")
    if not headers or not isinstance(headers, list) or not all(map(_is_text, headers)):
        raise ValueError("headers: expected a list, such as [Course, RECC]")

    hints = Hints(columns=_pairs(entry, "columns", "RECC: recommend"))
    codes = _pairs(entry, "term_codes", "2248: Fall 2024")
    typed = [("term_codes", "term", f"{code}={term}") for code, term in codes.items()]
    typed += [(key, key, entry[key]) for key in _TEXTS if entry.get(key)]
    for key, option, text in typed:
        if not _is_text(text):
            raise ValueError(f"{key}: expected text, as it would follow --{option}")
        try:
            hints = hints.given(option, text.strip())
        except ValueError as error:
            raise ValueError(f"{key} has “{text}”; {error}") from None
    return tuple(headers), SavedFormat(hints, str(entry.get("note") or ""))


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _pairs(entry: dict[str, Any], key: str, example: str) -> dict[str, str]:
    pairs = entry.get(key) or {}
    if not isinstance(pairs, dict) or not all(map(_is_text, [*pairs, *pairs.values()])):
        raise ValueError(f"{key}: expected indented lines such as `{example}`")
    return pairs


def _dump(headers: Headers, saved: SavedFormat) -> str:
    entry: dict[str, object] = {
        "note": saved.note,
        "headers": list(headers),
        "columns": dict(saved.hints.columns),
        "term_codes": dict(saved.hints.term_codes),
    }
    entry.update(pair for pair in saved.hints.as_typed() if pair[0] in _TEXTS)
    given = {key: value for key, value in entry.items() if value}
    return yaml.dump([given], Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=96)


class _Dumper(yaml.SafeDumper):
    """The headers run on in brackets, and all else has a line to itself."""

    def represent_sequence(self, tag: str, sequence: Any, flow_style: bool | None = None) -> Any:
        return super().represent_sequence(tag, sequence, all(map(_is_text, sequence)))
