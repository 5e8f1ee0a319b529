"""The first stage: every entry of sources/, and any file dropped there, as tidy tables."""

from pathlib import Path

from db.folder import Folder
from db.settings import Settings
from db.sources import entries
from db.sources.entries import Entry
from db.sources.records import Post
from models.build.stage import Job, Stage, Tables


def _run(job: Job) -> Tables:
    from db.campus.tidy import tidy_tables

    found = [
        entries.load(path) if path.name.endswith(entries.SUFFIX) else _read_dropped(path, job)
        for path in entries.entry_paths(job.folder)
    ]
    if not found:
        job.note("There are no sources yet. Add some with `coursebot add`.")
    return tidy_tables(found, job.settings.divisions)


def _read_dropped(path: Path, job: Job) -> Entry:
    from db.sources.reading import read_path

    found = read_path(path, job.settings, job.step)
    for problem in found.problem_lines:
        job.note(problem)
    records = [record for record in found.records if not isinstance(record, Post)]
    if len(records) < len(found.records):
        job.note(f"Skipped the posts in {path.name}: add them with `coursebot add --tagger NAME`.")
    return Entry(records, added=path.stat().st_ctime)


def _files_and_settings(folder: Folder, settings: Settings) -> object:
    paths = entries.paths_within(folder)
    files = sorted(
        (str(p.relative_to(folder.root)), p.stat().st_size, p.stat().st_mtime_ns) for p in paths
    )
    return files, settings.columns, settings.rating_scale, settings.stars_scale, settings.divisions


STAGE = Stage(
    "Reading the sources",
    reads=(),
    run=_run,
    key=_files_and_settings,
    indexes=(
        ("aliases", "course_id"),
        ("aliases", "department"),
        ("offerings", "course_id term"),
        ("teaching", "offering_id"),
    ),
    searchable=(("aliases", "code"),),
)
