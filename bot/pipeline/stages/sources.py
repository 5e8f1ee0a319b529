"""The first stage: every source, as tidy tables."""

from bot.pipeline.stage import Build, Job, Tables, stage
from db.answers.store import answer_tables
from db.ingest import inventory
from db.ingest.hints import Headers, Hints
from db.ingest.inventory import Source
from db.merge.tidy import tidy_tables
from db.schema.campus import Tidy


def _sources(build: Build) -> list[Source]:
    return build.addition.sources if build.addition else inventory.sources(build.folder)


def _formats(build: Build) -> dict[Headers, Hints]:
    """As they will be once any addition is kept."""
    formats = inventory.formats_for(build.folder, _sources(build))
    for headers, said in build.addition.said.items() if build.addition else ():
        formats[headers] = formats.get(headers, Hints()).then(said.hints)
    return formats


def _sources_and_settings(build: Build) -> object:
    settings = build.settings
    sources = _sources(build)
    has_copies = not all(source.is_entry for source in sources)
    return (
        [(source.path.name, source.digest) for source in sources],
        has_copies and _formats(build),
        (settings.columns, settings.rating_scale, settings.stars_scale),  # For files copied in.
        (settings.divisions, settings.min_responses),
        (settings.same_courses, settings.different_courses),
        (settings.same_people, settings.different_people),
    )


@stage(
    "Reading the sources",
    reads=[],
    writes=[row for row in answer_tables() if issubclass(row, Tidy)],
    key=_sources_and_settings,
)
def read_sources(job: Job) -> Tables:
    settings, addition = job.build.settings, job.build.addition
    formats = _formats(job.build)
    entries = [
        addition.entry
        if addition and source is addition.source
        else inventory.load(source, settings, job.notes.append, formats)
        for source in _sources(job.build)
    ]
    if not entries:
        job.notes.append("There are no sources yet. Add some with `coursebot add`.")
    return tidy_tables(entries, settings, job.notes.append)
