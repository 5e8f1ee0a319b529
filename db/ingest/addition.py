"""A path that has been read for `add`, and is not in sources/ until it is kept."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import Any

from db.errors import SourceError, UserError
from db.folder import Folder
from db.ingest import entries, inventory
from db.ingest.batches import Batch, by_kind
from db.ingest.entries import Entry, Head
from db.ingest.hints import Headers
from db.ingest.inspection import Inspection, Say
from db.ingest.inventory import Source
from db.ingest.saved_formats import SavedFormat, save_formats
from db.schema.records import Post, Record
from db.schema.terms import term_span


def check_encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError, ValueError:
        raise ValueError("expected an encoding, such as utf-8, windows-1250 or gbk") from None
    return name


@dataclass(frozen=True)
class Addition:
    folder: Folder
    source: Source
    head: Head
    batches: list[Batch[Any]]
    body: bytes
    formats: str
    earlier: list[Source]
    replaced: Source | None
    said: Mapping[Headers, SavedFormat]

    @property
    def entry(self) -> Entry:
        return Entry([*chain(*self.batches)], self.head.tagger)

    @property
    def sources(self) -> list[Source]:
        """All of them, as they will be once this is kept."""
        kept = (s for s in self.earlier if s != self.replaced and s.path != self.source.path)
        return [*kept, self.source]

    @property
    def namesakes(self) -> list[Source]:
        """Earlier sources of its name. Only an admin knows if it corrects one."""
        others = self.sources[:-1]
        return [] if self.replaced else [s for s in others if s.is_called(self.source.name)]

    @property
    def if_kept(self) -> str:
        holds = self.head.holds
        return f"A dry run: nothing was kept. {self.source.name} would add {self.formats}; {holds}."

    def keep(self) -> str:
        """Store it and what was said of its tables, and say what that did."""
        kept = self._store()
        if save_formats(self.folder, self.said):
            return f"{kept}\nSaved in formats.yaml, for later files with the same headers."
        return kept

    def _store(self) -> str:
        source, head = self.source, self.head
        entries.save(source.path, head, self.body)
        if self.replaced and self.replaced.path != source.path:
            inventory.remove(self.folder, self.replaced)
        if self.replaced:
            return (
                f"Replaced {self.replaced.name} with {source.name}: {self.formats}; {head.holds}."
            )
        if same := next((s for s in self.earlier if s.path == source.path), None):
            if same.digest == source.digest:
                return f"{source.name} was already added. It now counts as the latest."
            return f"Read {same.name} again, in place of the earlier reading: {head.holds}."
        return f"Added {source.name}: {self.formats}; {head.holds}."


def addition_from(inspection: Inspection, say: Say) -> Addition | None:
    """None if the path holds nothing to add; `say` has then been told why."""
    folder, options, found = inspection.folder, inspection.options, inspection.found
    name, earlier = inspection.path.resolve().name, inventory.sources(folder)
    replaced = inventory.find(earlier, options.replace) if options.replace else None
    tagger = options.tagger or (replaced.head.tagger if replaced and replaced.head else "")

    for line in inspection.report:
        say(line)
    is_partial = options.decisions.skipped or any(reading.questions for reading in found.readings)
    if replaced and (found.problems or found.bad_rows or is_partial):
        raise UserError(
            f"{replaced.name} was not replaced, as that could lose what was skipped. Mend the "
            "files, or else remove it and add these."
        )

    batches = by_kind(*(batch for batch in found.batches if tagger or batch.kind is not Post))
    has_posts = any(batch.kind is Post for batch in found.batches)
    if has_posts and not tagger:
        say(f"Skipped the labelled posts in {name}: add them with --tagger NAME, or /tags train.")
    if not batches:
        return None
    if tagger and not has_posts:
        say(f"{name} holds no labelled posts, so --tagger does not apply to it.")
        tagger = ""

    (body, digest), holds = entries.pack(*batches), entries.summary(batches, tagger)
    head = Head(entries.FORMAT, tagger, inventory.time_after(earlier), name, holds, digest)
    twins = _twins(head, found.digest, earlier)
    reread = _reread(twins, chain(*batches), replaced, say) if twins else None
    path = reread or _new_path(folder, head, found.digest, twins)
    source = Source(path, name, head.added, digest, head)
    formats = ", ".join(f"{kind} ×{n:,}" if n > 1 else kind for kind, n in found.files.items())
    return Addition(
        folder, source, head, batches, body, formats, earlier, replaced, inspection.said
    )


def _ending(head: Head, files_digest: str) -> str:
    return ".".join(filter(None, [head.tagger, files_digest[:12]])) + entries.SUFFIX


def _twins(head: Head, files_digest: str, earlier: list[Source]) -> list[Source]:
    """The entries that were read from the very same files, under any name."""
    ending = _ending(head, files_digest)
    return [source for source in earlier if source.path.name.partition(".")[2] == ending]


def _periods(records: Iterable[Record]) -> set[tuple[int, str]]:
    """Each term that it states, with the session or part of that."""
    return {
        (term, getattr(record, "session", "") or getattr(record, "part", ""))
        for record in records
        if (term := getattr(record, "term", 0))
    }


def _reread(
    twins: list[Source], records: Iterable[Record], replaced: Source | None, say: Say
) -> Path | None:
    """The twin that this is a new reading of. The same file may also serve for another term."""
    periods = _periods(records)
    others: set[tuple[int, str]] = set()
    for twin in twins:
        try:
            own = _periods(entries.load(twin.path).records)
        except SourceError:  # It is damaged, and this mends it.
            return twin.path
        if own <= periods or twin == replaced:
            return twin.path
        others |= own - periods
    if others and not replaced:
        terms = term_span(min(others)[0], max(others)[0])
        if not periods:
            raise UserError(f"The same data was added for {terms}. Give --term for this one.")
        say(f"The same data was added for {terms}, and that stays.")
    return None


def _new_path(folder: Folder, head: Head, files_digest: str, twins: list[Source]) -> Path:
    label, ending = inventory.label(head.name), _ending(head, files_digest)
    labels = chain([label], (f"{label}-{number}" for number in count(2)))
    paths = (folder.sources / f"{each}.{ending}" for each in labels)
    return next(path for path in paths if all(path != twin.path for twin in twins))
